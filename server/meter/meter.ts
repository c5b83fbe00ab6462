// The only code that holds the API key or makes a client. `send` is its only way out, and it reserves first.

import { setTimeout as pause } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { NotFoundError } from "@anthropic-ai/sdk/core/error";
import type { Logger } from "pino";
import type { Environment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import type { State } from "../db/state.ts";
import { errorMessage } from "../errors.ts";
import { dayOf } from "../time.ts";
import { costMicros, usageSchema, worstCaseMicros } from "./cost.ts";
import { type ApiFailure, CircuitBreaker, classifyError, type Failure } from "./failures.ts";
import { type Cap, capsMicros, type Hold, reserve, type Settlement, settle } from "./ledger.ts";
import { findModel, type Model } from "./models.ts";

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
  /** The JSON Schema of the last message. */
  answerSchema: Record<string, unknown>;
  /** Output tokens of the earlier replies whose thinking is passed back in `messages`. */
  thinkingTokens: number;
  visitor: string;
  turnId: string;
  /** After this time nobody is waiting, so a failed call is not tried again. */
  wantedUntil: number;
}

export type Unavailable = `${Cap}_cap` | ApiFailure | "ledger_down";
type CallResult = { kind: "reply"; reply: ModelReply } | { kind: "unavailable"; reason: Unavailable };

export interface Meter {
  /** Never throws. It takes no abort signal: a call runs to its end, so that its real cost is known. */
  send(call: Call): Promise<CallResult>;
  /** Tries the key and the model by looking the model up, which is free. */
  check(): Promise<{ ok: true } | { ok: false; reason: ApiFailure | "no_such_model"; cause: string }>;
}

export interface MeterDeps {
  state: State;
  config(): Config;
  now(): number;
  log: Logger;
  /** Makes shutdown wait for a call, so that its real cost is recorded. */
  track<Result>(work: Promise<Result>): Promise<Result>;
}

interface MeterContext extends MeterDeps {
  model: Model;
  client: Anthropic;
  breaker: CircuitBreaker;
  timeoutMs: number;
}

const UNUSABLE_KEY: Meter = {
  send: async () => ({ kind: "unavailable", reason: "bad_key" }),
  check: async () => ({ ok: false, reason: "bad_key", cause: "the key has a space or another stray character in it" }),
};

/** Null with no key. A client built without one would look for other credentials by itself. */
export function openMeter(deps: MeterDeps, environment: Environment, timeoutMs = CALL_TIMEOUT_MS): Meter | null {
  const model = findModel(deps.config());
  const apiKey = environment.ANTHROPIC_API_KEY;
  if (!apiKey) return null;
  // A key that no header can carry would look like a broken connection, and be charged as one.
  if (/[^!-~]/.test(apiKey)) return UNUSABLE_KEY;
  const client = createClient(apiKey, environment.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com", timeoutMs);
  const context: MeterContext = { ...deps, model, client, timeoutMs, breaker: new CircuitBreaker() };
  return { send: (call) => deps.track(send(context, call)), check: () => checkKey(context) };
}

/** For the drill: a meter like any other, on a scripted model on this machine. The real key never goes there. */
export function openLoopbackMeter(deps: MeterDeps, baseUrl: string): Meter {
  if (new URL(baseUrl).hostname !== "127.0.0.1") throw new Error(`${baseUrl} is not on this machine`);
  return openMeter(deps, { ANTHROPIC_API_KEY: "drill", ANTHROPIC_BASE_URL: baseUrl }) as Meter;
}

function createClient(apiKey: string, baseURL: string, timeoutMs: number): Anthropic {
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL,
    timeout: timeoutMs,
    // A retry inside the SDK would be a call with no hold, and so would a redirect that it followed.
    maxRetries: 0,
    fetchOptions: { redirect: "manual" },
    // Its logs and traces could carry shoppers' words.
    logLevel: "off",
    openTelemetry: false,
  });
}

async function send(context: MeterContext, call: Call): Promise<CallResult> {
  const { breaker, now, log } = context;
  const blockedReason = breaker.blockedReason(now());
  if (blockedReason) return { kind: "unavailable", reason: blockedReason };
  let { result, failure } = await attempt(context, call);
  if (failure?.retryInMs !== undefined && now() + failure.retryInMs < call.wantedUntil) {
    await pause(failure.retryInMs);
    ({ result, failure } = await attempt(context, call));
  }
  if (result.kind === "reply") breaker.recordSuccess();
  if (failure && breaker.recordFailure(failure.reason, now())) {
    log.error(
      { reason: failure.reason },
      "Model calls keep failing, so they are paused. Direct mode answers until one works again",
    );
  }
  return result;
}

async function attempt(context: MeterContext, call: Call): Promise<{ result: CallResult; failure?: Failure }> {
  const { model, client, timeoutMs, log } = context;
  const { system, tools, messages, answerSchema: schema } = call;
  const output_config = { ...model.shape.output_config, format: { type: "json_schema", schema } as const };
  const body = { model: model.id, ...model.shape, output_config, system, tools, messages };
  const hold = await reserveHold(context, call, worstCaseMicros(model, body, call.thinkingTokens));
  if (typeof hold === "string") return { result: { kind: "unavailable", reason: hold } };
  try {
    const reply = await client.messages.stream(body, { signal: AbortSignal.timeout(timeoutMs) }).finalMessage();
    // With no stop reason, the closing figures never came and the usage is the opening event's placeholder.
    if (!reply.stop_reason) throw new Error("The stream ended without its final usage");
    const usage = usageSchema.parse(reply.usage);
    await settleHold(context, hold, { outcome: "usage", costMicros: costMicros(model, usage), usage });
    return { result: { kind: "reply", reply } };
  } catch (error) {
    const failure = classifyError(error);
    log.warn({ reason: failure.reason, cause: errorMessage(error) }, "A model call failed");
    await settleHold(context, hold, { outcome: failure.isFree ? "free" : "cut" });
    return { result: { kind: "unavailable", reason: failure.reason }, failure };
  }
}

async function checkKey({ client, model }: MeterContext): ReturnType<Meter["check"]> {
  try {
    await client.models.retrieve(model.id);
    return { ok: true };
  } catch (error) {
    const reason = error instanceof NotFoundError ? "no_such_model" : classifyError(error).reason;
    return { ok: false, reason, cause: errorMessage(error) };
  }
}

async function reserveHold(context: MeterContext, call: Call, holdMicros: number): Promise<Hold | Unavailable> {
  const { state, model, timeoutMs, log } = context;
  const { caps, store } = context.config();
  const now = context.now();
  try {
    const hold = await reserve(state, capsMicros(caps), {
      day: dayOf(now, store.timezone),
      visitor: call.visitor,
      turn_id: call.turnId,
      model: model.id,
      hold_micros: holdMicros,
      reserved_at: now,
      expires_at: now + timeoutMs + SETTLE_MARGIN_MS,
    });
    return typeof hold === "string" ? `${hold}_cap` : hold;
  } catch (error) {
    log.error({ cause: errorMessage(error) }, "A hold could not be recorded, so the model was not called");
    return "ledger_down";
  }
}

async function settleHold({ state, log }: MeterDeps, hold: Hold, settlement: Settlement): Promise<void> {
  try {
    await settle(state.db, hold, settlement);
  } catch (error) {
    log.error({ cause: errorMessage(error) }, "A call could not be settled, so it will cost its full hold");
  }
}
