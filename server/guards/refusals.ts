// Counts how often each guard refuses something, for the digest.

import { sql } from "kysely";
import type { Logger } from "pino";
import type { Config } from "../config/schema.ts";
import type { State } from "../db/state.ts";
import { errorMessage } from "../errors.ts";
import { storeToday } from "../time.ts";

export type Guard =
  | "origin"
  | "size"
  | "rate"
  | "proof"
  | "lockout"
  | "identity"
  | "verb"
  | "step_limit"
  | "cap"
  /** No longer counted, but earlier days have it. */
  | "prose"
  | "case_rate"
  | "refund"
  | "sign_in";

export interface RefusalDeps {
  state: State;
  config(): Config;
  now(): number;
  log: Logger;
}

/** Never throws: the refusal stands whether or not it could be counted. */
export async function countRefusal(deps: RefusalDeps, guard: Guard): Promise<void> {
  const { state, log } = deps;
  try {
    await state.db
      .insertInto("refusals")
      .values({ day: storeToday(deps), guard, count: 1 })
      .onConflict((conflict) => conflict.columns(["day", "guard"]).doUpdateSet({ count: sql`refusals.count + 1` }))
      .execute();
  } catch (error) {
    log.warn({ guard, cause: errorMessage(error) }, "A refusal could not be counted");
  }
}
