import fc from "fast-check";
import { expect, test } from "vitest";
import { reserve, settle, settleExpiredHolds } from "../../server/meter/ledger.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openShop } from "../support/shop.ts";

const CAPS = { month: 1500, day: 1000, visitor: 600 };

/** A call, and what becomes of it. It may be settled twice, late, or never. */
const call = fc.record({
  day: fc.constantFrom("2026-11-30", "2026-12-01", "2026-12-02"),
  visitor: fc.constantFrom("a", "b", "c"),
  hold_micros: fc.integer({ min: 1, max: 500 }),
  usedShare: fc.integer({ min: 0, max: 100 }),
  endings: fc.array(fc.constantFrom("usage", "free", "cut", "sweep"), { maxLength: 2 }),
});

async function play(state, { usedShare, endings, ...request }) {
  const hold = await reserve(state, CAPS, { ...request, turn_id: "t", model: "m", reserved_at: 0, expires_at: 1 });
  if (typeof hold === "string") return;
  const costMicros = Math.floor((hold.hold_micros * usedShare) / 100);
  const usage = { input_tokens: 1, output_tokens: 1 };
  const end = (outcome) =>
    outcome === "sweep" ? settleExpiredHolds(state.db, 2) : settle(state.db, hold, { outcome, costMicros, usage });
  await Promise.all(endings.map(end));
}

onEachDatabase((database) => {
  test("whatever calls race and however they end, each budget equals its ledger rows and is within its cap", async () => {
    const { state, rows } = await openShop({ database, files: {} });

    const holds = fc.asyncProperty(fc.array(call, { minLength: 5, maxLength: 20 }), async (calls) => {
      for (const table of ["ledger", "budgets"]) await state.db.deleteFrom(table).execute();
      await Promise.all(calls.map((one) => play(state, one)));

      const sums = {};
      for (const { day, visitor, outcome, hold_micros, cost_micros } of await rows("ledger")) {
        for (const key of [`month:${day.slice(0, 7)}`, `day:${day}`, `visitor:${day}:${visitor}`]) {
          sums[key] = (sums[key] ?? 0) + (outcome === "held" ? hold_micros : cost_micros);
        }
      }
      expect(Object.fromEntries((await rows("budgets")).map(({ key, used_micros }) => [key, used_micros]))).toEqual(
        sums,
      );
      for (const [key, micros] of Object.entries(sums)) expect(micros).toBeLessThanOrEqual(CAPS[key.split(":")[0]]);
    });
    await fc.assert(holds, { seed: 5, numRuns: 25 });
  });
});
