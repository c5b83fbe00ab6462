import type { InputHTMLAttributes, ReactElement } from "react";

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  onValue(value: string): void;
}

/** A required line of a form. Emails and order numbers run left to right in any language. */
export function Field({ label, onValue, ...input }: Props): ReactElement {
  return (
    <label>
      {label}
      <input
        required
        dir="ltr"
        pattern=".*\S.*"
        autoCapitalize="none"
        spellCheck={false}
        onChange={(event) => onValue(event.target.value)}
        {...input}
      />
    </label>
  );
}
