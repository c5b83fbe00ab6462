// The model's own process. It answers the server's requests, and makes the records' vectors whenever none is waiting.
// It is given no environment, and reads the store through a read-only handle.

import { setImmediate as letRequestsIn, setTimeout as pause } from "node:timers/promises";
import Database from "better-sqlite3";
import { trainClassifier } from "../languages/classifier.ts";
import { EXAMPLES, INTENTS } from "../languages/examples.ts";
import { loadEncoder, normalize } from "./encoder.ts";
import type { ProcessMessage, Request, Scorer } from "./messages.ts";
import { MODEL } from "./model.ts";
import * as records from "./record-index.ts";
import { cosine, openVectorCache, toFloats, type Vector } from "./vectors.ts";

const POLL_MS = 200;
/** A small change, such as an answer that the founder has just written, is worth a request's wait. */
const WAIT_FOR_CHANGE_MS = 400;
const MAX_RECENT_QUERIES = 64;
/** How much of what a question shares with a title is taken out of it. */
const TITLE_SHARE = 0.6;
const LEARNING_RATE = 0.7;

class Outdated extends Error {}

const send = (message: ProcessMessage): unknown => process.send?.(message);
// Any gentler way out aborts with a core dump if the model is in the middle of a call.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));

const [modelFolder = "", storeFolder = "", storeFile = ""] = process.argv.slice(2);
const encoder = await loadEncoder(modelFolder);
const cache = openVectorCache(storeFolder, encoder);
const store = new Database(storeFile, { readonly: true });
store.pragma("cache_size = -2000");
const readVersion = (): unknown => store.pragma("data_version", { simple: true });

let requestsRunning = 0;
let indexed: { version?: unknown; products?: records.ProductIndex; passages?: records.PassageIndex } = {};
let canReadCatalog = false;
let isStoreEnglish = true;
let changeSeenAt = 0;

/** For background work: every request goes first. */
async function getVectorWhenIdle(text: string): Promise<Vector> {
  await letRequestsIn();
  while (requestsRunning > 0) await pause(2);
  return cache.get(text);
}

async function trainOnExamples(): Promise<(vector: Float32Array) => number[]> {
  const at = Int32Array.from({ length: MODEL.dimensions }, (_, index) => index);
  const rows = [];
  for (const { text, intent } of EXAMPLES.filter(({ language }) => language === "en")) {
    rows.push({ features: { at, values: toFloats(await cache.get(text)) }, label: INTENTS.indexOf(intent) });
  }
  const classify = trainClassifier(rows, MODEL.dimensions, LEARNING_RATE);
  return (values) => classify({ at, values });
}

/** One turn scores the same message several ways. These stay in memory only. */
const recentQueries = new Map<string, Float32Array>();

async function encodeQuery(text: string): Promise<Float32Array> {
  const vector = recentQueries.get(text) ?? (await encoder.encode(text));
  if (recentQueries.size >= MAX_RECENT_QUERIES) recentQueries.clear();
  recentQueries.set(text, vector);
  return vector;
}

const classify = await trainOnExamples();

const scorer: Scorer = {
  classify: async (text) =>
    /\P{sc=Latin}/u.test(text.replace(/\P{L}/gu, "")) ? undefined : classify(await encodeQuery(text)),
  scoreProducts: async (query, alsoIds) =>
    indexed.products?.vectors.size
      ? records.scoreProducts(indexed.products, await encodeQuery(query), alsoIds)
      : undefined,
  scorePassages: async (query) =>
    indexed.passages?.size ? records.scorePassages(indexed.passages, await encodeQuery(query)) : undefined,
  async scoreLines(query, title, lines) {
    if (!canReadCatalog) return undefined;
    // Every line is about the product, so that part of the question tells them apart least.
    const [asked, named] = [await encodeQuery(query), await cache.get(title)];
    const [overlap, along] = [TITLE_SHARE * cosine(asked, named), toFloats(named)];
    const rest = normalize(asked.map((value, at) => value - overlap * (along[at] as number)));
    const scores: number[] = [];
    for (const line of lines) scores.push(cosine(rest, await cache.get(line)));
    return scores;
  },
};

async function answer({ id, method, args }: Request): Promise<void> {
  const isChanging = (): boolean => indexed.version !== undefined && indexed.version !== readVersion();
  if (isChanging()) changeSeenAt ||= Date.now();
  while (isChanging() && Date.now() < changeSeenAt + WAIT_FOR_CHANGE_MS) await pause(10);
  requestsRunning++;
  try {
    // In an English store, words that the model does not know are typos or names. In another, they are its language.
    const canAnswer = isStoreEnglish || encoder.canRead(String(args[0]));
    const score = scorer[method] as (...args: unknown[]) => unknown;
    send({ type: "result", id, result: canAnswer ? await score(...args) : undefined });
  } finally {
    requestsRunning--;
  }
}

async function indexRecords(): Promise<void> {
  const version = readVersion();
  changeSeenAt ||= Date.now();
  send({ type: "state", state: "indexing" });
  canReadCatalog = records.canReadCatalog(store, encoder);
  indexed.passages = await records.indexPassages(store, encoder, getVectorWhenIdle);
  isStoreEnglish = canReadCatalog && 2 * indexed.passages.size >= records.countPassages(store);
  const products = canReadCatalog ? await records.indexProducts(store, getVectorWhenIdle) : undefined;
  indexed = { ...indexed, products, version };
  if (version !== readVersion()) return;
  changeSeenAt = 0;
  send({ type: "state", state: "ready", canReadCatalog });
  await finishLines();
}

/** It saves a later question some time, and changes no answer, so new records interrupt it. */
async function finishLines(): Promise<void> {
  try {
    for (const { text, language } of EXAMPLES) if (language === "en") await cache.get(text);
    await records.prepareLines(store, indexed.products?.vectors.size ?? Number.POSITIVE_INFINITY, (text) => {
      if (indexed.version !== readVersion()) throw new Outdated();
      return getVectorWhenIdle(text);
    });
    cache.dropUnused();
    send({ type: "state", state: "idle", canReadCatalog });
  } catch (error) {
    if (!(error instanceof Outdated)) throw error;
  }
}

process.on("message", answer);
while (true) {
  if (indexed.version !== readVersion()) await indexRecords();
  else await pause(changeSeenAt ? 0 : POLL_MS);
}
