// Turns a record that failed its schema into a warning.

import type { z } from "zod";
import type { Entry } from "../entries.ts";
import { fieldOf, text } from "./values.ts";

export function causeOf({ issues: [issue] }: z.ZodError): string {
  const message = issue?.message
    .replace(/^Invalid \w+: /, "")
    .replace(/^expected .*, received undefined$/, "it is missing");
  return issue?.path.length ? `${issue.path.join(".")}: ${message}` : `${message}`;
}

export function badRecord(noun: string, record: unknown, idField: string, error: z.ZodError): Entry {
  const id = text.parse(fieldOf(record, idField)) || null;
  return { type: "bad_row", where: id ? `${noun} ${id.slice(0, 60)}` : `one ${noun}`, id, cause: causeOf(error) };
}
