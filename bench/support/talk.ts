import type { Asker } from "../../server/ask/answer.ts";
import { answer } from "../../server/ask/answer.ts";
import { askRequest } from "../../server/ask/request.ts";
import type { Part } from "../../tools/parts.ts";

/** One turn, with no HTTP in front. It fails unless the mode that the benchmark is about gave the answer. */
export async function ask(asker: Asker, message: string, conversation?: string): Promise<string | undefined> {
  const parts: Part[] = [];
  for await (const part of answer(asker, askRequest.parse({ message, conversation }), "bench")) parts.push(part);
  const mode = parts.find((part) => part.type === "done")?.mode;
  if (mode !== (asker.meter ? "claude" : "direct")) throw new Error(`"${message}" was answered in ${mode} mode`);
  return parts.find((part) => part.type === "conversation")?.id;
}
