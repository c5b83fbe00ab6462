// Schemas for vendors' JSON, which gives a value as text, as a number, as null or not at all.

import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import type { Entry } from "../entries.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { parseDate } from "./table/dates.ts";
import { roundToE4 } from "./table/values.ts";

/** Empty when it is missing, or is not text. */
export const text = z
  .unknown()
  .optional()
  .transform((value) =>
    typeof value === "string" || typeof value === "number" ? stripVTControlCharacters(String(value)).trim() : "",
  );

export const name = text.refine((value) => value !== "", "it is missing");
export const id = name.refine((value) => value.length <= MAX_ID_LENGTH, `it is over ${MAX_ID_LENGTH} characters`);
export const flag = z.boolean().nullish().catch(null);
export const count = text.transform((value) => (value && Number.isFinite(Number(value)) ? Number(value) : null));

export const amountE4 = text.transform((value, context) => {
  if (value === "") return null;
  const parsed = roundToE4(value.replace(/^\./, "0."));
  if (parsed !== null) return parsed;
  context.addIssue(`${JSON.stringify(value.slice(0, 60))} is not an amount such as "12.50"`);
  return z.NEVER;
});

/** A date as it was written. PHP's own dates come as objects, and plugins write seconds since 1970. */
export const timeText = z
  .preprocess((value) => getField(value, "date") ?? value, text)
  .transform((value) => (/^\d{9,10}$/.test(value) ? new Date(Number(value) * 1000).toISOString() : value));

/** An instant, or the date alone when no zone is named. */
export const time = timeText.transform((value, context) => {
  const read = parseDate(value);
  if (read !== undefined) return read;
  context.addIssue(`${JSON.stringify(value.slice(0, 60))} is not a date such as "2026-12-31"`);
  return z.NEVER;
});

/** WordPress's fields that end in _gmt name no zone. */
export const gmtTime = timeText
  .transform((value): unknown => value.replace(/(?<=\d[ T][\d:.]{5,15})$/, "Z"))
  .pipe(time);

/** PHP writes an empty list as {} or false as readily as []. */
export function list<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : []), z.array(item));
}

/** An object that may be missing, in which case all its fields are. */
export function part<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((value) => (isObject(value) ? value : {}), z.object(shape));
}

/** A list of things, such as categories, of which only the names are wanted. */
export const names = list(part({ name: text })).transform((all) => all.map((one) => one.name).filter(Boolean));

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function getField(record: unknown, field: string): unknown {
  return isObject(record) ? record[field] : undefined;
}

export function describeIssue({ issues: [issue] }: z.ZodError): string {
  const message = issue?.message
    .replace(/^Invalid \w+: /, "")
    .replace(/^expected .*, received undefined$/, "it is missing");
  return issue?.path.length ? `${issue.path.join(".")}: ${message}` : `${message}`;
}

export function badRecord(noun: string, record: unknown, idField: string, error: z.ZodError): Entry {
  const id = text.parse(getField(record, idField)) || null;
  return { type: "bad_row", where: id ? `${noun} ${id.slice(0, 60)}` : `one ${noun}`, id, cause: describeIssue(error) };
}
