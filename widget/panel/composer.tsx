import { type KeyboardEvent, type ReactElement, type SyntheticEvent, useState } from "react";
import { askForPerson, sendMessage } from "./chat/chat.ts";
import { findByReference } from "./chat/held-threads.ts";
import { chat } from "./chat/state.ts";
import { sendToThread, threads } from "./chat/threads.ts";
import { isOverLimit } from "./chat/turns.ts";
import { isComposing } from "./frame/shield.ts";
import { messageField } from "./frame/use-dialog.ts";
import { Fault } from "./parts/elements.tsx";
import { useStore } from "./store.ts";
import { words } from "./words.ts";

/** It writes to whoever is on screen: the store in a thread, or else the assistant. */
export function Composer(): ReactElement {
  const draft = useStore(chat, "draft");
  const message = draft.trim();
  const isTooLong = isOverLimit(message);
  const held = useStore(threads, "held");
  const shown = useStore(threads, "shown");
  const [isSending, setIsSending] = useState(false);
  const [failedFor, setFailedFor] = useState<string>();
  const canWrite = !shown || findByReference(held, shown)?.isClosed === false;
  const fault = isTooLong ? "message_too_long" : shown && failedFor === shown && "case_failed";
  const prompt = held.length > 0 ? "ask_assistant" : "placeholder";

  /** The words stay in the field until the store has them. */
  async function sendToStore(reference: string): Promise<void> {
    setIsSending(true);
    setFailedFor(undefined);
    const wasSent = await sendToThread(reference, message);
    setIsSending(false);
    const typed = chat.get().draft;
    if (!wasSent) setFailedFor(reference);
    else if (typed.startsWith(draft)) chat.set({ draft: typed.slice(draft.length).trimStart() });
  }

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (!message || isTooLong || isSending || !canWrite) return;
    if (shown) {
      sendToStore(shown);
      return;
    }
    sendMessage(message);
    chat.set({ draft: "" });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event.nativeEvent)) send(event);
  }

  return (
    <div className={shown ? "foot to-store" : "foot"}>
      {fault && <Fault id="unsent" code={fault} />}
      <form className="composer" onSubmit={send}>
        <textarea
          ref={messageField}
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
      {!shown && (
        <button type="button" className="link" onClick={askForPersonOnce}>
          {words.say("asked_person")}
        </button>
      )}
    </div>
  );
}

/** A second press is answered by what the first one showed. */
function askForPersonOnce(): void {
  const { turns, writingIn } = chat.get();
  const latest = turns.at(-1);
  const isShowing = latest && latest.key === writingIn && (latest.state === "waiting" || latest.state === "answered");
  if (!isShowing) askForPerson();
}
