import { type KeyboardEvent, type ReactElement, useLayoutEffect, useRef, useSyncExternalStore } from "react";
import type { WidgetSettings } from "../../server/http/widget-settings.ts";
import type { Chat } from "./chat.ts";
import { Composer } from "./composer.tsx";
import { Transcript } from "./transcript.tsx";
import { WORDS } from "./wording.ts";

interface Props {
  chat: Chat;
  settings: WidgetSettings;
  launcher: HTMLButtonElement;
}

/** The width up to which panel.css makes the panel a full-height sheet. */
const PHONE = "(max-width: 600px)";

export function Panel({ chat, settings, launcher }: Props): ReactElement {
  const { isOpen, takesFocus, turns } = useSyncExternalStore(chat.subscribe, chat.state);
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    if (!isOpen || !element) return;
    // A sheet hides the page, so it keeps the focus. Beside the page, it leaves the page usable.
    if (matchMedia(PHONE).matches) element.showModal();
    else element.open = true;
    if (takesFocus) field.current?.focus();
    launcher.hidden = true;
    return () => {
      const hadFocus = element.matches(":focus-within");
      element.close();
      launcher.hidden = false;
      if (hadFocus) launcher.focus();
    };
  }, [isOpen, takesFocus, launcher]);

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key === "Escape" && !event.nativeEvent.isComposing) chat.close();
  }

  return (
    <dialog
      ref={dialog}
      className={`panel ${settings.position}`}
      lang="en"
      dir="ltr"
      aria-labelledby="title"
      onKeyDown={closeOnEscape}
      onCancel={chat.close}
    >
      <header>
        <div>
          <h2 id="title">{settings.storeName ?? WORDS.title}</h2>
          <p className="quiet">{WORDS.disclosure}</p>
        </div>
        <button type="button" className="close" aria-label={WORDS.close} onClick={chat.close}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M3 3l10 10M13 3L3 13" />
          </svg>
        </button>
      </header>
      <Transcript
        chat={chat}
        turns={turns}
        settings={settings}
        isOpen={isOpen}
        onAct={() => keepFocus(field.current)}
      />
      <Composer chat={chat} field={field} />
    </dialog>
  );
}

/** The control that was pressed is about to go. On a touch screen, focusing the field would raise the keyboard. */
function keepFocus(field: HTMLTextAreaElement | null): void {
  if (matchMedia("(pointer: fine)").matches) field?.focus();
}
