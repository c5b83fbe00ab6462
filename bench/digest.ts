// Times the digest on a month of history, and on a month with ten times as much in every day.

import { buildDigest } from "../server/founder/digest.ts";
import { dayOf } from "../server/shop/calendar.ts";
import type { Shop } from "../server/shop/open.ts";
import { shopWithHistory } from "./support/history.ts";
import { median, report } from "./support/report.ts";

const TURNS = 15_000;
const ROUNDS = 15;

async function cpuMsFor(shop: Shop): Promise<number> {
  const before = process.cpuUsage();
  await buildDigest(shop, dayOf(shop.now(), "UTC"));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const [small, large] = [await shopWithHistory(TURNS), await shopWithHistory(10 * TURNS)];
const times: { small: number[]; large: number[] } = { small: [], large: [] };
for (let round = 0; round < ROUNDS; round++) {
  times.small.push(await cpuMsFor(small));
  times.large.push(await cpuMsFor(large));
}
const [smallMs, largeMs] = [median(times.small), median(times.large)];
report([
  {
    what: `The digest at ${(10 * TURNS).toLocaleString("en")} turns a month, against ${TURNS.toLocaleString("en")}`,
    measured: `${(largeMs / smallMs).toFixed(1)} times (${largeMs.toFixed(0)} and ${smallMs.toFixed(0)} ms of CPU)`,
    target: "at most 10 times",
    isMet: largeMs <= 10 * smallMs,
  },
]);
await Promise.all([small.close(), large.close()]);
