import { type ReactElement, useRef } from "react";
import type { Card } from "../../tools/parts.ts";
import { syncChat } from "./chat/chat.ts";
import { chat } from "./chat/state.ts";
import { type ChatTurn, findLastPart } from "./chat/turns.ts";
import { useScroll } from "./frame/use-scroll.ts";
import { view } from "./frame/view.ts";
import { mount } from "./host-page.ts";
import { type Chip, Chips, toQuestionChips } from "./parts/elements.tsx";
import { StoreContact } from "./parts/handoff.tsx";
import { LoadFailure } from "./parts/messages.tsx";
import { useStore } from "./store.ts";
import { TurnView } from "./turn.tsx";
import { words } from "./words.ts";

export function Transcript(): ReactElement {
  const isOpen = useStore(view, "isOpen");
  const refits = useStore(view, "refits");
  const turns = useStore(chat, "turns");
  const isRestoring = useStore(chat, "isRestoring");
  const log = useRef<HTMLDivElement>(null);
  useScroll(log, turns.at(-1), `${isOpen} ${refits} ${isRestoring}`);

  return (
    <div
      // A live region is silent about what it is made with, so turns that are read back are not announced again.
      key={String(isRestoring)}
      ref={log}
      className="log"
      role="log"
      aria-live={isRestoring ? "off" : "polite"}
      aria-relevant="additions"
      aria-label={words.say("transcript")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
      tabIndex={0}
    >
      {isRestoring ? <p className="waiting">{words.say("waiting")}</p> : <Turns turns={turns} />}
    </div>
  );
}

function Turns({ turns }: { turns: ChatTurn[] }): ReactElement {
  const hasLoadFailed = useStore(chat, "hasLoadFailed");
  const product = useStore(view, "product");
  const latest = turns.at(-1);
  const isAllReadBack = latest !== undefined && turns.every(({ act }) => !act);
  // Once the store has been written to, its turn takes the place of the hand-offs before it.
  const lastHandoff = turns.findLast(({ message, parts }) => !message || findLastPart(parts, "handoff"));
  return (
    <>
      {hasLoadFailed ? <LoadFailure onRetry={loadAgain} /> : <Welcome isAlone={!latest} />}
      {hasLoadFailed && !latest && <StoreContact />}
      {turns.map((turn) => (
        <TurnView key={turn.key} turn={turn} isLatest={turn === latest} hasLastHandoff={turn === lastHandoff} />
      ))}
      {isAllReadBack && product && (
        <div aria-live="off">
          <Chips chips={buildProductChips(product)} />
        </div>
      )}
    </>
  );
}

function loadAgain(): void {
  chat.set({ isRestoring: true });
  syncChat();
}

/** The greeting and chips wait for the page's product, so that neither changes under the shopper's finger. */
function Welcome({ isAlone }: { isAlone: boolean }): ReactElement {
  const product = useStore(view, "product");
  const isOffline = useStore(view, "isOffline");
  const { greeting, chips: given = words.chips } = mount.settings;
  const usual = product && isAlone ? words.say("greeting_product", { product: product.title }) : words.say("greeting");
  const questions = typeof given === "string" ? given.split("|") : given;
  const fitting = product ? questions.filter((text) => text !== words.lines.chip_products) : questions;
  const chips = [...(product ? buildProductChips(product) : []), ...toQuestionChips(fitting)];
  return (
    <div className={product === undefined && isAlone ? "welcome early" : "welcome"} aria-live="off">
      <p dir="auto">{greeting || usual}</p>
      {isAlone && !isOffline && <Chips chips={chips} />}
      {isAlone && isOffline && (
        <>
          <p role="status">{words.say("unreachable")}</p>
          <StoreContact />
        </>
      )}
    </div>
  );
}

function buildProductChips({ id, title, minimumQuantity: quantity }: Card): Chip[] {
  const details: Chip = { text: words.say("details_of", { product: title }), act: { click: { type: "product", id } } };
  if (!quantity) return [details];
  return [
    details,
    { text: words.say("price_for", { count: quantity }), act: { click: { type: "product", id, quantity } } },
  ];
}
