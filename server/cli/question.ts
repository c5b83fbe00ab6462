import { type AskRequest, askRequest } from "../ask/request.ts";
import { InputError } from "../input-error.ts";

/** A question from the command line is held to the limits of a shopper's. */
export function parseQuestion(message: string): AskRequest {
  const { data, error } = askRequest.safeParse({ message });
  if (error) throw new InputError("bad_question", `The question ${error.issues[0]?.message}.`);
  return data;
}
