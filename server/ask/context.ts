// What a turn is handed, and the working state that its steps share.

import { setImmediate as nextRound } from "node:timers/promises";
import type { Logger } from "pino";
import type { Language } from "../../tools/answer.ts";
import { catalogOf } from "../../tools/catalog/queries.ts";
import { type Meaning, WORDS_ALONE } from "../../tools/meaning.ts";
import { openPolicies } from "../../tools/policy/queries.ts";
import { runTool, type ToolCall } from "../../tools/registry.ts";
import type { StoreReader } from "../../tools/store.ts";
import type { ToolContext, ToolResult } from "../../tools/tool.ts";
import { type Config, toSite } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { TracedCall } from "../conversations/conversations.ts";
import type { State } from "../db/state.ts";
import type { Scorer } from "../embeddings/messages.ts";
import type { Visitor } from "../guards/counters.ts";
import type { Meter } from "../meter/meter.ts";
import type { Memory } from "./memory.ts";
import type { Question } from "./question.ts";

const BUSY_MS = 10;

/** All that a turn is handed. It has no API key, mail server or webhook. */
export interface TurnDeps {
  store: StoreReader;
  state: State;
  embeddings: Scorer;
  config(): Config;
  isPaused(): boolean;
  hash: Hash;
  /** What the store signs a signed-in shopper's email with. A theme's editors can read it, so it keys nothing else. */
  identitySecret?: string;
  now(): number;
  log: Logger;
  /** Null where Claude must not be asked, even with a key. */
  meter: Meter | null;
  /** How long a shopper waits for Claude before the local planner answers, if not the usual time. */
  deadlineMs?: number;
}

/** The shopper's raw words are not part of a turn: its `message` is masked. */
export interface Turn extends Question {
  deps: TurnDeps;
  id: string;
  conversationId: string;
  /** The conversation's bearer secret. */
  token: string;
  caseReference: string | null;
  visitor: Visitor;
  /** The hash of the email that this request's signed identity vouches for. */
  emailHash: string | undefined;
  /** The panel's language, as the page gave it. */
  lang: string | undefined;
  /** As the last turn left it, on the page that the shopper is on now. */
  memory: Memory;
  context: ToolContext;
  calls: (TracedCall & { result: ToolResult })[];
}

/** The records that anyone may see. The model knows only English, so in another language words alone rank. */
export function buildToolContext(
  { store, config, embeddings, now }: Pick<TurnDeps, "store" | "config" | "embeddings" | "now">,
  language: Language = "en",
): ToolContext {
  const site = toSite(config());
  const meaning: Meaning = language === "en" ? embeddings : WORDS_ALONE;
  return {
    catalog: catalogOf(store, site, now()),
    policies: openPolicies(store, site),
    meaning,
    provenOrders: [],
    isSignedIn: false,
    letOthersRun,
  };
}

let busySince: number | undefined;

/** Between the steps of a turn: once turns have held the event loop for a while, other requests get a round of it. */
export async function letOthersRun(): Promise<void> {
  if (busySince !== undefined && performance.now() - busySince > BUSY_MS) await nextRound();
  if (busySince !== undefined) return;
  busySince = performance.now();
  setImmediate(() => {
    busySince = undefined;
  });
}

/** Both planners reach the tools through here, so the verb map binds both. */
export async function callTool(turn: Turn, { name, input }: ToolCall, by: TracedCall["by"]): Promise<ToolResult> {
  // Claude searches in the store's language, whatever the shopper's.
  const context = by === "claude" ? { ...turn.context, meaning: turn.deps.embeddings } : turn.context;
  await letOthersRun();
  const result = await runTool({ name, input }, turn.deps.config().verbs, context);
  await letOthersRun();
  turn.calls.push({ name, input, by, isError: result.isError === true, result });
  return result;
}
