import { type KeyboardEvent, type ReactElement, type RefObject, type SyntheticEvent, useState } from "react";
import { isOverLimit } from "./chat/turns.ts";
import { useChat, usePanel, useThreads } from "./context.ts";
import { isComposing } from "./frame/shield.ts";

/** It writes to whoever is on screen: the store in a thread, or else the assistant. */
export function Composer({ field }: { field: RefObject<HTMLTextAreaElement | null> }): ReactElement {
  const { chat, words } = usePanel();
  const draft = useChat("draft");
  const message = draft.trim();
  const isTooLong = isOverLimit(message);
  const { held, shown } = useThreads();
  const [isSending, setIsSending] = useState(false);
  const [failedFor, setFailedFor] = useState<string>();
  const canWrite = !shown || held.some(({ reference, isClosed }) => reference === shown && !isClosed);
  const fault = isTooLong ? "message_too_long" : shown && failedFor === shown && "case_failed";
  const prompt = held.length > 0 ? "ask_assistant" : "placeholder";

  /** The words stay in the field until the store has them. */
  async function sendToStore(reference: string): Promise<void> {
    setIsSending(true);
    setFailedFor(undefined);
    const refusal = await chat.threads.send(reference, message);
    setIsSending(false);
    const typed = chat.get().draft;
    if (refusal !== null) setFailedFor(reference);
    else if (typed.startsWith(draft)) chat.set({ draft: typed.slice(draft.length).trimStart() });
  }

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (!message || isTooLong || isSending || !canWrite) return;
    if (shown) {
      sendToStore(shown);
      return;
    }
    chat.send(message, { message });
    chat.set({ draft: "" });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event.nativeEvent)) send(event);
  }

  return (
    <div className={shown ? "foot to-store" : "foot"}>
      {fault && (
        <p id="unsent" className="fault" role="alert">
          {words.say(fault)}
        </p>
      )}
      <form className="composer" onSubmit={send}>
        <textarea
          ref={field}
          rows={1}
          dir={draft ? "auto" : undefined}
          aria-label={words.say(shown ? "thread_message" : "message")}
          aria-invalid={isTooLong}
          aria-describedby={fault ? "unsent" : undefined}
          placeholder={canWrite ? words.say(shown ? "thread_message" : prompt) : undefined}
          readOnly={!canWrite}
          enterKeyHint="send"
          value={draft}
          onChange={(event) => chat.set({ draft: event.target.value })}
          onKeyDown={sendOnEnter}
        />
        <button type="submit" className="primary" aria-disabled={isSending} disabled={!canWrite}>
          {words.say("send")}
        </button>
      </form>
      {!shown && <PersonButton />}
    </div>
  );
}

function PersonButton(): ReactElement {
  const { chat, words } = usePanel();
  const label = words.say("asked_person");

  function askForPerson(): void {
    const { turns, writingIn } = chat.get();
    const latest = turns.at(-1);
    // A second press is answered by what the first one showed.
    const isShowing = latest && latest.key === writingIn && (latest.state === "waiting" || latest.state === "answered");
    if (!isShowing) chat.send(label, { click: { type: "person" } });
  }

  return (
    <button type="button" className="link" onClick={askForPerson}>
      {label}
    </button>
  );
}
