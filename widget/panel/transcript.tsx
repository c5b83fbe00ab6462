import { type ReactElement, useLayoutEffect, useRef } from "react";
import type { WidgetSettings } from "../../server/http/widget-settings.ts";
import type { Chat, ChatTurn } from "./chat.ts";
import { OrderForm } from "./parts/order-form.tsx";
import { type Send, TurnView } from "./turn.tsx";
import { WORDS } from "./wording.ts";

interface Props {
  chat: Chat;
  turns: ChatTurn[];
  settings: WidgetSettings;
  isOpen: boolean;
  /** Called when the shopper sends something from inside the transcript. */
  onAct(): void;
}

const SCROLL_MARGIN = 12;

export function Transcript({ chat, turns, settings, isOpen, onAct }: Props): ReactElement {
  const log = useRef<HTMLDivElement>(null);
  const latest = turns.at(-1);
  const formTurn = turnWithOpenForm(turns);
  const form = formTurn?.parts.find((part) => part.type === "order_form");
  const send: Send = (message, act) => {
    chat.send(message, act);
    onAct();
  };

  // An answer is read from its top, so the question is brought to the top of the view, not the answer's end to the bottom.
  useLayoutEffect(() => {
    const turn = log.current?.querySelector<HTMLElement>(".turn:last-of-type");
    if (isOpen && latest && turn) log.current?.scrollTo({ top: turn.offsetTop - SCROLL_MARGIN });
  }, [isOpen, latest]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <div ref={log} className="log" role="log" aria-label={WORDS.transcript} tabIndex={0}>
      <p>{settings.greeting ?? WORDS.greeting}</p>
      {turns.length === 0 && (
        <div className="chips">
          {(settings.chips ?? WORDS.chips).map((text) => (
            <button key={text} type="button" onClick={() => send(text, { click: { type: "chip", text } })}>
              {text}
            </button>
          ))}
        </div>
      )}
      {turns.map((turn) => (
        <TurnView
          key={turn.id}
          turn={turn}
          send={send}
          retry={() => chat.retry(turn)}
          hasOpenForm={turn === formTurn}
        />
      ))}
      {form && <OrderForm key={formTurn?.id} number={form.number} send={send} isBusy={latest?.state === "waiting"} />}
    </div>
  );
}

/** The form stays, with what was typed in it, for as long as its own attempts are all that follow and none succeeds. */
function turnWithOpenForm(turns: ChatTurn[]): ChatTurn | undefined {
  const isOpenAttempt = ({ act, parts }: ChatTurn): boolean =>
    act !== undefined &&
    "order" in act &&
    !parts.some((part) => part.type === "order" || (part.type === "notice" && part.code === "locked"));
  const turn = turns.findLast((earlier) => !isOpenAttempt(earlier));
  return turn?.parts.some((part) => part.type === "order_form") ? turn : undefined;
}
