// One turn's working state, which the agent loop and direct mode share.

import type { Logger } from "pino";
import { catalogOf, type Listing } from "../../tools/catalog/queries.ts";
import { notice } from "../../tools/parts.ts";
import { policiesOf } from "../../tools/policy/queries.ts";
import { runTool, type ToolCall, type ToolName } from "../../tools/registry.ts";
import type { StoreReader } from "../../tools/store.ts";
import type { ToolContext, ToolResult } from "../../tools/tool.ts";
import type { Config } from "../config/schema.ts";
import { toSite } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { TracedCall } from "../conversations/conversations.ts";
import type { State } from "../db/state.ts";
import type { Store } from "../db/store.ts";
import type { Meter } from "../meter/meter.ts";
import type { Memory } from "./memory.ts";
import type { Reply } from "./reply.ts";
import type { Reading } from "./router.ts";

/** All that a turn is handed. It has no API key, mail server or webhook. */
export interface TurnDeps {
  store: Store;
  state: State;
  config(): Config;
  isPaused(): boolean;
  hash: Hash;
  /** What the store signs a signed-in shopper's email with. A theme's editors can read it, so it keys nothing else. */
  identitySecret?: string;
  now(): number;
  log: Logger;
  /** Null when there is no API key. */
  meter: Meter | null;
  /** How long a shopper waits for Claude before direct mode answers, if not the usual time. */
  deadlineMs?: number;
}

export interface OwnCall extends ToolCall {
  name: ToolName;
}

export interface Turn {
  deps: TurnDeps;
  id: string;
  conversationId: string;
  visitor: string;
  /** The hash of the email that this request's signed identity vouches for. */
  emailHash: string | undefined;
  /** Masked. The shopper's raw words are not part of a turn. */
  message: string;
  reading: Reading;
  /** As the last turn left it. */
  memory: Memory;
  /** The product whose page the shopper is on now. */
  pageProductId: string | undefined;
  /** The order number that the shopper is asking about, proven or not. */
  orderNumber: string | undefined;
  context: ToolContext;
  reply: Reply;
  trace: TracedCall[];
}

export function publicContext(store: StoreReader, config: Config): ToolContext {
  const site = toSite(config);
  return {
    catalog: catalogOf(store, site),
    policies: policiesOf(store, site),
    provenOrders: [],
    isSignedIn: false,
  };
}

/** The product whose page this is, or else the one card that was last shown. */
export function productInView({ context, memory, pageProductId }: Turn): Listing | undefined {
  const id = pageProductId ?? (memory.cardIds?.length === 1 ? memory.cardIds[0] : undefined);
  return id ? context.catalog.byIds([id])[0] : undefined;
}

/** Both modes reach the tools through here, so the verb map binds both. */
export function callTool(turn: Turn, { name, input }: ToolCall, by: TracedCall["by"]): ToolResult {
  const { store, config } = turn.deps;
  const result = store.inOneRead(() => runTool({ name, input }, config().verbs, turn.context));
  turn.trace.push({ name, input, by, isError: result.isError === true });
  // The form is filled in from the shopper's own words, never from the model's.
  const parts = result.parts.map((part) =>
    part.type === "order_form" && turn.orderNumber ? { ...part, number: turn.orderNumber } : part,
  );
  return { ...result, parts };
}

/** A call by code. Where its verb is at level 0, the shopper is told so. */
export function runDirectly(turn: Turn, call: OwnCall): ToolResult {
  const isOff = turn.deps.config().verbs[call.name] === 0;
  return isOff ? { view: {}, parts: [notice("switched_off"), { type: "handoff" }] } : callTool(turn, call, "code");
}
