import { type Asker, answer } from "../../ask/answer.ts";
import { findConversation } from "../../ask/conversations.ts";
import { askRequest } from "../../ask/request.ts";

/** Runs a whole turn with nobody watching it, and gives the conversation that it was stored in. */
export async function askOnce(
  asker: Asker,
  request: { message: string; conversation?: string },
  visitor: string,
): Promise<{ token: string; id: string } | undefined> {
  let token = "";
  for await (const part of answer(asker, askRequest.parse(request), visitor)) {
    if (part.type === "conversation") token = part.id;
  }
  return findConversation(asker.shop, token);
}
