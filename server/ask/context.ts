// What a turn is handed, and the working state that its steps share.

import type { Logger } from "pino";
import type { Answer, Language } from "../../tools/answer.ts";
import { createCatalog } from "../../tools/catalog/queries.ts";
import { type Meaning, WORDS_ALONE } from "../../tools/meaning.ts";
import { openPolicies } from "../../tools/policy/queries.ts";
import { runTool, type ToolCall, type ToolName } from "../../tools/registry.ts";
import type { StoreReader } from "../../tools/store.ts";
import type { ToolContext, ToolResult } from "../../tools/tool.ts";
import { type Config, toSite } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { TracedCall } from "../conversations/turns.ts";
import type { State } from "../db/state.ts";
import type { Scorer } from "../embeddings/messages.ts";
import { letOthersRun } from "../event-loop.ts";
import type { Visitor } from "../guards/counters.ts";
import type { Meter } from "../meter/call.ts";
import type { Memory } from "./memory.ts";
import type { Question } from "./question.ts";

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

/** Enough to tell what a message asks for. */
export interface QuestionInContext extends Question {
  deps: TurnDeps;
  /** As the last turn left it, on the page that the shopper is on now. */
  memory: Memory;
  context: ToolContext;
}

/** The shopper's raw words are not part of a turn: its `message` is masked. */
export interface Turn extends QuestionInContext {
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
    catalog: createCatalog(store, site, now()),
    policies: openPolicies(store, site),
    meaning,
    provenOrders: [],
    isSignedIn: false,
    letOthersRun,
  };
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

/** For the local planner, which needs only what the call found. Where the verb is at level 0, the shopper is told so. */
export async function useTool(turn: Turn, name: ToolName, input: object): Promise<Partial<Answer>> {
  if (turn.deps.config().verbs[name] === 0) return { lead: "switched_off" };
  return (await callTool(turn, { name, input }, "code")).answer;
}
