// Small elements that several parts share: icons, buttons, links, fields, scrolling tables and chips.

import type { InputHTMLAttributes, MouseEvent, ReactElement, ReactNode } from "react";
import { sendMessage } from "../chat/chat.ts";
import type { CaseFailure } from "../chat/exchange.ts";
import type { Action } from "../chat/turns.ts";
import { isSheet, keepFocus } from "../frame/use-dialog.ts";
import { closePanel } from "../frame/view.ts";
import { words } from "../words.ts";

const ICON_PATHS = {
  close: "M5 5l10 10M15 5L5 15",
  restart: "M4.3 8a6 6 0 1 1 .2 4.4M4 3.8V8h4.2",
  thumb: "M6.5 9v7.5h-3V9zM6.5 9l3-5.5c1.3 0 2 .9 1.8 2.1L11 8h4c1 0 1.7.9 1.5 1.8l-1.2 5.4c-.2.8-.8 1.3-1.6 1.3H6.5",
  picture: "M3.5 4.5h13v11h-13zM3.5 13l4-4 4 4 2-2 3 3",
};

/** Always beside a word, or inside a control that has a label. */
export function Icon({ name }: { name: keyof typeof ICON_PATHS }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: keyof typeof ICON_PATHS;
  label: string;
  isPressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, isPressed, onClick }: IconButtonProps): ReactElement {
  return (
    <button type="button" className="bare" aria-label={label} title={label} aria-pressed={isPressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

/** A button that goes once it is pressed, and so hands the focus on. */
export function OneTimeButton({ label, onPress }: { label: string; onPress(): void }): ReactElement {
  function press(): void {
    onPress();
    keepFocus();
  }
  return (
    <button type="button" onClick={press}>
      {label}
    </button>
  );
}

/** Sends what the shopper pressed in the transcript, and moves the focus off the control that it leaves behind. */
export function sendPressed(message: string, action: Action): void {
  sendMessage(message, action);
  keepFocus();
}

interface LinkProps {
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
export function WebLink({ href, className, onFollow, children }: LinkProps): ReactElement {
  if (!isWebAddress(href)) return <span>{children}</span>;
  const staysOnSite = getHostname(href) === getHostname(location.href);
  const newTab = { target: "_blank", rel: "noreferrer", "aria-description": words.say("new_tab") };

  function follow({ ctrlKey, metaKey, shiftKey }: MouseEvent): void {
    onFollow?.();
    // A sheet would cover the page that the shopper has just chosen to see.
    if (staysOnSite && !ctrlKey && !metaKey && !shiftKey && isSheet()) closePanel();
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

export function Fault({ id, code }: { id?: string; code: CaseFailure | "message_too_long" }): ReactElement {
  return (
    <p id={id} className="fault" role="alert">
      {words.say(code)}
    </p>
  );
}

/** The text with each of these phrases wrapped, wherever it occurs. */
export function highlight(text: string, phrases: string[], wrap: (phrase: string) => ReactNode): ReactNode {
  const phrase = phrases.find((one) => one && text.includes(one));
  if (!phrase) return text;
  const start = text.indexOf(phrase);
  return (
    <>
      {highlight(text.slice(0, start), phrases, wrap)}
      {wrap(phrase)}
      {highlight(text.slice(start + phrase.length), phrases, wrap)}
    </>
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

export function toQuestionChips(questions: string[]): Chip[] {
  const texts = new Set(questions.map((question) => question.trim()).filter(Boolean));
  return [...texts].map((text) => ({ text, act: { click: { type: "chip", text } } }));
}

/** A reply to the assistant's question is sent as a message, so that the planner that asked hears it. */
export function toReplyChips(replies: string[]): Chip[] {
  return replies.map((message) => ({ text: message, act: { message } }));
}

export function Chips({ chips }: { chips: Chip[] }): ReactElement | null {
  if (chips.length === 0) return null;
  return (
    <div className="chips">
      {chips.map(({ text, act }, position) => (
        // Two sections may have one heading, and chips hold no state.
        <button key={position} type="button" dir="auto" onClick={() => sendPressed(text, act)}>
          {text}
        </button>
      ))}
    </div>
  );
}
