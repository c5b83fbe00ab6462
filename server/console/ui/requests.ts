// Reading what a form or an address sent, and sending a form back when that is refused.

import type { Context, MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { printable } from "../../../tools/text/cut.ts";
import { InputError } from "../../errors.ts";
import type { ConsoleContext, ConsoleEnv, Fields, Handler, Refusal } from "./context.ts";

const UNREADABLE = "That form could not be read.";
const shownFields = z.record(z.string(), z.string());

export const readFields: MiddlewareHandler<ConsoleEnv> = async (c, next) => {
  const body = await c.req.parseBody().catch(() => {
    throw new HTTPException(400, { message: `${UNREADABLE} Nothing was changed.` });
  });
  const tidy = (value: unknown): string | undefined =>
    (typeof value === "string" && printable(value.replace(/\r\n?/g, "\n"))) || undefined;
  c.set("fields", Object.fromEntries(Object.entries(body).map(([name, value]) => [name, tidy(value)])));
  await next();
};

/** As typed. Other fields are trimmed and tidied, which would make two passwords one. */
export async function readPasswords(c: Context): Promise<Fields> {
  const body = await c.req.parseBody();
  const asTyped = (name: string): string | undefined => (typeof body[name] === "string" ? body[name] : undefined);
  return { password: asTyped("password"), repeated: asTyped("repeated"), current: asTyped("current") };
}

export function readParam(c: Context, name: string): string {
  return printable(c.req.param(name) ?? c.req.query(name) ?? "");
}

export function readDayParam(c: Context, name: string): string | undefined {
  return z.iso.date().startsWith("2").safeParse(c.req.query(name)).data;
}

class FieldsError extends InputError {
  readonly faults: Refusal["faults"];

  constructor(message: string, faults: Refusal["faults"]) {
    super("bad_field", message);
    this.faults = faults;
  }
}

/** One refusal names every wrong field by its label. `otherwise` is for a fault that belongs to none of them. */
export function parseForm<Form>(
  schema: z.ZodType<Form>,
  labels: Record<string, string>,
  given: object,
  otherwise = UNREADABLE,
): Form {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const faults = Object.keys(labels).flatMap((name) => {
    const issue = error.issues.find(({ path }) => `${path.join(".")}.`.startsWith(`${name}.`));
    return issue ? { name, issue: describeIssue(issue) } : [];
  });
  throw new FieldsError(faults.map(({ name, issue }) => `${labels[name]}: ${issue}.`).join(" ") || otherwise, faults);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type" && issue.expected === "string") return "fill this in";
  if (issue.code !== "too_big") return issue.message;
  return `keep it to ${issue.maximum.toLocaleString("en")}${issue.origin === "string" ? " characters" : " or less"}`;
}

/** When `save` throws an InputError, `show` draws the form's page again, with the reason and then `outcome`. */
export function handleForm(save: Handler, show: Handler, outcome = ""): Handler {
  return async (c) => {
    try {
      return await save(c);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const faults = error instanceof FieldsError ? error.faults : [];
      c.set("refusal", { problem: `${error.message} ${outcome}`.trim(), faults });
      return show(c);
    }
  };
}

export function handleEdit(save: Handler, show: Handler): Handler {
  return handleForm(save, show, "Nothing was saved.");
}

export interface Edit {
  /** Only the fields that differ from what the form showed. One that was cleared is undefined. */
  changed: Fields;
  /** What is saved now, with the changes over it. */
  merged: Fields;
  /** The fields that were not changed here, but have been changed elsewhere since the form was drawn. */
  stale: string[];
}

/**
 * An EditForm says what it showed, so that only what the founder changed is saved. Otherwise a tab that was left open
 * would undo whatever had been saved since. `saved` has a key for each field that may be changed, and none for a secret.
 */
export function readEdit({ var: { fields } }: ConsoleContext, saved: Fields): Edit {
  const shown = parseShown(fields.shown) ?? saved;
  const names = Object.keys(saved);
  const changedNames = names.filter((name) => name in fields && fields[name] !== shown[name]);
  const changed = Object.fromEntries(changedNames.map((name) => [name, fields[name]]));
  const stale = names.filter((name) => !(name in changed) && shown[name] !== saved[name]);
  return { changed, merged: { ...saved, ...changed }, stale };
}

function parseShown(json = ""): Fields | undefined {
  try {
    return shownFields.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** A secret that is typed is meant for the address that the form showed, and must go to no other. */
export function refuseIfStale({ stale }: Edit, addressFields: string[]): void {
  if (!stale.some((name) => addressFields.includes(name))) return;
  throw new InputError("stale_form", "These settings were changed elsewhere after this page was opened. Reload it.");
}
