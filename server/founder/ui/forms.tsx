import type { ComponentProps, ReactElement, ReactNode } from "react";
import { CONSOLE, SAMPLE, useViewer } from "./viewer.ts";

interface FormProps extends ComponentProps<"form"> {
  /** A path within the console. */
  action: string;
  /** Values that go with the form unseen. */
  fields?: Record<string, string | number>;
  /** It works over the sample history too, where every other form is only a picture. */
  isAlwaysOpen?: boolean;
}

export function Form({ action, fields, isAlwaysOpen, children, ...form }: FormProps): ReactElement {
  const { base, formToken } = useViewer();
  const isClosed = base === SAMPLE && !isAlwaysOpen;
  return (
    <form method="post" action={CONSOLE + action} {...form}>
      {Object.entries({ csrf: formToken, ...fields }).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {isClosed ? <fieldset disabled>{children}</fieldset> : children}
    </form>
  );
}

interface LabelledProps {
  name: string;
  label: string;
  hint?: string;
  /** Needed only where a page has two fields of one name. */
  id?: string;
}

interface Control {
  id: string;
  name: string;
  "aria-describedby"?: string;
}

function labelled(
  { name, label, hint, id = `field-${name}` }: LabelledProps,
  control: (props: Control) => ReactElement,
): ReactElement {
  const hintId = hint && `${id}-hint`;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {hint && <small id={hintId}>{hint}</small>}
      {control({ id, name, "aria-describedby": hintId })}
    </div>
  );
}

export function Field({ name, label, hint, id, ...input }: LabelledProps & ComponentProps<"input">): ReactElement {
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

/** Why a form was refused. What was typed stays in the form below it. */
export function FormError({ children }: { children: ReactNode }): ReactElement | undefined {
  if (!children) return undefined;
  return (
    <p className="note bad" role="alert">
      {children}
    </p>
  );
}
