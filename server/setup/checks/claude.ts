// The key and the model, by a call that costs nothing, and whatever else would keep Claude from answering.

import { runTool } from "../../../tools/registry.ts";
import { buildPrefix } from "../../ask/claude/prompt.ts";
import { buildToolContext, type TurnDeps } from "../../ask/context.ts";
import type { Environment } from "../../config/read.ts";
import { explainLoss } from "../../config/sealing.ts";
import { readCapDay } from "../../db/cap-day.ts";
import { formatCap, formatDollars } from "../../format.ts";
import type { Prompt } from "../../meter/call.ts";
import { CAPS, capsMicros } from "../../meter/ledger.ts";
import { type MeterDeps, openMeter } from "../../meter/meter.ts";
import { REASONS } from "../../meter/reasons.ts";
import { readSpend } from "../../meter/spend.ts";
import { storeToday } from "../../time.ts";
import { type CheckResult, fault, ok, warning } from "./result.ts";

const TIMEOUT_MS = 8000;
const SAMPLE_QUESTION = "Can I return it?";
const ACCOUNT_REFUSALS = [
  "bad_key",
  "bad_workspace",
  "no_region",
  "no_such_model",
  "no_credit",
  "spend_limit",
] as const;

type ClaudeDeps = MeterDeps & Pick<TurnDeps, "store" | "embeddings" | "isPaused">;

/** Tries a key and a model before they are saved. The API's own words are given only where ours are vague. */
export async function findKeyProblem(deps: ClaudeDeps, environment: Environment): Promise<string | undefined> {
  const result = await openMeter(deps, environment, TIMEOUT_MS).check(await buildSamplePrompt(deps));
  if (result.ok) return undefined;
  const { cause, fix } = REASONS[result.reason];
  return `${cause}${["bad_request", "api_down"].includes(result.reason) ? ` (${result.cause})` : ""}. ${fix}`;
}

export async function checkClaude(deps: ClaudeDeps, environment: Environment): Promise<CheckResult[]> {
  const { model } = deps.config();
  const meter = openMeter(deps, environment, TIMEOUT_MS);
  if (!meter.hasKey()) {
    const loss = explainLoss(deps.hash, deps.settings().claude?.sealed);
    if (loss) return [fault(`The API key cannot be read, because ${loss}.`, "Enter it again in the console.")];
    const fix = "For Claude's answers, enter a key in the console, or set ANTHROPIC_API_KEY.";
    return [warning("There is no API key, so code answers every question.", fix, "Enter a key.")];
  }
  const result = await meter.check(await buildSamplePrompt(deps));
  if (!result.ok) {
    const { cause, fix } = REASONS[result.reason];
    return [fault(`${cause}, so code answers in place of ${model} (${result.cause}).`, fix)];
  }
  const results = [
    (await findRecordedRefusal(deps)) ?? ok(`The key works, and ${model} is available to it.`),
    ...(await checkCaps(deps, result.holdMicros)),
  ];
  const paused = warning("Claude is paused, so code answers.", "Resume it on the console's Verbs page.");
  return deps.isPaused() ? [...results, paused] : results;
}

/** A question about policy is the largest ordinary call, since the store's passages go with it. */
async function buildSamplePrompt(deps: ClaudeDeps): Promise<Prompt> {
  const context = buildToolContext(deps);
  const call = { name: "quote_policy", input: { query: SAMPLE_QUESTION } };
  const pages = await runTool(call, deps.config().verbs, context);
  const content = `${JSON.stringify(pages.view)}\n${SAMPLE_QUESTION}`;
  return { ...buildPrefix(deps.config(), context.catalog.overview()), messages: [{ role: "user", content }] };
}

/** A call is held at its worst case, so calls stop when that no longer fits, which can be well short of the cap. */
async function checkCaps({ state, config, now }: ClaudeDeps, holdMicros: number): Promise<CheckResult[]> {
  const caps = capsMicros(config().caps);
  const day = await readCapDay(state.db, now(), config().store.timezone);
  const { dayMicros, monthMicros } = await readSpend(state.db, day, now());
  const spentMicros = { day: dayMicros, month: monthMicros, visitor: 0 };
  return CAPS.filter((cap) => spentMicros[cap] + holdMicros > caps[cap]).map((cap) => {
    const { fix } = REASONS[`${cap}_cap`];
    if (caps[cap] === 0) return warning(`The ${cap} cap is 0, so code answers.`, fix);
    if (holdMicros <= caps[cap]) return warning(`The ${cap} cap is all but spent, so code answers.`, fix);
    const sizes = `holds up to ${formatDollars(holdMicros)}, and the ${cap} cap is ${formatCap(caps[cap])}`;
    return fault(`One call to ${config().model} ${sizes}, so code answers.`, `${fix} Or choose a cheaper model.`);
  });
}

/**
 * The free call can pass where a paid one is refused, as with an empty balance. Only a shopper's turn shows that. It
 * stands for the day, unless Claude has answered since, or the key or model was changed in the console.
 */
export async function findRecordedRefusal(deps: MeterDeps): Promise<CheckResult | undefined> {
  const { state, settings } = deps;
  const latest = await state.db
    .selectFrom("turns")
    .select("fallback")
    .where("day", "=", storeToday(deps))
    .where("started_at", ">", settings().claude?.changedAt ?? 0)
    .where(({ or, eb }) => or([eb("mode", "=", "claude"), eb("fallback", "in", ACCOUNT_REFUSALS)]))
    .orderBy("started_at", "desc")
    .limit(1)
    .executeTakeFirst();
  const reason = ACCOUNT_REFUSALS.find((one) => one === latest?.fallback);
  if (!reason) return undefined;
  const { cause, fix } = REASONS[reason];
  return warning(`${cause}, so code answered in Claude's place earlier today.`, `${fix} Then ask a question again.`);
}
