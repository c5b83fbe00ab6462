// Real servers are killed at seeded moments while they take cases and send digests, mail and refunds.

import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, dayOf } from "../../server/shop/calendar.ts";
import { serve } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";

const ROUNDS = 12;
const MISSED_DAYS = 6;

async function postCase(url, conversation, message) {
  const body = JSON.stringify({ conversation, email: SHOPPER, message });
  const response = await fetch(`${url}/v1/cases`, { method: "POST", body });
  return response.ok ? { ...(await response.json()), message } : null;
}

onEachDatabase((database) => {
  test("no accepted case is lost, no day is skipped and no refund is paid twice", async () => {
    const instances = database === "postgres" ? 4 : 2;
    const numbers = Array.from({ length: ROUNDS }, (_, round) => String(3000 + round));
    const shop = await openDeskShop({
      database,
      now: new Date().toISOString(),
      orders: numbers.map((number) => paidOrder(number)),
      config: { publicUrl: undefined, digest: { to: FOUNDER, at: "00:00" }, cases: { perHour: 1000 } },
      // A request that hangs is sure to be in flight when its sender is killed.
      script: numbers.flatMap(() => ["pay_then_hang", undefined]).slice(0, ROUNDS),
    });
    const { db } = shop.state;
    const today = dayOf(Date.now(), "UTC");
    await db
      .insertInto("digest_days")
      .values({ day: addDays(today, -1 - MISSED_DAYS) })
      .execute();
    const start = () => serve(["--dir", shop.folder], shop.installation.environment);
    // In place of waiting a minute for the dead processes' leases to run out.
    const endLeases = () => db.updateTable("outbox").set({ due_at: 0 }).where("state", "=", "waiting").execute();
    const delays = fc.sample(fc.nat(600), { seed: 7, numRuns: ROUNDS * instances, unbiased: true });
    const accepted = [];

    for (const number of numbers) {
      const { approve } = await shop.caseOn(number);
      await approve("10");
      await approve("20");
      const [{ id: conversation }] = await shop.shopper().ask("hello");
      const lives = Array.from({ length: instances }, async (_, index) => {
        const delayMs = delays.pop();
        const server = await start();
        const posted = postCase(server.url, conversation, `${number} through ${index}`).catch(() => null);
        await pause(delayMs);
        await server.stop("SIGKILL");
        return (await posted) ?? [];
      });
      accepted.push(...(await Promise.all(lives)).flat());
      await endLeases();
    }
    const interrupted = (await shop.rows("outbox")).filter(({ attempts }) => attempts > 1).length;
    shop.receiver.script.length = 0;
    await Promise.all(Array.from({ length: instances }, start));
    const unsent = async () => (await shop.rows("outbox")).filter(({ state }) => state !== "done");
    await expect.poll(unsent, { timeout: 120_000, interval: 500 }).toEqual([]);

    expect([accepted.length > 0, interrupted > 0], "the kills fell amid the work").toEqual([true, true]);
    const messages = (await shop.rows("case_messages")).map((row) => ({
      reference: row.case_reference,
      message: row.text,
    }));
    expect(messages).toEqual(expect.arrayContaining(accepted));
    const cases = await shop.rows("cases");
    expect(new Set(cases.map(({ conversation_id }) => conversation_id)).size).toBe(cases.length);

    const payments = shop.receiver.payments.map(({ order, amount }) => `${order.number} ${amount}`);
    expect(payments.toSorted()).toEqual(numbers.flatMap((number) => [`${number} 10.00`, `${number} 20.00`]));
    expect((await shop.rows("refunds")).map(({ state }) => state)).toEqual(Array(2 * ROUNDS).fill("paid"));

    const idsOf = (pattern) =>
      new Set(shop.mail.messages.filter(({ text }) => pattern.test(text)).map(({ messageId }) => messageId));
    for (let daysAgo = 1; daysAgo <= MISSED_DAYS; daysAgo++) {
      expect(idsOf(new RegExp(`^Acme: ${addDays(today, -daysAgo)}`)).size).toBe(1);
    }
    // The rest are past the hour's limit on notices.
    expect(idsOf(/^New case/).size).toBe(Math.min(cases.length, 20));
  });
});
