// Direct-mode turns with the local model, against one bare embedding of the same message. Arguments: [products = 10000].

import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { loadEncoder } from "../server/embeddings/encoder.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import type { Resources } from "../server/setup/services.ts";
import {
  DEMO_PRODUCTS,
  inventEnglishProducts,
  NEEDS,
  PEOPLE,
  pick,
  random,
  STYLES,
  writeEnglishFeed,
} from "./support/english.ts";
import { median, millisecondsFor, percentile, report } from "./support/report.ts";
import { peakMegabytes, shopWith, startEmbeddings } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const WARM_UP = 30;
const CONVERSATIONS = 130;
const MAX_TIMES_AN_EMBEDDING = 20;
const MAX_MEGABYTES = 200;

const FACTS = ["what is it made of", "how do I clean it", "how much does it hold", "will it last outdoors"];
const POLICIES = ["can I send it back", "how long does shipping take", "what if it arrives broken", "how do I pay"];

/** A search by name, a stated need, a question about a card, and one of policy. */
function inventConversation(): string[] {
  return [
    `do you have a ${pick(STYLES)} ${pick(DEMO_PRODUCTS).title.split(" ").at(-1)} under $${10 + Math.floor(80 * random())}?`,
    `something to ${pick(NEEDS)}, for ${pick(PEOPLE)}`,
    `the first one is for ${pick(PEOPLE)}, ${pick(FACTS)}?`,
    `if I order for ${pick(PEOPLE)}, ${pick(POLICIES)}?`,
  ];
}

/** Each turn is followed at once by its bare embedding, so that both meet the machine in the same state. */
async function timeTurns(shop: Resources): Promise<{ turnMs: number; bareMs: number }[]> {
  const encoder = await loadEncoder(shop.embeddings.modelFolder as string);
  const times = [];
  for (let count = 0; count < CONVERSATIONS; count++) {
    let conversation: string | undefined;
    for (const message of inventConversation()) {
      const turnMs = await millisecondsFor(async () => {
        conversation = await ask({ ...shop, meter: null }, message, conversation);
      });
      const bareMs = await millisecondsFor(() => encoder.encode(message));
      if (count >= WARM_UP) times.push({ turnMs, bareMs });
    }
  }
  return times;
}

const count = Number(process.argv[2] ?? 10_000);
const shop = await shopWith([writeEnglishFeed(inventEnglishProducts(count)), join(DEMO_FOLDER, "exports", "pages")]);
const readyMs = await millisecondsFor(() => startEmbeddings(shop));
const { embeddings } = shop;
if (!embeddings.process || !embeddings.status.canReadCatalog)
  throw new Error("The local model is not ranking products");
while (!embeddings.status.isIdle) await pause(100);

const times = await timeTurns(shop);
const turnsMs = times.map(({ turnMs }) => turnMs);
const [p95Ms, bareMs] = [percentile(turnsMs, 0.95), median(times.map((time) => time.bareMs))];
const megabytes = peakMegabytes(embeddings.process);
console.log(`Vectors for ${count} products took ${(readyMs / 1000).toFixed(0)} s.`);
console.log(
  `A turn: median ${median(turnsMs).toFixed(1)} ms, p95 ${p95Ms.toFixed(1)} ms. Bare: ${bareMs.toFixed(1)} ms.`,
);
report([
  {
    what: "A turn's p95, against one bare embedding",
    measured: `${(p95Ms / bareMs).toFixed(1)} times`,
    target: `at most ${MAX_TIMES_AN_EMBEDDING}`,
    isMet: p95Ms / bareMs <= MAX_TIMES_AN_EMBEDDING,
  },
  {
    what: "The model's process, at its peak",
    measured: `${megabytes.toFixed(0)} MB`,
    target: `at most ${MAX_MEGABYTES} MB`,
    isMet: megabytes <= MAX_MEGABYTES,
  },
]);
await shop.close();
