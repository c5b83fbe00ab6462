// How long one message holds up every other shopper: the event loop's longest stall while it is answered, beside an
// ordinary message's. On the demo with the local model, and on a large catalog. Arguments: [products = 100000].

import { join } from "node:path";
import { createApp } from "../server/http/app.ts";
import { listen } from "../server/http/listen.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { createServices, type Resources } from "../server/setup/services.ts";
import { writeFeed } from "./support/catalog.ts";
import { listHardMessages } from "./support/messages.ts";
import { type Finding, median, report } from "./support/report.ts";
import { scratchFolder, shopWith, startEmbeddings } from "./support/stage.ts";

const TARGET_MS = 100;
const ROUNDS = 3;
const WARM_UP = 20;
const SHOWN = 3;
const SETTINGS = { cases: { perHour: 1_000_000 } };

type Send = (message: string) => Promise<unknown>;

/** A stall counts for no more than the processor time spent in it, so that other programs do not add to it. */
async function measureStall(work: () => Promise<unknown>): Promise<number> {
  const cpuMs = ({ user, system } = process.cpuUsage()): number => (user + system) / 1000;
  let last = { wall: performance.now(), cpu: cpuMs() };
  let longestMs = 0;
  let timer = setImmediate(function tick() {
    const now = { wall: performance.now(), cpu: cpuMs() };
    longestMs = Math.max(longestMs, Math.min(now.wall - last.wall, now.cpu - last.cpu));
    last = now;
    timer = setImmediate(tick);
  });
  await work();
  await new Promise(setImmediate);
  clearImmediate(timer);
  return longestMs;
}

async function openRoutes(url: string, firstMessage: string): Promise<Record<string, Send>> {
  let visitors = 0;
  async function call(path: string, body?: object): Promise<string> {
    const headers = { "x-forwarded-for": `10.0.${++visitors >> 8}.${visitors & 255}` };
    const response = await fetch(url + path, { method: body ? "POST" : "GET", body: JSON.stringify(body), headers });
    const text = await response.text();
    if (!response.ok || text.includes('"failed"')) throw new Error(`${path.slice(0, 20)} failed: ${text}`);
    return text;
  }
  const begin = async (): Promise<string | undefined> =>
    /"id":"(.+?)"/.exec(await call("/v1/ask", { message: firstMessage }))?.[1];
  return {
    "/v1/ask": (message) => call("/v1/ask", { message }),
    "/v1/ask, after cards": async (message) => call("/v1/ask", { message, conversation: await begin() }),
    // An address has room for fewer characters of some scripts.
    "/v1/products": (q) => call(`/v1/products?${new URLSearchParams({ q: q.slice(0, 2000) })}`.slice(0, 15_000)),
    "/v1/cases": async (message) => call("/v1/cases", { message, conversation: await begin(), email: "a@example.com" }),
  };
}

function listTitleWords({ store }: Resources): string[] {
  const counts = new Map<string, number>();
  for (const { title } of store.all<{ title: string }>("SELECT record ->> 'title' AS title FROM products LIMIT 5000")) {
    for (const word of title.toLowerCase().match(/\p{L}{3,}/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

async function measureShop(name: string, shop: Resources): Promise<Finding[]> {
  const words = listTitleWords(shop);
  const { url } = await listen(createApp(createServices(shop, {})), "127.0.0.1", 0);
  const findings: Finding[] = [];
  for (const [route, send] of Object.entries(await openRoutes(url, words[0] as string))) {
    const ordinary: number[] = [];
    for (const word of words.slice(0, WARM_UP)) ordinary.push(await measureStall(() => send(`do you have a ${word}?`)));
    const stalls: { kind: string; ms: number }[] = [];
    for (const [kind, build] of Object.entries(listHardMessages(words))) {
      const rounds: number[] = [];
      for (const message of Array.from({ length: ROUNDS }, build)) rounds.push(await measureStall(() => send(message)));
      stalls.push({ kind, ms: median(rounds) });
    }
    const slowest = stalls.sort((a, b) => b.ms - a.ms).slice(0, SHOWN);
    findings.push({
      what: `${name}, ${route}`,
      measured: `ordinary ${median(ordinary).toFixed(0)} ms; ${slowest.map(({ kind, ms }) => `${kind} ${ms.toFixed(0)}`).join(", ")}`,
      target: `under ${TARGET_MS} ms`,
      isMet: slowest.every(({ ms }) => ms < TARGET_MS),
    });
  }
  return findings;
}

const products = Number(process.argv[2] ?? 100_000);
const exports = join(DEMO_FOLDER, "exports");
const demo = await shopWith([exports], SETTINGS);
await startEmbeddings(demo);
report(await measureShop("The demo", demo));
const feed = writeFeed(join(scratchFolder(), "feed.json"), products);
const large = await shopWith([feed, join(exports, "pages")], SETTINGS);
report(await measureShop(`${products} products`, large));
process.exit();
