import { type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { type CaseFailure, writeToStore } from "../chat/exchange.ts";
import { chat } from "../chat/state.ts";
import { isOverLimit } from "../chat/turns.ts";
import { keepFocus } from "../frame/use-dialog.ts";
import { useStore } from "../store.ts";
import { words } from "../words.ts";
import { Fault, Field } from "./elements.tsx";

/** `draft` is what the message says until the shopper changes it. */
export function CaseForm({ draft }: { draft: string }): ReactElement {
  const knownEmail = useStore(chat, "email");
  const email = useStore(chat, "caseEmail") ?? knownEmail ?? "";
  const message = useStore(chat, "caseMessage") ?? draft;
  const [isSending, setIsSending] = useState(false);
  const [failure, setFailure] = useState<CaseFailure>();
  const form = useRef<HTMLFormElement>(null);
  const isTooLong = isOverLimit(message);
  const fault = isTooLong ? "message_too_long" : failure;

  // The shopper pressed a button to get here. One who has since gone on to type is left to it.
  useEffect(() => {
    if (!chat.get().draft && form.current?.closest("dialog")?.matches(":focus-within")) form.current.focus();
  }, []);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (isSending || isTooLong || !message.trim()) return;
    setIsSending(true);
    setFailure(undefined);
    const refusal = await writeToStore(email.trim(), message.trim());
    setIsSending(false);
    setFailure(refusal);
    if (!refusal) keepFocus();
  }

  return (
    <form
      ref={form}
      className="form"
      tabIndex={-1}
      aria-label={words.say("case_start")}
      aria-live="off"
      onSubmit={submit}
    >
      <EmailField value={email} onValue={(caseEmail) => chat.set({ caseEmail })} />
      <label>
        {words.say("case_message")}
        <textarea
          required
          rows={3}
          dir={message ? "auto" : undefined}
          value={message}
          onChange={(event) => chat.set({ caseMessage: event.target.value })}
        />
      </label>
      {fault ? <Fault code={fault} /> : <p className="quiet">{words.say("case_note")}</p>}
      <button type="submit" className="primary" aria-disabled={isSending}>
        {words.say("case_send")}
      </button>
    </form>
  );
}

/** Where replies to the open case go, and a form to correct it. */
export function ReplyAddress({ isMailed }: { isMailed: boolean }): ReactElement {
  const replyTo = useStore(chat, "replyTo");
  const [typed, setTyped] = useState<string>();
  const [failure, setFailure] = useState<CaseFailure>();
  const form = useRef<HTMLFormElement>(null);
  const isEditing = typed !== undefined;
  useEffect(() => form.current?.querySelector("input")?.focus(), [isEditing]);

  async function save(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const refusal = await writeToStore((typed ?? "").trim());
    setFailure(refusal);
    if (refusal) return;
    setTyped(undefined);
    keepFocus();
  }

  if (!isEditing) {
    return (
      <p className="quiet address">
        {isMailed && replyTo && words.say("replies_go_to", { email: replyTo })}{" "}
        <button type="button" className="link" onClick={() => setTyped(replyTo ?? "")}>
          {words.say("change_email")}
        </button>
      </p>
    );
  }
  return (
    <form ref={form} className="form" aria-live="off" onSubmit={save}>
      <EmailField value={typed} onValue={setTyped} />
      {failure && <Fault code={failure} />}
      <button type="submit">{words.say("save")}</button>
    </form>
  );
}

function EmailField(props: { value: string; onValue(value: string): void }): ReactElement {
  return <Field label={words.say("case_email")} type="email" maxLength={320} autoComplete="email" {...props} />;
}
