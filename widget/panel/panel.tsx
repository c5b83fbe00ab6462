import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { startOver } from "./chat/chat.ts";
import { isLive } from "./chat/held-threads.ts";
import { chat } from "./chat/state.ts";
import { threads } from "./chat/threads.ts";
import { Composer } from "./composer.tsx";
import { isComposing } from "./frame/shield.ts";
import { keepFocus, useDialog } from "./frame/use-dialog.ts";
import { closePanel, useWordsUpdates, view } from "./frame/view.ts";
import { isDarkTheme, mount } from "./host-page.ts";
import { IconButton } from "./parts/elements.tsx";
import { useStore } from "./store.ts";
import { Tabs, ThreadView, useReplyBadge } from "./thread.tsx";
import { Transcript } from "./transcript.tsx";
import { words } from "./words.ts";

export function Panel(): ReactElement {
  const dialog = useDialog();
  const isOpen = useStore(view, "isOpen");
  const shown = useStore(threads, "shown");
  useWordsUpdates();
  useReplyBadge();

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
    // Otherwise the same key would go on to close a dialog of the page's.
    event.preventDefault();
    closePanel();
  }

  const side = mount.settings.position === "left" ? "left" : "right";
  const theme = isOpen && isDarkTheme() ? "dark" : "light";
  return (
    <dialog
      ref={dialog}
      className={`panel ${side} ${theme}`}
      lang={words.language}
      dir={words.direction}
      tabIndex={-1}
      aria-labelledby="title"
      aria-describedby="disclosure"
      onKeyDown={closeOnEscape}
      onClose={({ currentTarget }) => currentTarget.open || closePanel()}
    >
      <Heading />
      <Tabs />
      {shown ? <ThreadView key={shown} reference={shown} /> : <Transcript />}
      <Composer />
    </dialog>
  );
}

function Heading(): ReactElement {
  const held = useStore(threads, "held");
  const shown = useStore(threads, "shown");
  const hasTurns = useStore(chat, "turns").length > 0;
  const hasConversation = useStore(chat, "conversation") !== null;
  const hasCase = useStore(chat, "caseReference") !== undefined || held.some(isLive);
  const [isAsking, setIsAsking] = useState(false);

  function confirmStartOver(): void {
    startOver();
    stopAsking();
  }

  function stopAsking(): void {
    setIsAsking(false);
    keepFocus();
  }

  return (
    <>
      <div className="heading">
        <div>
          <h2 id="title">
            <bdi>{words.storeName ?? words.say(shown ? "to_store" : "title")}</bdi>
          </h2>
          <p id="disclosure" className="quiet">
            {words.say(shown ? "thread_disclosure" : "disclosure")}
          </p>
        </div>
        {(hasTurns || hasConversation || held.length > 0) && !(isAsking && hasCase) && (
          <IconButton
            icon="restart"
            label={words.say("start_over")}
            onClick={hasCase ? () => setIsAsking(true) : confirmStartOver}
          />
        )}
        <IconButton icon="close" label={words.say("close")} onClick={closePanel} />
      </div>
      {isAsking && hasCase && <StartOverQuestion onYes={confirmStartOver} onNo={stopAsking} />}
    </>
  );
}

function StartOverQuestion({ onYes, onNo }: { onYes(): void; onNo(): void }): ReactElement {
  const keep = useRef<HTMLButtonElement>(null);
  useEffect(() => keep.current?.focus(), []);
  return (
    <div className="confirm" role="alertdialog" aria-labelledby="start-over-warning">
      <p id="start-over-warning">{words.say("start_over_warning")}</p>
      <button ref={keep} type="button" className="primary" onClick={onNo}>
        {words.say("keep_case")}
      </button>
      <button type="button" onClick={onYes}>
        {words.say("start_over")}
      </button>
    </div>
  );
}
