// Small elements that several parts share: links, fields, scrolling tables and chips.

import type { InputHTMLAttributes, MouseEvent, ReactElement, ReactNode } from "react";
import type { Action } from "../chat/turns.ts";
import { usePanel } from "../context.ts";

interface Props {
  href: string | null | undefined;
  className?: string;
  onFollow?(): void;
  children: ReactNode;
}

export function isWebAddress(address: string | null | undefined): address is string {
  return /^https?:\/\//i.test(address ?? "");
}

/** Not `new URL`: an old page may have a variable of its own by that name. */
function getHostname(href: string): string {
  return Object.assign(document.createElement("a"), { href }).hostname.replace(/^www\./, "");
}

/** Only an http or https address becomes a link. One that leaves the store's site opens in a new tab. */
export function WebLink({ href, className, onFollow, children }: Props): ReactElement {
  const { words, onLeave } = usePanel();
  if (!isWebAddress(href)) return <span>{children}</span>;
  const staysOnSite = getHostname(href) === getHostname(location.href);
  const newTab = { target: "_blank", rel: "noreferrer", "aria-description": words.say("new_tab") };

  function follow({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    onFollow?.();
    if (staysOnSite && !ctrlKey && !metaKey && !shiftKey) onLeave();
  }

  return (
    <a href={href} className={className} onClick={follow} {...(!staysOnSite && newTab)}>
      {children}
    </a>
  );
}

interface FieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  onValue(value: string): void;
}

/** A required line of a form. Emails and order numbers run left to right in any language. */
export function Field({ label, onValue, ...input }: FieldProps): ReactElement {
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

/** A table that is wider than the panel scrolls by itself. */
export function ScrollArea({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it must scroll by keyboard too.
    <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

export interface Chip {
  text: string;
  act: Action;
}

export function questionChips(questions: string[]): Chip[] {
  const texts = new Set(questions.map((question) => question.trim()).filter(Boolean));
  return [...texts].map((text) => ({ text, act: { click: { type: "chip", text } } }));
}

/** A reply to the assistant's question is sent as a message, so that the planner that asked hears it. */
export function replyChips(replies: string[]): Chip[] {
  return replies.map((message) => ({ text: message, act: { message } }));
}

export function Chips({ chips }: { chips: Chip[] }): ReactElement | null {
  const { send } = usePanel();
  if (chips.length === 0) return null;
  return (
    <div className="chips">
      {chips.map(({ text, act }, position) => (
        // Two sections may have one heading, and chips hold no state.
        <button key={position} type="button" dir="auto" onClick={() => send(text, act)}>
          {text}
        </button>
      ))}
    </div>
  );
}
