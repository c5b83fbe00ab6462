import { type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { isOverLimit } from "../chat/turns.ts";
import { useChat, usePanel } from "../context.ts";
import { Field } from "./elements.tsx";

/** `draft` is what the message says until the shopper changes it. */
export function CaseForm({ draft }: { draft: string }): ReactElement {
  const { chat, words, keepFocus } = usePanel();
  const knownEmail = useChat("email");
  const email = useChat("caseEmail") ?? knownEmail ?? "";
  const message = useChat("caseMessage") ?? draft;
  const [isSending, setIsSending] = useState(false);
  const [failure, setFailure] = useState<"case_refused" | "case_failed">();
  const form = useRef<HTMLFormElement>(null);
  const isTooLong = isOverLimit(message);
  const fault = isTooLong ? "message_too_long" : failure;

  // The shopper pressed a button to get here. One who has since gone on to type is left to it.
  useEffect(() => {
    if (!chat.get().draft && form.current?.closest("dialog")?.matches(":focus-within")) form.current.focus();
  }, [chat]);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (isSending || isTooLong || !message.trim()) return;
    setIsSending(true);
    setFailure(undefined);
    const refusal = await chat.writeToStore(email.trim(), message.trim());
    setIsSending(false);
    if (refusal === null) keepFocus();
    else setFailure(refusal === 400 ? "case_refused" : "case_failed");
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
      {fault ? (
        <p key="fault" className="fault" role="alert">
          {words.say(fault)}
        </p>
      ) : (
        <p className="quiet">{words.say("case_note")}</p>
      )}
      <button type="submit" className="primary" aria-disabled={isSending}>
        {words.say("case_send")}
      </button>
    </form>
  );
}

export function EmailField(props: { value: string; onValue(value: string): void }): ReactElement {
  return (
    <Field label={usePanel().words.say("case_email")} type="email" maxLength={320} autoComplete="email" {...props} />
  );
}
