// The only code that holds the API key or makes a client. `send` is its only way out, and it reserves first.

import { setTimeout as pause } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import type { Logger } from "pino";
import { type Dispatcher, fetch } from "undici";
import type { Environment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import { seal, unseal } from "../config/sealing.ts";
import type { Hash } from "../config/secret.ts";
import { startCapDay } from "../db/cap-day.ts";
import type { Settings } from "../db/settings.ts";
import type { State } from "../db/state.ts";
import { errorMessage } from "../errors.ts";
import { createDispatcher, watchRequest } from "../network.ts";
import type { Call, CallResult, CheckResult, Meter, Prompt, Unavailable } from "./call.ts";
import { costMicros, usageSchema, worstCaseMicros } from "./cost.ts";
import { CircuitBreaker, classifyError, type Failure } from "./failures.ts";
import { capsMicros, type Hold, reserve, type Settlement, settle } from "./ledger.ts";
import { findModel, type Model } from "./models.ts";

/** Covers the whole stream, which the SDK's own timeout does not. */
const CALL_TIMEOUT_MS = 20_000;
/** How long after its timeout a call may still be settled by its own process. */
const SETTLE_MARGIN_MS = 40_000;
/** What a key from the console is sealed for. It opens for nothing else, and so only here. */
const KEY_DESTINATION = "claude";
const NOT_IN_A_HEADER = /[^!-~]/;
const STRAY_CHARACTER = "the key or its workspace's id has a space or another stray character in it";

export interface MeterDeps {
  state: State;
  config(): Config;
  settings(): Settings;
  hash: Hash;
  now(): number;
  log: Logger;
  /** Makes shutdown wait for a call, so that its real cost is recorded. */
  track<Result>(work: Promise<Result>): Promise<Result>;
}

interface Credentials {
  apiKey?: string;
  workspaceId?: string;
}

interface MeterContext extends MeterDeps {
  model: Model;
  client: Anthropic;
  dispatcher: Dispatcher;
  breaker: CircuitBreaker;
  timeoutMs: number;
}

/** The key and the model are read at each call, since the console can change them. */
export function openMeter(deps: MeterDeps, environment: Environment, timeoutMs = CALL_TIMEOUT_MS): Meter {
  // A model with no known price is refused at the start, and not at a shopper's first question.
  findModel(deps.config());
  const dispatcher = createDispatcher(environment);
  let current: { settings: string; client: Anthropic; breaker: CircuitBreaker } | undefined;

  /** Undefined with no key, since a client built without one would look for other credentials by itself. */
  function connect(): MeterContext | undefined {
    const credentials = readCredentials(deps, environment);
    if (!credentials.apiKey || NOT_IN_A_HEADER.test(Object.values(credentials).join(""))) return undefined;
    const model = findModel(deps.config());
    // A corrected key is tried at once, however often the last one failed.
    const settings = JSON.stringify([credentials, model.id]);
    if (current?.settings !== settings) {
      const client = createClient(credentials, environment.ANTHROPIC_BASE_URL, timeoutMs);
      current = { settings, client, breaker: new CircuitBreaker() };
    }
    return { ...deps, model, dispatcher, timeoutMs, client: current.client, breaker: current.breaker };
  }

  return {
    hasKey: () => Boolean(readCredentials(deps, environment).apiKey),
    async send(call) {
      const context = connect();
      return context ? deps.track(send(context, call)) : { kind: "unavailable", reason: "bad_key" };
    },
    async check(prompt) {
      const context = connect();
      return context ? check(context, prompt) : { ok: false, reason: "bad_key", cause: STRAY_CHARACTER };
    },
  };
}

/** Tries once more after a passing failure, with a hold of its own. */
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
    log.error({ reason: failure.reason }, "Model calls keep failing, so direct mode answers until one works again");
  }
  return result;
}

