// The verb map. Levels: 0 cannot, 1 proposes and stops, 2 acts when conditions in code hold, 3 acts.
// A verb can be set only to one of its own levels, and no other verb exists at any level.

import { z } from "zod";
import type { Wording } from "../languages/wording.ts";

function verb<const Levels extends number[]>(levels: Levels, initial: Levels[number]) {
  return z.literal(levels, `expected level ${levels.join(" or ")}`).default(initial as never);
}

export const verbLevels = z.strictObject({
  search_catalog: verb([0, 3], 3),
  get_products: verb([0, 3], 3),
  quote_policy: verb([0, 3], 3),
  /** The condition is the proof. */
  lookup_order: verb([0, 2], 2),
  /** 1 keeps the model's marks as a draft, 2 shows them, and 3 shows its own sentence too, unchecked. */
  tell_shopper: verb([0, 1, 2, 3], 2),
  propose_refund: verb([0, 1], 1),
});

export type VerbLevels = z.infer<typeof verbLevels>;

export function groupVerbsByAgent({
  propose_refund,
  ...ask
}: VerbLevels): { name: string; verbs: Partial<VerbLevels> }[] {
  return [
    { name: "ask", verbs: ask },
    { name: "desk", verbs: { propose_refund } },
  ];
}

/** The questions that the panel suggests, unless the merchant has their own: one for each verb that is on. */
export function listUsualChips(verbs: VerbLevels, wording: Wording): string[] {
  const chips = [
    verbs.search_catalog > 0 && wording.chip_products,
    verbs.lookup_order > 0 && wording.chip_order,
    verbs.quote_policy > 0 && wording.chip_returns,
  ];
  return chips.filter((chip) => chip !== false);
}
