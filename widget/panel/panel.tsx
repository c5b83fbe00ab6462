import {
  type KeyboardEvent,
  type ReactElement,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { WidgetOptions } from "../mount.ts";
import type { Chat } from "./chat/chat.ts";
import { isLive, isUnread } from "./chat/held-threads.ts";
import { Composer } from "./composer.tsx";
import { Context, type PanelContext, useChat, usePanel, useThreads } from "./context.ts";
import type { Emit } from "./events.ts";
import { isComposing } from "./frame/shield.ts";
import { isSheet, useDialog } from "./frame/use-dialog.ts";
import type { View } from "./frame/view.ts";
import { useUpdates } from "./frame/view.ts";
import { isDarkTheme } from "./host-page.ts";
import { IconButton } from "./icon.tsx";
import { Tabs, ThreadView, useReplyBadge } from "./thread.tsx";
import { Transcript } from "./transcript.tsx";

interface Props {
  chat: Chat;
  view: View;
  look: WidgetOptions;
  emit: Emit;
  launcher: HTMLButtonElement;
}

export function Panel({ chat, view, look, emit, launcher }: Props): ReactElement {
  const state = useSyncExternalStore(view.subscribe, view.get);
  const { isOpen, words } = state;
  const field = useRef<HTMLTextAreaElement>(null);
  // On a touch screen, focusing the field would raise the keyboard over what there is to read.
  const keepFocus = useCallback(() => {
    const target = matchMedia("(pointer: coarse)").matches ? field.current?.closest("dialog") : field.current;
    target?.focus({ preventScroll: true });
  }, []);
  const takeFocus = state.isForTyping ? () => field.current?.focus({ preventScroll: true }) : keepFocus;
  const dialog = useDialog(state, { launcher, takeFocus });
  useUpdates(isOpen, view, chat);
  const { held, shown } = useSyncExternalStore(chat.threads.subscribe, chat.threads.get);
  useReplyBadge(launcher, held.some(isUnread), state);

  const context = useMemo(
    (): PanelContext => ({
      chat,
      words,
      look,
      emit,
      keepFocus,
      send(message, act) {
        chat.send(message, act);
        keepFocus();
      },
      // A sheet would cover the page that the shopper has just chosen to see.
      onLeave: () => isSheet() && view.close(),
    }),
    [chat, view, words, look, emit, keepFocus],
  );

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
    // Otherwise the same key would go on to close a dialog of the page's.
    event.preventDefault();
    view.close();
  }

  const side = look.position === "left" ? "left" : "right";
  const theme = isOpen && isDarkTheme(look.theme) ? "dark" : "light";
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
      onClose={({ currentTarget }) => currentTarget.open || view.close()}
    >
      <Context value={context}>
        <Heading onClose={view.close} />
        <Tabs />
        {shown ? <ThreadView key={shown} reference={shown} isOpen={isOpen} /> : <Transcript view={state} />}
        <Composer field={field} />
      </Context>
    </dialog>
  );
}

function Heading({ onClose }: { onClose(): void }): ReactElement {
  const { chat, words, keepFocus } = usePanel();
  const { held, shown } = useThreads();
  const hasTurns = useChat("turns").length > 0;
  const hasConversation = useChat("conversation") !== null;
  const hasCase = useChat("caseReference") !== undefined || held.some(isLive);
  const [isAsking, setIsAsking] = useState(false);

  function startOver(): void {
    chat.startOver();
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
            onClick={hasCase ? () => setIsAsking(true) : startOver}
          />
        )}
        <IconButton icon="close" label={words.say("close")} onClick={onClose} />
      </div>
      {isAsking && hasCase && <StartOverQuestion onYes={startOver} onNo={stopAsking} />}
    </>
  );
}

function StartOverQuestion({ onYes, onNo }: { onYes(): void; onNo(): void }): ReactElement {
  const { words } = usePanel();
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
