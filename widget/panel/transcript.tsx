import { type ReactElement, useRef } from "react";
import type { Card } from "../../tools/parts.ts";
import { lastPart } from "./chat/turns.ts";
import { useChat, usePanel } from "./context.ts";
import { useScroll } from "./frame/use-scroll.ts";
import type { ViewState } from "./frame/view.ts";
import { type Chip, Chips, questionChips } from "./parts/elements.tsx";
import { StoreContact } from "./parts/handoff.tsx";
import { LoadFailure } from "./parts/messages.tsx";
import { TurnView } from "./turn.tsx";
import type { Words } from "./words.ts";

export function Transcript({ view }: { view: ViewState }): ReactElement {
  const { chat, words } = usePanel();
  const hasLoadFailed = useChat("hasLoadFailed");
  const turns = useChat("turns");
  const isRestoring = useChat("isRestoring");
  const log = useRef<HTMLDivElement>(null);
  const latest = turns.at(-1);
  const isAllReadBack = latest !== undefined && turns.every(({ act }) => !act);
  // Once the store has been written to, its turn takes the place of the hand-offs before it.
  const lastHandoff = turns.findLast(({ message, parts }) => !message || lastPart(parts, "handoff"));
  useScroll(log, latest, `${view.isOpen} ${view.refits} ${isRestoring}`);

  function loadAgain(): void {
    chat.set({ isRestoring: true });
    chat.sync();
  }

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
      {isRestoring && <p className="waiting">{words.say("waiting")}</p>}
      {!isRestoring && !hasLoadFailed && <Welcome view={view} isAlone={!latest} />}
      {!isRestoring && hasLoadFailed && <LoadFailure onRetry={loadAgain} />}
      {!isRestoring && hasLoadFailed && !latest && <StoreContact />}
      {!isRestoring &&
        turns.map((turn) => (
          <TurnView key={turn.key} turn={turn} isLatest={turn === latest} hasLastHandoff={turn === lastHandoff} />
        ))}
      {!isRestoring && isAllReadBack && view.product && (
        <div aria-live="off">
          <Chips chips={productChips(view.product, words)} />
        </div>
      )}
    </div>
  );
}

/** The greeting and chips wait for the page's product, so that neither changes under the shopper's finger. */
function Welcome({ view: { product, isOffline }, isAlone }: { view: ViewState; isAlone: boolean }): ReactElement {
  const { words, look } = usePanel();
  const usual = product && isAlone ? words.say("greeting_product", { product: product.title }) : words.say("greeting");
  const questions = typeof look.chips === "string" ? look.chips.split("|") : (look.chips ?? words.chips);
  const fitting = product ? questions.filter((text) => text !== words.lines.chip_products) : questions;
  const chips = [...(product ? productChips(product, words) : []), ...questionChips(fitting)];
  return (
    <div className={product === undefined && isAlone ? "welcome early" : "welcome"} aria-live="off">
      <p dir="auto">{look.greeting || usual}</p>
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

function productChips({ id, title, minimumQuantity: quantity }: Card, words: Words): Chip[] {
  const details: Chip = { text: words.say("details_of", { product: title }), act: { click: { type: "product", id } } };
  if (!quantity) return [details];
  return [
    details,
    { text: words.say("price_for", { count: quantity }), act: { click: { type: "product", id, quantity } } },
  ];
}