/** One call: reserve its worst case, send it, and settle what it cost. */
async function attempt(context: MeterContext, call: Call): Promise<{ result: CallResult; failure?: Failure }> {
  const { model, client, timeoutMs, log } = context;
  const body = buildBody(model, call);
  const hold = await reserveHold(context, call, worstCaseMicros(model, body, call.thinkingTokens));
  if (typeof hold === "string") return { result: { kind: "unavailable", reason: hold } };
  const { dispatcher, wasSent } = watchRequest(context.dispatcher);
  try {
    const options = { signal: AbortSignal.timeout(timeoutMs), fetchOptions: { dispatcher } };
    const reply = await client.messages.stream(body, options).finalMessage();
    // With no stop reason, the closing figures never came and the usage is the opening event's placeholder.
    if (!reply.stop_reason) throw new Error("The stream ended without its final usage");
    const usage = usageSchema.parse(reply.usage);
    await settleHold(context, hold, { outcome: "usage", costMicros: costMicros(model, usage), usage });
    return { result: { kind: "reply", reply } };
  } catch (error) {
    const failure = classifyError(error, wasSent());
    log.warn({ reason: failure.reason, cause: describeError(error, client) }, "A model call failed");
    await settleHold(context, hold, { outcome: failure.isFree ? "free" : "cut" });
    return { result: { kind: "unavailable", reason: failure.reason }, failure };
  }
}

async function reserveHold(context: MeterContext, call: Call, holdMicros: number): Promise<Hold | Unavailable> {
  const { state, model, timeoutMs, log } = context;
  const { caps, store } = context.config();
  const now = context.now();
  try {
    const hold = await reserve(state, capsMicros(caps), {
      day: await startCapDay(state.db, now, store.timezone),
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

function buildBody(model: Model, prompt: Prompt): Anthropic.MessageCreateParamsNonStreaming {
  const { system, tools, messages, answerSchema } = prompt;
  const format = { type: "json_schema", schema: answerSchema } as const;
  const output_config = { effort: model.effort, format };
  return { model: model.id, max_tokens: model.maxTokens, output_config, system, tools, messages };
}

async function check({ client, model, dispatcher }: MeterContext, prompt: Prompt): Promise<CheckResult> {
  const body = buildBody(model, prompt);
  const { max_tokens: _, ...counted } = body;
  try {
    await client.messages.countTokens(counted, { fetchOptions: { dispatcher } });
    return { ok: true, holdMicros: worstCaseMicros(model, body, 0) };
  } catch (error) {
    return { ok: false, reason: classifyError(error, true).reason, cause: describeError(error, client) };
  }
}

/** The environment's come before the console's. */
function readCredentials({ settings, hash }: MeterDeps, environment: Environment): Credentials {
  const { sealed, workspace } = settings().claude ?? {};
  return {
    apiKey: environment.ANTHROPIC_API_KEY ?? unseal(hash, KEY_DESTINATION, sealed),
    workspaceId: environment.ANTHROPIC_WORKSPACE_ID ?? workspace,
  };
}

export function sealApiKey(hash: Hash, apiKey: string): string {
  return seal(hash, KEY_DESTINATION, apiKey);
}

/** What the environment sets, and so the console cannot. */
export function findClaudeVariables(environment: Environment): { hasKey: boolean; workspace?: string } {
  return { hasKey: Boolean(environment.ANTHROPIC_API_KEY), workspace: environment.ANTHROPIC_WORKSPACE_ID };
}

/** A gateway's error may repeat the key that it refused. */
function describeError(error: unknown, { apiKey }: Anthropic): string {
  return errorMessage(error).replaceAll(apiKey as string, "[secret]");
}

/** For the drill: a meter like any other, on a scripted model on this machine. The real key never goes there. */
export function openLoopbackMeter(deps: MeterDeps, baseUrl: string): Meter {
  if (new URL(baseUrl).hostname !== "127.0.0.1") throw new Error(`${baseUrl} is not on this machine`);
  return openMeter(deps, { ANTHROPIC_API_KEY: "drill", ANTHROPIC_BASE_URL: baseUrl });
}

function createClient({ apiKey, workspaceId }: Credentials, url: string | undefined, timeoutMs: number): Anthropic {
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL: url ?? "https://api.anthropic.com",
    defaultHeaders: { "anthropic-workspace-id": workspaceId },
    timeout: timeoutMs,
    // The dispatcher of each request is this library's, and so must the fetch be.
    fetch: fetch as unknown as typeof globalThis.fetch,
    // A retry inside the SDK would be a call with no hold, and so would a redirect that it followed.
    maxRetries: 0,
    fetchOptions: { redirect: "manual" },
    // Its logs and traces could carry shoppers' words.
    logLevel: "off",
    openTelemetry: false,
  });
}
