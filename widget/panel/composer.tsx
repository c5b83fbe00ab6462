import type { KeyboardEvent, ReactElement, RefObject, SyntheticEvent } from "react";
import { isOverLimit } from "./chat/turns.ts";
import { useChat, usePanel } from "./context.ts";
import { isComposing } from "./frame/shield.ts";

export function Composer({ field }: { field: RefObject<HTMLTextAreaElement | null> }): ReactElement {
  const { chat, words } = usePanel();
  const draft = useChat("draft");
  const message = draft.trim();
  const isTooLong = isOverLimit(message);

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (!message || isTooLong) return;
    chat.send(message, { message });
    chat.set({ draft: "" });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event.nativeEvent)) send(event);
  }

  return (
    <div className="foot">
      {isTooLong && (
        <p id="too-long" className="fault" role="alert">
          {words.say("message_too_long")}
        </p>
      )}
      <form className="composer" onSubmit={send}>
        <textarea
          ref={field}
          rows={1}
          dir={draft ? "auto" : undefined}
          aria-label={words.say("message")}
          aria-invalid={isTooLong}
          aria-describedby={isTooLong ? "too-long" : undefined}
          placeholder={words.say("placeholder")}
          enterKeyHint="send"
          value={draft}
          onChange={(event) => chat.set({ draft: event.target.value })}
          onKeyDown={sendOnEnter}
        />
        <button type="submit" className="primary">
          {words.say("send")}
        </button>
      </form>
      <PersonButton />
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
