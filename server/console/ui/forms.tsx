// The console's forms and their fields.

import { type ComponentProps, createContext, type ReactElement, type ReactNode, use } from "react";
import { CONSOLE, type Fields, type Refusal, RequestContext, SAMPLE, useRequest } from "./context.ts";

interface ButtonProps extends ComponentProps<"button"> {
  text: string;
  /** For one that is not the page's main button. */
  look?: "second" | "plain";
}

export function Button({ text, look, ...button }: ButtonProps): ReactElement {
  return (
    <button type="submit" className={look} {...button}>
      {text}
    </button>
  );
}

interface FormProps extends ComponentProps<"form">, Pick<ButtonProps, "look"> {
  /** A path within the console. */
  action: string;
  /** Values that go with the form unseen. */
  fields?: Fields;
  /** It works over the sample history too, where every other form is only a picture. */
  isAlwaysOpen?: boolean;
  /** The words of the button that ends the form. */
  submit?: string;
  /** Says what is going on between the press of the button and the next page. */
  busy?: string;
}

export function Form({ action, fields, isAlwaysOpen, submit, look, busy, children, ...form }: FormProps): ReactElement {
  const c = use(RequestContext);
  const content = (
    <>
      {children}
      {submit && <Button text={submit} look={look} />}
      {busy && <small role="status" data-waiting={busy} />}
    </>
  );
  return (
    <form method="post" action={CONSOLE + action} {...form}>
      <HiddenFields fields={{ csrf: c?.var.session.formToken, ...fields }} />
      {c?.var.base === SAMPLE && !isAlwaysOpen ? <fieldset disabled>{content}</fieldset> : content}
    </form>
  );
}

function HiddenFields({ fields = {} }: { fields?: Fields }): ReactNode {
  return Object.entries(fields).map(
    ([name, value]) => value !== undefined && <input key={name} type="hidden" name={name} value={value} />,
  );
}

/** What the fields of an EditForm hold, and what is wrong with them. */
export const FormState = createContext<{ values: Fields; faults?: Refusal["faults"] }>({ values: {} });

/**
 * Its fields start with the `saved` values. When it is refused, it is drawn with the reason and with what was typed in
 * those fields. A secret is never among them, and so is never sent back.
 */
export function EditForm({ saved = {}, fields, children, ...form }: FormProps & { saved?: Fields }): ReactElement {
  const c = useRequest();
  const refusal = useRefusal(form.action);
  const shown = (refusal && c.var.fields.shown) ?? JSON.stringify(saved);
  const values = refusal ? { ...saved, ...pickTyped(c.var.fields, saved) } : saved;
  return (
    <Form data-keep {...form} fields={{ shown, ...fields }}>
      <FormError>{refusal?.problem}</FormError>
      <FormState value={{ values, faults: refusal?.faults }}>{children}</FormState>
    </Form>
  );
}

function pickTyped(typed: Fields, saved: Fields): Fields {
  return Object.fromEntries(Object.entries(typed).filter(([name]) => Object.hasOwn(saved, name)));
}

/** Of the form with this action, on a page that may have several. */
export function useRefusal(action: string): Refusal | undefined {
  const c = useRequest();
  return c.req.path === CONSOLE + action.replace(/[?#].*/, "") ? c.var.refusal : undefined;
}

export function FormError({ children }: { children: ReactNode }): ReactElement | undefined {
  if (!children) return undefined;
  return (
    <p className="note bad" role="alert">
      {children}
    </p>
  );
}

interface SearchFormProps extends Omit<FieldProps, "name"> {
  /** The list's other filters, which a search keeps. */
  fields?: Fields;
}

export function SearchForm({ fields, children, ...field }: SearchFormProps): ReactElement {
  return (
    <search>
      <form className="search">
        <Field name="q" type="search" dir="auto" {...field} />
        <Button text="Search" look="second" />
        {children}
        <HiddenFields fields={fields} />
      </form>
    </search>
  );
}

interface LabelProps {
  name: string;
  label: string;
  hint?: string;
  /** Needed only where a page has two fields of one name. */
  id?: string;
}

type Control = Pick<ComponentProps<"input">, "id" | "name" | "defaultValue" | "aria-describedby" | "aria-invalid">;

function withLabel(
  { name, label, hint, id = `field-${name}` }: LabelProps,
  draw: (control: Control) => ReactNode,
): ReactElement {
  const { values, faults } = use(FormState);
  const fault = faults?.find((one) => one.name === name);
  const notes = [hint && `${id}-hint`, fault && `${id}-fault`].filter(Boolean).join(" ") || undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {draw({ id, name, defaultValue: values[name], "aria-describedby": notes, "aria-invalid": fault && true })}
      {fault && <small id={`${id}-fault`} className="fault">{`${fault.issue}.`}</small>}
    </div>
  );
}

type FieldProps = LabelProps & ComponentProps<"input">;
type SelectProps = LabelProps & ComponentProps<"select"> & { options: [value: string, text: string][] };

export function Field({ name, label, hint, id, ...input }: FieldProps): ReactElement {
  return withLabel({ name, label, hint, id }, (control) => <input {...control} {...input} />);
}

/** `new-password` keeps a browser from filling in the console's own password. */
export function SecretField({ isSaved, hint, ...field }: FieldProps & { isSaved?: boolean }): ReactElement {
  const note = isSaved ? "Saved, and never shown again. Leave this empty to keep it." : hint;
  return <Field type="password" autoComplete="new-password" maxLength={2000} hint={note} {...field} />;
}

export function TextArea({ name, label, hint, ...area }: LabelProps & ComponentProps<"textarea">): ReactElement {
  return withLabel({ name, label, hint }, (control) => <textarea rows={5} {...control} {...area} />);
}

export function Select({ name, label, hint, options, ...select }: SelectProps): ReactElement {
  return withLabel({ name, label, hint }, (control) => (
    <select {...control} {...select}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  ));
}

export function Checkbox({ label, hint, ...input }: FieldProps): ReactElement {
  return (
    <label className="tick">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
