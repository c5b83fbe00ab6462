// A turn, the digest and the console on a month of history, and on a month with ten times as much in every day.

import { join } from "node:path";
import { createSignInLink } from "../server/console/auth/sessions.ts";
import { buildDigest } from "../server/digest/digest.ts";
import { createApp } from "../server/http/app.ts";
import { listen } from "../server/http/listen.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { createServices } from "../server/setup/services.ts";
import { importSources } from "../server/sources/import.ts";
import { dayOf } from "../server/time.ts";
import { shopWithHistory } from "./support/history.ts";
import { startModel } from "./support/model.ts";
import { type Finding, median, millisecondsFor, report } from "./support/report.ts";
import { keyFor } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const TURNS = 15_000;
const PAGES = [
  "/console",
  "/console/conversations",
  "/console/conversations?show=held",
  "/console/conversations?show=unanswered",
  "/console/conversations/c7",
  "/console/spend",
  "/console/answers",
];
/** Two medians of the same work differ by up to this much. */
const NO_SLOWER = 1.1;

interface Task {
  what: string;
  rounds: number;
  mostTimes: number;
  run(): Promise<unknown>;
}

const model = await startModel();

async function tasksOn(turns: number): Promise<Task[]> {
  const shop = await shopWithHistory(turns);
  await importSources([join(DEMO_FOLDER, "exports")], { folder: shop.folder, hash: shop.hash, now: shop.now() });
  const services = createServices(shop, keyFor(model.url));
  const { url } = await listen(createApp(services), "127.0.0.1", 0);
  const body = new URL(await createSignInLink(shop, url)).searchParams;
  const signedIn = await fetch(`${url}/console/sign-in`, { method: "POST", body, redirect: "manual" });
  const headers = { cookie: signedIn.headers.get("set-cookie")?.split(";")[0] ?? "" };

  async function open(path: string): Promise<string> {
    const response = await fetch(url + path, { headers, redirect: "manual" });
    if (response.status !== 200) throw new Error(`${path} gave ${response.status}`);
    return response.text();
  }
  return [
    {
      what: "A turn with Claude",
      rounds: 400,
      mostTimes: NO_SLOWER,
      run: () => ask(services.turnDeps, "insulated bottles"),
    },
    { what: "The digest", rounds: 15, mostTimes: 10, run: () => buildDigest(shop, dayOf(shop.now(), "UTC")) },
    ...PAGES.map((path) => ({ what: path, rounds: 15, mostTimes: 10, run: () => open(path) })),
  ];
}

async function compare(small: Task, large: Task): Promise<Finding> {
  const pairs: [number, number][] = [];
  for (let round = 0; round < small.rounds; round++) {
    pairs.push([await millisecondsFor(small.run), await millisecondsFor(large.run)]);
  }
  const [smallMs, largeMs] = [median(pairs.map(([ms]) => ms)), median(pairs.map(([, ms]) => ms))];
  return {
    what: small.what,
    measured: `${(largeMs / smallMs).toFixed(2)} times (${largeMs.toFixed(1)} and ${smallMs.toFixed(1)} ms)`,
    target: `at most ${small.mostTimes} times`,
    isMet: largeMs <= small.mostTimes * smallMs,
  };
}

const [smalls, larges] = [await tasksOn(TURNS), await tasksOn(10 * TURNS)];
const findings: Finding[] = [];
for (const [index, small] of smalls.entries()) findings.push(await compare(small, larges[index] as Task));
console.log(`${10 * TURNS} turns and ledger rows a month, against ${TURNS}\n`);
report(findings);
process.exit();
