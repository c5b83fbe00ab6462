// A form of settings says what it showed, so that only what the founder changed in it is saved. Otherwise a tab that
// was left open would undo whatever had been saved since.

import type { ReactElement } from "react";
import { z } from "zod";
import { InputError } from "../../errors.ts";
import type { ConsoleContext } from "./context.ts";
import {
  describeIssue,
  Field,
  type FieldProps,
  type Fields,
  Form,
  FormError,
  type FormProps,
  readFields,
} from "./forms.tsx";

export const SET_IN_FILE = "floorwalker.yaml sets this, and the file wins.";

const shownFields = z.record(z.string(), z.string());

export interface FormState {
  /** What was saved when the form was first drawn. */
  shown: Fields;
  /** Only the fields that differ from that. One that was cleared is undefined. */
  changed: Fields;
  problem?: string;
}

export interface Edit extends FormState {
  /** What is saved now, with the changes over it. */
  merged: Fields;
  /** The fields that were not changed here, but have been changed elsewhere since the form was drawn. */
  stale: string[];
}

export function describeVariable(name: string): string {
  return `${name} is set in the server's environment, and that wins.`;
}

export function untouched(shown: Fields): FormState {
  return { shown, changed: {} };
}

export function formValues({ shown, changed }: FormState): Fields {
  return { ...shown, ...changed };
}

/** `current` has a key for each field that may be changed. A secret is never among them. */
export async function readEdit(c: ConsoleContext, current: Fields): Promise<Edit> {
  const [fields, body] = [await readFields(c), await c.req.parseBody()];
  const shown = parseShown(body.shown) ?? current;
  const names = Object.keys(current);
  const changedNames = names.filter((name) => name in body && fields[name] !== shown[name]);
  const changed = Object.fromEntries(changedNames.map((name) => [name, fields[name]]));
  const stale = names.filter((name) => !(name in changed) && shown[name] !== current[name]);
  return { shown, changed, merged: { ...current, ...changed }, stale };
}

function parseShown(json: unknown): Fields | undefined {
  try {
    return shownFields.parse(JSON.parse(String(json)));
  } catch {
    return undefined;
  }
}

/** A secret that is typed is meant for the address that the form showed, and must go to no other. */
export function refuseIfStale({ stale }: Edit, addressFields: string[]): void {
  if (!stale.some((name) => addressFields.includes(name))) return;
  throw new InputError("stale_form", "These settings were changed elsewhere after this page was opened. Reload it.");
}

/** Parses one field, or throws an error that names it by its label. */
export function parseField<Value>(label: string, schema: z.ZodType<Value>, typed: string | undefined): Value {
  const { data, error } = schema.safeParse(typed);
  if (error) throw new InputError("bad_field", `${label}: ${describeIssue(error.issues[0] as z.core.$ZodIssue)}.`);
  return data;
}

/** A GET draws the form and a POST saves it. If what was typed is refused, it is drawn again with that and the reason. */
export async function handleEditForm(
  c: ConsoleContext,
  current: Fields,
  show: (c: ConsoleContext, form: FormState) => Response | Promise<Response>,
  save: (c: ConsoleContext, edit: Edit) => Promise<Response>,
): Promise<Response> {
  if (c.req.method !== "POST") return show(c, untouched(current));
  const edit = await readEdit(c, current);
  try {
    return await save(c, edit);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return show(c, { ...edit, problem: `${error.message} Nothing was saved.` });
  }
}

export function EditForm({ form, fields, children, ...rest }: FormProps & { form: FormState }): ReactElement {
  return (
    <Form {...rest} fields={{ ...fields, shown: JSON.stringify(form.shown) }} data-keep>
      <FormError>{form.problem}</FormError>
      {children}
    </Form>
  );
}

/** It is never given a value. `new-password` keeps a browser from filling in the console's own password. */
export function SecretField({ isSaved, hint, ...field }: FieldProps & { isSaved: boolean }): ReactElement {
  const note = isSaved ? "Saved, and never shown again. Leave this empty to keep it." : hint;
  return <Field type="password" autoComplete="new-password" maxLength={2000} hint={note} {...field} />;
}
