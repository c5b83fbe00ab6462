// Tells an InputError by its code, and words the common ones.

import { errorMessage, InputError } from "../errors.ts";
import { MEGABYTE } from "./limits.ts";

export function hasCode(error: unknown, ...codes: string[]): error is InputError {
  return error instanceof InputError && codes.includes(error.code);
}

/** For `catch`: a fault with this code gives null, and any other is thrown on. */
export function nullOn(code: string): (error: unknown) => null {
  return (error) => {
    if (hasCode(error, code)) return null;
    throw error;
  };
}

export function megabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export function tooLarge(name: string, maxBytes: number): InputError {
  return overLimit(`${name} is over`, megabytes(maxBytes), "Split it into smaller files.");
}

/** A sentence as the end of another. */
export function toClause(error: unknown): string {
  return errorMessage(error).replace(/\.$/, "");
}

/** `subject` reads on with "the limit of …", as in "a.zip unpacks to over". */
export function overLimit(subject: string, limit: string, advice = ""): InputError {
  return new InputError("too_large", `${subject} the limit of ${limit}. ${advice}`.trim());
}
