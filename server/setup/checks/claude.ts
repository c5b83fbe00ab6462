// The key and the model, by a call that costs nothing, and whatever else would keep Claude from answering.

import type { Environment } from "../../config/read.ts";
import { capsMicros } from "../../meter/ledger.ts";
import type { MeterDeps } from "../../meter/meter.ts";
import { type Meter, openMeter } from "../../meter/meter.ts";
import { readSpend } from "../../meter/spend.ts";
import { dayOf } from "../../time.ts";
import { type CheckResult, fault, ok, warning } from "./result.ts";

const TIMEOUT_MS = 8000;
/** A call is held at its worst case, so calls stop a little short of a cap. */
const NEARLY_SPENT_SHARE = 0.95;
const BILLING = "in the Claude Console, at platform.claude.com";

type CheckFailure = Extract<Awaited<ReturnType<Meter["check"]>>, { ok: false }>["reason"];

const API_ERRORS: Record<CheckFailure, [text: string, fix: string]> = {
  bad_key: ["The API key was refused", `Make a key ${BILLING}, and set ANTHROPIC_API_KEY to the whole of it.`],
  no_such_model: ["The API has no such model for this key", "Set model in floorwalker.yaml to a current one."],
  no_credit: ["The account has no credit", `Add credit ${BILLING}.`],
  spend_limit: ["The account has reached its own spend limit", `Raise the limit ${BILLING}.`],
  rate_limited: [
    "The API is limiting this key's rate",
    "Try again in a minute. If it lasts, see what else uses the key.",
  ],
  bad_request: ["The API refused the request", "Check model in floorwalker.yaml, and unset any ANTHROPIC_BASE_URL."],
  api_down: ["The API could not be reached", "Check this machine's way out to it, and any ANTHROPIC_BASE_URL."],
};

type ClaudeDeps = MeterDeps & { isPaused(): boolean };

export async function checkClaude(deps: ClaudeDeps, environment: Environment): Promise<CheckResult[]> {
  const { model } = deps.config();
  const meter = openMeter(deps, environment, TIMEOUT_MS);
  if (!meter) {
    const fix = "For Claude's answers, set ANTHROPIC_API_KEY in the environment or the folder's .env.";
    return [warning("There is no API key, so code answers every question.", fix)];
  }
  const result = await meter.check();
  if (result.ok) return [ok(`The key works, and ${model} is available to it.`), ...(await findObstacles(deps))];
  const [text, fix] = API_ERRORS[result.reason];
  return [fault(`${text}, so code answers in place of ${model}. The cause: ${result.cause}`, fix)];
}

async function findObstacles(deps: ClaudeDeps): Promise<CheckResult[]> {
  const caps = capsMicros(deps.config().caps);
  const today = dayOf(deps.now(), deps.config().store.timezone);
  const { dayMicros, monthMicros } = await readSpend(deps.state.db, today, deps.now());
  const spent = { day: dayMicros, month: monthMicros, visitor: 0 };
  // The free call passes with an empty balance. Only a shopper's turn shows that.
  const refusals = await deps.state.db
    .selectFrom("turns")
    .select("fallback")
    .distinct()
    .where("day", "=", today)
    .where("fallback", "in", ["no_credit", "spend_limit"])
    .execute();
  return [
    ...refusals.map(({ fallback }) => {
      const [text, fix] = API_ERRORS[fallback as CheckFailure];
      return warning(`${text}, the API said earlier today.`, fix);
    }),
    ...(deps.isPaused() ? [warning("Claude is paused, so code answers.", "Resume it in the console.")] : []),
    ...(["day", "month", "visitor"] as const)
      .filter((cap) => spent[cap] >= caps[cap] * NEARLY_SPENT_SHARE)
      .map((cap) => {
        const state = caps[cap] === 0 ? "is 0" : "is all but spent";
        return warning(`caps.${cap} ${state}, so code answers.`, `Raise caps.${cap} in floorwalker.yaml.`);
      }),
  ];
}
