// How often each guard has said no. A guard that has never refused anything is only a claim.

import { sql } from "kysely";
import { errorMessage } from "../input-error.ts";
import { dayOf } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";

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
  | "prose"
  | "case_rate"
  | "refund"
  | "sign_in";

/** Never throws: the refusal stands whether or not it could be counted. */
export async function countRefusal(shop: Shop, guard: Guard): Promise<void> {
  try {
    await shop.state.db
      .insertInto("refusals")
      .values({ day: dayOf(shop.now(), shop.config.store.timezone), guard, count: 1 })
      .onConflict((conflict) => conflict.columns(["day", "guard"]).doUpdateSet({ count: sql`refusals.count + 1` }))
      .execute();
  } catch (error) {
    shop.log.warn({ guard, cause: errorMessage(error) }, "A refusal could not be counted");
  }
}
