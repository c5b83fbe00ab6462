// What a form or an address sends, made fit to store and to query with.

import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { printable } from "../../../tools/text/cut.ts";

export type Fields = Record<string, string | undefined>;

export async function readFields(c: Context): Promise<Fields> {
  const body = await c.req.parseBody().catch(() => {
    throw new HTTPException(400, { message: "That form could not be read. Nothing was changed." });
  });
  return Object.fromEntries(
    Object.entries(body).flatMap(([name, value]) => {
      const text = typeof value === "string" && printable(value.replace(/\r\n?/g, "\n"));
      // A field that was left empty is one that was not given.
      return text ? [[name, text]] : [];
    }),
  );
}

/** The first fault, as a sentence that names the field by its label. */
export function describeFormError(error: z.ZodError, labels: Record<string, string>): string {
  const issue = error.issues[0] as z.core.$ZodIssue;
  const label = labels[String(issue.path.at(-1))] ?? "The form";
  const tooLong = issue.code === "too_big" && `keep it to ${issue.maximum.toLocaleString("en")} characters`;
  const missing = issue.code === "invalid_type" && "fill this in";
  return `${label}: ${tooLong || missing || issue.message}. Nothing was saved.`;
}

export function readParam(c: Context, name: string): string {
  return printable(c.req.param(name) ?? c.req.query(name) ?? "");
}

export function readDayParam(c: Context, name: string): string | undefined {
  return z.iso.date().startsWith("2").safeParse(c.req.query(name)).data;
}
