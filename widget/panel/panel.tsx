import { type KeyboardEvent, type ReactElement, useCallback, useMemo, useRef, useSyncExternalStore } from "react";
import type { WidgetOptions } from "../mount.ts";
import type { Chat } from "./chat/chat.ts";
import { Composer } from "./composer.tsx";
import { Context, type PanelContext, useChat, usePanel } from "./context.ts";
import type { Emit } from "./events.ts";
import { isComposing } from "./frame/shield.ts";
import { isSheet, useDialog } from "./frame/use-dialog.ts";
import type { View } from "./frame/view.ts";
import { useUpdates } from "./frame/view.ts";
import { isDarkTheme } from "./host-page.ts";
import { IconButton } from "./icon.tsx";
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
        <Transcript view={state} />
        <Composer field={field} />
      </Context>
    </dialog>
  );
}

function Heading({ onClose }: { onClose(): void }): ReactElement {
  const { chat, words, keepFocus } = usePanel();
  const hasTurns = useChat("turns").length > 0;

  function startOver(): void {
    chat.startOver();
    keepFocus();
  }

  return (
    <div className="heading">
      <div>
        <h2 id="title">
          <bdi>{words.storeName ?? words.say("title")}</bdi>
        </h2>
        <p id="disclosure" className="quiet">
          {words.say("disclosure")}
        </p>
      </div>
      {hasTurns && <IconButton icon="restart" label={words.say("start_over")} onClick={startOver} />}
      <IconButton icon="close" label={words.say("close")} onClick={onClose} />
    </div>
  );
}
