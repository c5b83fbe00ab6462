// What each handler of an intent has to work with: the tools, and the odds at which to try a second intent.

import type { Answer } from "../../../tools/answer.ts";
import type { ToolName } from "../../../tools/registry.ts";
import { callTool, type Turn } from "../context.ts";

/** When the likeliest intent finds no answer, another with these odds is tried. */
export const POSSIBLE = 0.03;
/** At these, it is answered as well. */
export const LIKELY = 0.25;

export type Found = Partial<Answer>;

/** Where a tool's verb is at level 0, the shopper is told so. */
export async function use(turn: Turn, name: ToolName, input: object): Promise<Found> {
  if (turn.deps.config().verbs[name] === 0) return { lead: "switched_off" };
  return (await callTool(turn, { name, input }, "code")).answer;
}
