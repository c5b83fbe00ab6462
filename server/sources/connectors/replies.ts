// Reads a platform's JSON, and tells its refusals apart by their codes.

import type { z } from "zod";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import { causeOf } from "../json/faults.ts";
import type { Reply } from "../request.ts";

/** Undefined when it is not JSON, as when a firewall answers with a page of its own. */
export function jsonOf({ bytes }: Reply): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

export function parseReply<Data>(schema: z.ZodType<Data>, json: unknown, platform: string): Data {
  const { data, error } = schema.safeParse(json);
  if (error) throw new InputError("odd_reply", `${platform}'s reply was not as expected (${causeOf(error)}).`);
  return data;
}

export function isFault(error: unknown, ...codes: string[]): error is InputError {
  return error instanceof InputError && codes.includes(error.code);
}

/** For `catch`: a fault with this code gives null, and any other is thrown on. */
export function nullOn(code: string): (error: unknown) => null {
  return (error) => {
    if (isFault(error, code)) return null;
    throw error;
  };
}
