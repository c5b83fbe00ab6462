// Which guards said no in one turn, for the founder's digest.

import { offeredTools } from "../../tools/registry.ts";
import type { Guard } from "../guards/refusals.ts";
import { countRefusal } from "../guards/refusals.ts";
import type { Response } from "./respond.ts";
import type { Turn } from "./turn.ts";

export async function countRefusals({ deps, trace }: Turn, { fallback, heldProse }: Response): Promise<void> {
  const { verbs } = deps.config();
  const offered = new Set<string>(offeredTools(verbs).map(({ name }) => name));
  const guards = trace.filter(({ name }) => !offered.has(name)).map((): Guard => "verb");
  if (fallback === "out_of_calls") guards.push("step_limit");
  if (fallback?.endsWith("_cap")) guards.push("cap");
  // At level 1 all prose is a draft, which is no refusal.
  if (heldProse && verbs.tell_shopper > 1) guards.push("prose");
  for (const guard of guards) await countRefusal(deps, guard);
}
