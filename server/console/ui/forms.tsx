// The console's forms: drawing their fields, and reading what they send.

import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { type ComponentProps, createContext, type ReactElement, type ReactNode, use } from "react";
import { z } from "zod";
import { printable } from "../../../tools/text/cut.ts";
import { ASSETS } from "./assets.ts";
import { CONSOLE, SAMPLE, useViewer } from "./context.ts";

export interface FormProps extends ComponentProps<"form"> {
  /** A path within the console. */
  action: string;
  /** Values that go with the form unseen. */
  fields?: Record<string, string | number>;
  /** It works over the sample history too, where every other form is only a picture. */
  isAlwaysOpen?: boolean;
  /** The words of the button that ends the form. */
  submit?: string;
  /** How that button looks when it is not the page's main one. */
  look?: "second" | "plain";
  /** Says what is going on between the press of the button and the next page. */
  busy?: string;
}

export function Form({ action, fields, isAlwaysOpen, submit, look, busy, children, ...form }: FormProps): ReactElement {
  const { base, formToken } = useViewer();
  const content = (
    <>
      {children}
      {submit && (
        <button type="submit" className={look}>
          {submit}
        </button>
      )}
      {busy && <small role="status" data-waiting={busy} />}
    </>
  );
  return (
    <form method="post" action={CONSOLE + action} {...form}>
      {Object.entries({ csrf: formToken, ...fields }).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {base === SAMPLE && !isAlwaysOpen ? <fieldset disabled>{content}</fieldset> : content}
    </form>
  );
}

export interface LabelledProps {
  name: string;
  label: string;
  hint?: string;
  /** Needed only where a page has two fields of one name. */
  id?: string;
}

export interface FieldFault {
  name: string;
  label: string;
  issue: string;
}

/** What is wrong with the fields of a form that was sent back. */
export const FieldFaults = createContext<FieldFault[]>([]);

type Control = Pick<ComponentProps<"input">, "id" | "name" | "aria-describedby" | "aria-invalid">;

function labelled(
  { name, label, hint, id = `field-${name}` }: LabelledProps,
  control: (props: Control) => ReactElement,
): ReactElement {
  const fault = use(FieldFaults).find((one) => one.name === name);
  const notes = [hint && `${id}-hint`, fault && `${id}-fault`].filter(Boolean).join(" ");
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {control({ id, name, "aria-describedby": notes || undefined, "aria-invalid": fault && true })}
      {fault && <small id={`${id}-fault`} className="fault">{`${fault.issue}.`}</small>}
    </div>
  );
}

export type FieldProps = LabelledProps & ComponentProps<"input">;

export function Field({ name, label, hint, id, ...input }: FieldProps): ReactElement {
  return labelled({ name, label, hint, id }, (control) => <input {...control} {...input} />);
}

export function TextArea({ name, label, hint, ...area }: LabelledProps & ComponentProps<"textarea">): ReactElement {
  return labelled({ name, label, hint }, (control) => <textarea rows={5} {...control} {...area} />);
}

export function Select({ name, label, hint, ...select }: LabelledProps & ComponentProps<"select">): ReactElement {
  return labelled({ name, label, hint }, (control) => <select {...control} {...select} />);
}

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<"input">): ReactElement {
  return (
    <label className="tick">
      <input type="checkbox" {...input} />
      <span>{label}</span>
    </label>
  );
}

/** For a page with a form that keeps what is typed, or says that it is busy. */
export function SetupScript(): ReactElement {
  return <script type="module" src={ASSETS.setupScript.path} />;
}

/** Why a form was refused. What was typed stays in the form below it. */
export function FormError({ children }: { children: ReactNode }): ReactElement | undefined {
  if (!children) return undefined;
  return (
    <p className="note bad" role="alert">
      {children}
    </p>
  );
}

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
  return `${label}: ${describeIssue(issue)}. Nothing was saved.`;
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type" && issue.expected === "string") return "fill this in";
  if (issue.code !== "too_big") return issue.message;
  return `keep it to ${issue.maximum.toLocaleString("en")}${issue.origin === "string" ? " characters" : " or less"}`;
}

export function readParam(c: Context, name: string): string {
  return printable(c.req.param(name) ?? c.req.query(name) ?? "");
}

export function readDayParam(c: Context, name: string): string | undefined {
  return z.iso.date().startsWith("2").safeParse(c.req.query(name)).data;
}
