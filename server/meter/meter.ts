// The only code that holds the API key or makes a client. `send` is its only way out, and it reserves first.

import { setTimeout as pause } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { messageOf } from "../input-error.ts";
import { dayOf } from "../shop/calendar.ts";
import type { Environment } from "../shop/environment.ts";
import type { Shop } from "../shop/open.ts";
import { costMicros, usageSchema, worstCaseMicros } from "./cost.ts";
import { type ApiFailure, readFailure } from "./failures.ts";
import { type Cap, capsMicros, type Hold, reserve, type Settlement, settle } from "./ledger.ts";
import { type Model, modelOf } from "./models.ts";

/** Covers the whole stream, which the SDK's own timeout does not. */
const CALL_TIMEOUT_MS = 20_000;
/** How long after its timeout a call may still be settled by its own process. */
const SETTLE_MARGIN_MS = 40_000;

export type ModelMessage = Anthropic.MessageParam;
export type ModelReply = Anthropic.Message;

/** What a caller may choose. The model, the output limit and everything else that sets the price are the meter's. */
export interface Call {
  system: Anthropic.TextBlockParam[];
  tools: Anthropic.Tool[];
  messages: ModelMessage[];
  /** Output tokens of the earlier replies whose thinking is passed back in `messages`. */
  thinkingTokens: number;
  visitor: string;
  turnId: string;
}

export type Unavailable = `${Cap}_cap` | ApiFailure | "ledger_down";
export type Step = { kind: "reply"; reply: ModelReply } | { kind: "unavailable"; reason: Unavailable };

export interface Meter {
  /** Never throws. It takes no abort signal: a call runs to its end, so that its real cost is known. */
  send(call: Call): Promise<Step>;
}

interface Line {
  shop: Shop;
  model: Model;
  client: Anthropic;
  timeoutMs: number;
}

/** Null with no key. A client built without one would look for other credentials by itself. */
export function openMeter(shop: Shop, environment: Environment, timeoutMs = CALL_TIMEOUT_MS): Meter | null {
  const model = modelOf(shop.config);
  const apiKey = environment.ANTHROPIC_API_KEY;
  if (!apiKey) return null;
  // A key that no header can carry would look like a broken connection, and be charged as one.
  if (/[^!-~]/.test(apiKey)) return { send: async () => ({ kind: "unavailable", reason: "bad_key" }) };
  const client = new Anthropic({
    apiKey,
    authToken: null,
    baseURL: environment.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com",
    // A retry inside the SDK would be a call with no hold, and its logs and traces could carry shoppers' words.
    maxRetries: 0,
    logLevel: "off",
    openTelemetry: false,
    timeout: timeoutMs,
  });
  const line: Line = { shop, model, client, timeoutMs };
  return {
    async send(call) {
      const first = await attempt(line, call);
      if (first.retryInMs === undefined) return first.step;
      await pause(first.retryInMs);
      return (await attempt(line, call)).step;
    },
  };
}

async function attempt(line: Line, call: Call): Promise<{ step: Step; retryInMs?: number }> {
  const { shop, model, client, timeoutMs } = line;
  const body = { model: model.id, ...model.shape, system: call.system, tools: call.tools, messages: call.messages };
  const hold = await holdFor(line, call, worstCaseMicros(model, body, call.thinkingTokens));
  if (typeof hold === "string") return { step: { kind: "unavailable", reason: hold } };
  try {
    const reply = await client.messages.stream(body, { signal: AbortSignal.timeout(timeoutMs) }).finalMessage();
    // With no stop reason, the closing figures never came and the usage is the opening event's placeholder.
    if (!reply.stop_reason) throw new Error("The stream ended without its final usage");
    const usage = usageSchema.parse(reply.usage);
    await record(shop, hold, { outcome: "usage", costMicros: costMicros(model, usage), usage });
    return { step: { kind: "reply", reply } };
  } catch (error) {
    const { reason, isFree, retryInMs } = readFailure(error);
    shop.log.warn({ reason, cause: messageOf(error) }, "A model call failed");
    await record(shop, hold, { outcome: isFree ? "free" : "cut" });
    return { step: { kind: "unavailable", reason }, retryInMs };
  }
}

async function holdFor({ shop, model, timeoutMs }: Line, call: Call, holdMicros: number): Promise<Hold | Unavailable> {
  const now = shop.now();
  try {
    const hold = await reserve(shop.state, capsMicros(shop.config.caps), {
      day: dayOf(now, shop.config.store.timezone),
      visitor: call.visitor,
      turn_id: call.turnId,
      model: model.id,
      hold_micros: holdMicros,
      reserved_at: now,
      expires_at: now + timeoutMs + SETTLE_MARGIN_MS,
    });
    return typeof hold === "string" ? `${hold}_cap` : hold;
  } catch (error) {
    shop.log.error({ cause: messageOf(error) }, "A hold could not be recorded, so the model was not called");
    return "ledger_down";
  }
}

async function record(shop: Shop, hold: Hold, settlement: Settlement): Promise<void> {
  try {
    await settle(shop.state.db, hold, settlement);
  } catch (error) {
    shop.log.error({ cause: messageOf(error) }, "A call could not be settled, so it will cost its full hold");
  }
}
