// Search on a large catalog, against MiniSearch and a plain FTS5 query. Arguments: [products = 100000].
// Each engine has a process of its own, so that its memory can be told.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { commonWordQueries, inventedProducts, writeFeed } from "./support/catalog.ts";
import { ENGINES, type Engine } from "./support/engines.ts";
import { type Finding, median, percentile, report } from "./support/report.ts";
import { scratchFolder, shopWith } from "./support/stage.ts";

const WARM_UP = 40;
const QUERIES = 120;
const SOUGHT = 100;
const CARDS = 4;
const MAX_PRICE = 50;

interface Figures {
  medianMs: number;
  p95Ms: number;
  /** Resident, once the queries have run. */
  megabytes: number;
  /** How often the product that was being described is among the cards. */
  foundShare: number;
}

/** A shopper recalls two words of a product's title and, every other time, one of its description. */
function foundShareOf(engine: Engine, count: number): number {
  const step = Math.floor(count / SOUGHT);
  let [index, asked, found] = [0, 0, 0];
  for (const { id, title, description } of inventedProducts(count)) {
    if (index++ % step !== 0) continue;
    const recalled = [...description.split(" ", asked++ % 2), ...title.split(" ").slice(-2)];
    if (engine(recalled.join(" "), 100).slice(0, CARDS).includes(id)) found++;
  }
  return found / asked;
}

async function measure(name: keyof typeof ENGINES, folder: string, count: number): Promise<Figures> {
  const engine = await ENGINES[name](folder, count);
  const foundShare = foundShareOf(engine, count);
  const allTimesMs: number[] = [];
  for (const words of commonWordQueries(WARM_UP + QUERIES)) {
    const startedAt = performance.now();
    if (engine(words, MAX_PRICE).length === 0) throw new Error(`${name} found nothing for ${words}`);
    allTimesMs.push(performance.now() - startedAt);
  }
  const timesMs = allTimesMs.slice(WARM_UP);
  return {
    medianMs: median(timesMs),
    p95Ms: percentile(timesMs, 0.95),
    megabytes: process.memoryUsage.rss() / 2 ** 20,
    foundShare,
  };
}

async function compare(count: number): Promise<void> {
  const shop = await shopWith([writeFeed(join(scratchFolder(), "feed.json"), count)]);
  await shop.close();
  function figuresOf(name: keyof typeof ENGINES): Figures {
    const printed = execFileSync(process.execPath, [process.argv[1] as string, `${count}`, name, shop.folder]);
    const figures: Figures = JSON.parse(printed.toString());
    const { medianMs, p95Ms, megabytes, foundShare } = figures;
    const times = `median ${medianMs.toFixed(1)} ms, p95 ${p95Ms.toFixed(1)} ms`;
    console.log(`${name.padEnd(12)} ${times}, ${megabytes.toFixed(0)} MB, ${percent(foundShare)} found`);
    return figures;
  }
  const [ours, fts5, mini] = [figuresOf("floorwalker"), figuresOf("fts5"), figuresOf("miniSearch")];
  const atLeast = (what: string, times: number, target: number): Finding => ({
    what,
    measured: `${times.toFixed(1)} times`,
    target: `at least ${target}`,
    isMet: times >= target,
  });
  const bestOther = Math.max(fts5.foundShare, mini.foundShare);
  report([
    atLeast("p95, faster than MiniSearch", mini.p95Ms / ours.p95Ms, 20),
    atLeast("Memory, less than MiniSearch", mini.megabytes / ours.megabytes, 4),
    atLeast("p95, faster than FTS5 with OR", fts5.p95Ms / ours.p95Ms, 3),
    {
      what: "The product sought is among the cards",
      measured: percent(ours.foundShare),
      target: `at least the better of the two, ${percent(bestOther)}`,
      isMet: ours.foundShare >= bestOther,
    },
  ]);
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

const [count = "100000", engineName, folder = ""] = process.argv.slice(2);
if (engineName) console.log(JSON.stringify(await measure(engineName as keyof typeof ENGINES, folder, Number(count))));
else await compare(Number(count));
