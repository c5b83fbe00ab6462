// Times each console page that reads history, on a month of it and on a month with ten times as much in every day.

import { makeLink, redeemLink } from "../server/founder/access/sessions.ts";
import { createApp } from "../server/http/app.ts";
import { installationOf } from "../server/installation.ts";
import type { Shop } from "../server/shop/open.ts";
import { shopWithHistory } from "./support/history.ts";
import { type Finding, median, report } from "./support/report.ts";

const TURNS = 15_000;
const ROUNDS = 9;
const PAGES = [
  "",
  "/conversations",
  "/conversations?show=held",
  "/conversations?show=unanswered",
  "/conversations/c7",
  "/spend",
  "/answers",
];

/** Signs in, and returns the function that gives a page's CPU time in milliseconds. */
async function timerFor(shop: Shop): Promise<(page: string) => Promise<number>> {
  const app = createApp(installationOf(shop, {}));
  const token = new URL(await makeLink(shop, "http://127.0.0.1")).searchParams.get("token") ?? "";
  const cookie = `floorwalker_session=${await redeemLink(shop, token)}`;
  return async (page) => {
    const before = process.cpuUsage();
    const response = await app.request(`/console${page}`, { headers: { cookie } });
    await response.text();
    const { user, system } = process.cpuUsage(before);
    if (!response.ok) throw new Error(`/console${page} gave ${response.status}`);
    return (user + system) / 1000;
  };
}

const [small, large] = [await shopWithHistory(TURNS), await shopWithHistory(10 * TURNS)];
const [timeSmall, timeLarge] = [await timerFor(small), await timerFor(large)];
const findings: Finding[] = [];
for (const page of PAGES) {
  const times: { small: number[]; large: number[] } = { small: [], large: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.small.push(await timeSmall(page));
    times.large.push(await timeLarge(page));
  }
  const [smallMs, largeMs] = [median(times.small), median(times.large)];
  findings.push({
    what: `/console${page} at ten times the history`,
    measured: `${(largeMs / smallMs).toFixed(1)} times (${largeMs.toFixed(0)} and ${smallMs.toFixed(0)} ms of CPU)`,
    target: "at most 10 times",
    isMet: largeMs <= 10 * smallMs,
  });
}
report(findings);
await Promise.all([small.close(), large.close()]);
