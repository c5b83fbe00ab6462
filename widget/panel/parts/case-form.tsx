import { type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { useChat, usePanel } from "../context.ts";
import { Field } from "./field.tsx";

const MAX_LENGTH = 2000;

/** `draft` is what the message says until the shopper changes it. */
export function CaseForm({ draft }: { draft: string }): ReactElement {
  const { chat, words, keepFocus } = usePanel();
  const knownEmail = useChat("email");
  const email = useChat("caseEmail") ?? knownEmail ?? "";
  const message = useChat("caseMessage") ?? draft;
  const [state, setState] = useState<"writing" | "sending" | "case_refused" | "case_failed">("writing");
  const form = useRef<HTMLFormElement>(null);
  const isTooLong = [...message].length > MAX_LENGTH;
  const fault = isTooLong ? "message_too_long" : state !== "writing" && state !== "sending" && state;

  // The shopper pressed a button to get here. One who has since gone on to type is left to it.
  useEffect(() => {
    if (!chat.get().draft && form.current?.closest("dialog")?.matches(":focus-within")) form.current.focus();
  }, [chat]);

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (state === "sending" || isTooLong || !message.trim()) return;
    setState("sending");
    const refusal = await chat.openCase(email.trim(), message.trim());
    if (refusal === null) keepFocus();
    else setState(refusal === 400 ? "case_refused" : "case_failed");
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
      <Field
        label={words.say("case_email")}
        type="email"
        maxLength={320}
        autoComplete="email"
        value={email}
        onValue={(caseEmail) => chat.set({ caseEmail })}
      />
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
      <button type="submit" className="primary" aria-disabled={state === "sending"}>
        {words.say("case_send")}
      </button>
    </form>
  );
}
