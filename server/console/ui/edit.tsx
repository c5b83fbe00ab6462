// A form of settings says what it showed, so that only what the founder changed in it is saved. Otherwise a tab that
// was left open would undo whatever had been saved since.

import type { ReactElement } from "react";
import { z } from "zod";
import { InputError } from "../../errors.ts";
import type { ConsoleContext } from "./context.ts";
import {
  describeIssue,
  Field,
  type FieldFault,
  FieldFaults,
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
  faults?: FieldFault[];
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

export class FieldsError extends InputError {
  readonly faults: FieldFault[];

  constructor(faults: FieldFault[]) {
    super("bad_field", faults.map(({ label, issue }) => `${label}: ${issue}.`).join(" "));
    this.faults = faults;
  }
}

export function parseField<Value>(name: string, label: string, schema: z.ZodType<Value>, typed?: string): Value {
  const { data, error } = schema.safeParse(typed);
  if (error) throw new FieldsError([{ name, label, issue: describeIssue(error.issues[0] as z.core.$ZodIssue) }]);
  return data;
}

/** Goes on past a field that is wrong, so that one reply names them all. */
export function parseAll<Values>(parsers: { [Name in keyof Values]: () => Values[Name] }): Values {
  const values = {} as Values;
  const faults: FieldFault[] = [];
  for (const name in parsers) {
    try {
      values[name] = parsers[name]();
    } catch (error) {
      if (!(error instanceof FieldsError)) throw error;
      faults.push(...error.faults);
    }
  }
  if (faults.length > 0) throw new FieldsError(faults);
  return values;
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
    const faults = error instanceof FieldsError ? error.faults : [];
    return show(c, { ...edit, faults, problem: `${error.message} Nothing was saved.` });
  }
}

export function EditForm({ form, fields, children, ...rest }: FormProps & { form: FormState }): ReactElement {
  return (
    <Form {...rest} fields={{ ...fields, shown: JSON.stringify(form.shown) }} data-keep>
      <FormError>{form.problem}</FormError>
      <FieldFaults value={form.faults ?? []}>{children}</FieldFaults>
    </Form>
  );
}

/** It is never given a value. `new-password` keeps a browser from filling in the console's own password. */
export function SecretField({ isSaved, hint, ...field }: FieldProps & { isSaved: boolean }): ReactElement {
  const note = isSaved ? "Saved, and never shown again. Leave this empty to keep it." : hint;
  return <Field type="password" autoComplete="new-password" maxLength={2000} hint={note} {...field} />;
}
