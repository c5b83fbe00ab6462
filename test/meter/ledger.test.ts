import { sql } from "kysely";
import { expect, test } from "vitest";
import { reserve, settle } from "../../server/meter/ledger.ts";
import { readSpend } from "../../server/meter/spend.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openShop } from "../support/shop.ts";

const ROOMY = { month: 1e9, day: 1e9, visitor: 1e9 };
const usage = { input_tokens: 1, output_tokens: 1 };

function hold(micros, changes) {
  const ids = { visitor: "v", turn_id: "t", model: "m" };
  return { ...ids, day: "2026-12-15", hold_micros: micros, reserved_at: 0, expires_at: 1000, ...changes };
}

test("on SQLite every hold is written with the disk flushed, and what follows it is not", async () => {
  const { state, rows } = await openShop({ database: "sqlite", files: {} });
  const [NORMAL, FULL] = [1, 2];
  const flushing = async (db) => (await sql`SELECT * FROM pragma_synchronous`.execute(db)).rows[0].synchronous;
  const seen = [];
  const watched = {
    durableTransaction: (work) =>
      state.durableTransaction(async (transaction) => {
        seen.push(await flushing(transaction));
        return work(transaction);
      }),
  };

  for (const micros of [1, 2e9, 1]) {
    await reserve(watched, ROOMY, hold(micros));
    seen.push(await flushing(state.db));
  }

  expect(seen).toEqual([FULL, NORMAL, FULL, NORMAL, FULL, NORMAL]);
  expect(await rows("ledger")).toHaveLength(2);
});

onEachDatabase((database) => {
  test.each(["month", "day", "visitor"])(
    "a hold fits the %s cap exactly, and one micro-dollar more does not",
    async (cap) => {
      const { state, rows } = await openShop({ database, files: {} });
      const caps = { ...ROOMY, [cap]: 100 };

      expect(await reserve(state, caps, hold(101))).toBe(cap);
      expect(await reserve(state, caps, hold(60))).toHaveProperty("id");
      expect(await reserve(state, caps, hold(41))).toBe(cap);
      expect(await reserve(state, caps, hold(40))).toHaveProperty("id");

      expect((await rows("budgets")).map((budget) => budget.used_micros)).toEqual([100, 100, 100]);
    },
  );

  test("of eight holds sent at once by a new visitor, with room for one, one is made", async () => {
    const { state, rows } = await openShop({ database, files: {} });
    await Promise.all(Array.from({ length: 8 }, () => reserve(state, { ...ROOMY, visitor: 150 }, hold(100))));
    expect(await rows("ledger")).toHaveLength(1);
  });

  test("settling gives back what was not spent, once", async () => {
    const { state, rows } = await openShop({ database, files: {} });
    const held = await reserve(state, ROOMY, hold(100));

    await Promise.all([1, 2, 3].map(() => settle(state.db, held, { outcome: "usage", costMicros: 7, usage })));
    await settle(state.db, held, { outcome: "cut" });

    expect(await rows("ledger")).toMatchObject([{ outcome: "usage", cost_micros: 7 }]);
    expect((await rows("budgets")).map((budget) => budget.used_micros)).toEqual([7, 7, 7]);
  });

  test("a hold that nobody settled costs all of it once it expires, on the day it was reserved", async () => {
    const { state } = await openShop({ database, files: {} });
    await reserve(state, ROOMY, hold(100));

    expect(await readSpend(state.db, "2026-12-15", 999)).toMatchObject({ dayMicros: 0, calls: 0, heldMicros: 100 });
    expect(await readSpend(state.db, "2026-12-16", 1000)).toMatchObject({ dayMicros: 0, monthMicros: 100 });
    expect(await readSpend(state.db, "2026-12-15", 1000)).toMatchObject({ dayMicros: 100, calls: 1, heldMicros: 0 });
  });

  test("the month and the last 30 days each end on the day asked for", async () => {
    const { state } = await openShop({ database, files: {} });
    const days = { "2026-11-30": 1, "2026-12-01": 10, "2026-12-02": 100, "2026-12-31": 1000, "2027-01-01": 10_000 };
    for (const [day, micros] of Object.entries(days)) await reserve(state, ROOMY, hold(micros, { day }));

    const spend = await readSpend(state.db, "2026-12-31", 1000);

    expect(spend).toMatchObject({ dayMicros: 1000, monthMicros: 1110, last30DaysMicros: 1100, calls: 1 });
  });
});
