// A turn, the digest and the console on a month of history, and on a month with ten times as much in every day.
// Then searches of the larger month, on SQLite and on a PostgreSQL that this starts.

import { createSignInLink } from "../server/console/auth/sessions.ts";
import { buildDigest } from "../server/digest/digest.ts";
import { createApp } from "../server/http/app.ts";
import { listen } from "../server/http/listen.ts";
import { createServices, type Resources, type Services } from "../server/setup/services.ts";
import { addDays, toStoreDay } from "../server/time.ts";
import { findPostgres, startPostgres } from "../test/support/postgres.ts";
import { shopWithHistory, toId } from "./support/history.ts";
import { startModel } from "./support/model.ts";
import { type Finding, median, millisecondsFor, percentile, report } from "./support/report.ts";
import { keyFor } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const TURNS = 15_000;
const PAGES = [
  "/console",
  "/console/conversations",
  "/console/conversations?show=held",
  "/console/conversations?show=unanswered",
  `/console/conversations/${toId("conversation", 7)}`,
  "/console/earnings",
  "/console/spend",
  "/console/answers",
];
/** Two medians of the same work differ by up to this much. */
const NO_SLOWER = 1.1;
const SEARCH_MS = 200;
const SEARCH_ROUNDS = 20;

interface Task {
  what: string;
  rounds: number;
  mostTimes: number;
  run(): Promise<unknown>;
}

const model = await startModel();

type Open = (path: string) => Promise<string>;

/** Opens the console's pages over HTTP, signed in. */
async function serveConsole(shop: Resources): Promise<{ services: Services; open: Open }> {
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
  return { services, open };
}

function listTasks({ services, open }: { services: Services; open: Open }): Task[] {
  return [
    {
      what: "A turn with Claude",
      rounds: 400,
      mostTimes: NO_SLOWER,
      run: () => ask(services.turnDeps, "insulated bottles"),
    },
    {
      what: "The digest",
      rounds: 15,
      mostTimes: 10,
      run: () => buildDigest(services, toStoreDay(services.now(), "UTC")),
    },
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

/** The whole page, with the number of conversations that it must list. A search for nothing has the most to rule out. */
async function measureSearches(database: string, open: Open): Promise<Finding[]> {
  const daysAgo = (days: number): string => addDays(toStoreDay(Date.now(), "UTC"), -days);
  const searches: [what: string, query: string, found: number][] = [
    ["a word in one message", "q=70001", 1],
    ["a word in none", "q=zanzibar", 0],
    ["a word in every one", "q=model", 25],
    ["five common words", "q=do+you+have+model+size", 25],
    ["a word of the answers", "q=insulated", 25],
    ["Japanese", "q=マグ", 25],
    ["page 100", "q=model&page=100", 25],
    ["one day", `from=${daysAgo(15)}&to=${daysAgo(15)}`, 25],
    ["a word, an old week, rated down", `q=model&from=${daysAgo(29)}&to=${daysAgo(23)}&show=rated-down`, 25],
    ["a word in every one, on no day", `q=model&from=${daysAgo(-1)}`, 0],
    ["no day", `from=${daysAgo(-1)}`, 0],
    ["a word in every one, and a flag on none", "q=model&show=held", 0],
  ];
  const findings: Finding[] = [];
  for (const [what, query, found] of searches) {
    const search = (): Promise<string> => open(`/console/conversations?${query}`);
    const listed = (await search()).split('href="/console/conversations/').length - 1;
    if (listed !== found) throw new Error(`${database}: ${query} listed ${listed} conversations, not ${found}`);
    const times: number[] = [];
    for (let round = 0; round < SEARCH_ROUNDS; round++) times.push(await millisecondsFor(search));
    const highMs = percentile(times, 0.9);
    const measured = `${median(times).toFixed(0)} ms, p90 ${highMs.toFixed(0)} ms`;
    findings.push({
      what: `${database}: ${what}`,
      measured,
      target: `under ${SEARCH_MS} ms`,
      isMet: highMs < SEARCH_MS,
    });
  }
  return findings;
}

async function measureOnPostgres(): Promise<Finding[]> {
  const bin = findPostgres();
  if (!bin) return [{ what: "PostgreSQL", measured: "not installed", target: "searched too", isMet: false }];
  const postgres = await startPostgres(bin);
  try {
    const shop = await shopWithHistory(10 * TURNS, `${postgres.url}/postgres`);
    return await measureSearches("PostgreSQL", (await serveConsole(shop)).open).finally(shop.close);
  } finally {
    await postgres.stop();
  }
}

const small = await serveConsole(await shopWithHistory(TURNS));
const large = await serveConsole(await shopWithHistory(10 * TURNS));
const findings = await measureSearches("SQLite", large.open);
const larges = listTasks(large);
for (const [index, task] of listTasks(small).entries()) findings.push(await compare(task, larges[index] as Task));
findings.push(...(await measureOnPostgres()));
console.log(`${10 * TURNS} turns and ledger rows a month, against ${TURNS}\n`);
report(findings);
process.exit();
