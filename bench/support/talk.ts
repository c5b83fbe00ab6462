import type { TurnDeps } from "../../server/ask/context.ts";
import { askRequest } from "../../server/ask/request.ts";
import { collectTurn } from "../../server/ask/turn.ts";

/** One turn, with no HTTP in front. It fails unless the mode that the benchmark is about gave the answer. */
export async function ask(deps: TurnDeps, message: string, conversation?: string): Promise<string | undefined> {
  const parts = await collectTurn(deps, askRequest.parse({ message, conversation }), { id: "bench" });
  const mode = parts.find((part) => part.type === "done")?.mode;
  if (mode !== (deps.meter ? "claude" : "direct")) throw new Error(`"${message}" was answered in ${mode} mode`);
  return parts.find((part) => part.type === "conversation")?.id;
}
