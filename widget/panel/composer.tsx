import { type KeyboardEvent, type ReactElement, type RefObject, type SyntheticEvent, useState } from "react";
import type { Chat } from "./chat.ts";
import { WORDS } from "./wording.ts";

const MAX_LENGTH = 2000;
/** Safari ends a composition before the Enter that confirms it, and this key code is the only sign. */
const COMPOSING_KEY_CODE = 229;

export function Composer({ chat, field }: { chat: Chat; field: RefObject<HTMLTextAreaElement | null> }): ReactElement {
  const [draft, setDraft] = useState("");

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    const message = draft.trim();
    if (!message) return;
    chat.send(message, { message });
    setDraft("");
  }

  function sendOnEnter(event: KeyboardEvent): void {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    if (event.key === "Enter" && !event.shiftKey && !isComposing) send(event);
  }

  return (
    <footer>
      <form className="composer" onSubmit={send}>
        <textarea
          ref={field}
          rows={1}
          maxLength={MAX_LENGTH}
          aria-label={WORDS.message}
          placeholder={WORDS.placeholder}
          enterKeyHint="send"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        <button type="submit" className="primary">
          {WORDS.send}
        </button>
      </form>
      <button type="button" className="link" onClick={() => chat.send(WORDS.person, { click: { type: "person" } })}>
        {WORDS.person}
      </button>
    </footer>
  );
}
