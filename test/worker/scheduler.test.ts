import { expect, onTestFinished, test, vi } from "vitest";
import { saveSetting } from "../../server/db/settings.ts";
import { startWorker } from "../../server/worker/scheduler.ts";
import { openDeskShop } from "../support/desk.ts";
import { openShop } from "../support/shop.ts";

const HOUR_MS = 3_600_000;
const PATIENTLY = { timeout: 20_000 };

async function addExpiredCounter(shop, key) {
  await shop.state.db.insertInto("counters").values({ key, count: 1, expires_at: 0 }).execute();
}

async function pause(shop, isPaused) {
  await saveSetting(shop.state.db, "paused", isPaused);
  await expect.poll(shop.isPaused, PATIENTLY).toBe(isPaused);
}

test("every job runs at start-up, and after that only the frequent ones run often", async () => {
  const shop = await openShop({ files: {} });
  await addExpiredCounter(shop, "before");

  onTestFinished(startWorker(shop, { frequentMs: 10, regularMs: HOUR_MS }));
  await expect.poll(() => shop.rows("counters"), PATIENTLY).toEqual([]);
  await addExpiredCounter(shop, "after");
  await pause(shop, true);
  await pause(shop, false);

  expect(await shop.rows("counters")).toMatchObject([{ key: "after" }]);
});

test("a job that keeps failing is logged once, stops no other, and works again when its cause is gone", async () => {
  const shop = await openShop({ files: {} });
  const logged = vi.spyOn(shop.log, "error");
  const { schema } = shop.state.db;
  await addExpiredCounter(shop, "old");
  await schema.alterTable("counters").renameTo("elsewhere").execute();

  onTestFinished(startWorker(shop, { frequentMs: 10, regularMs: 10 }));
  for (const isPaused of [true, false, true]) await pause(shop, isPaused);
  await schema.alterTable("elsewhere").renameTo("counters").execute();

  await expect.poll(() => shop.rows("counters"), PATIENTLY).toEqual([]);
  expect(logged.mock.calls).toEqual([
    [{ job: "counters", cause: expect.stringContaining("counters") }, expect.any(String)],
  ]);
});

test("stopping waits for no interval, and nothing is delivered afterwards", async () => {
  const shop = await openDeskShop({ config: { digest: { to: "founder@example.com", at: "23:00" } } });

  await startWorker(shop, { frequentMs: HOUR_MS, regularMs: HOUR_MS })();
  await shop.openCase();

  expect(await shop.rows("outbox")).toMatchObject([{ state: "waiting", attempts: 0 }]);
});
