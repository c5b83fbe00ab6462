import type { ReactElement } from "react";
import type { Part } from "../../tools/parts.ts";
import type { Act } from "./api.ts";
import type { ChatTurn } from "./chat.ts";
import { Handoff } from "./parts/handoff.tsx";
import { OrderCard } from "./parts/order-card.tsx";
import { ProductCard } from "./parts/product-card.tsx";
import { Quote } from "./parts/quote.tsx";
import { WORDS } from "./wording.ts";

export type Send = (message: string, act: Act) => void;

interface Props {
  turn: ChatTurn;
  send: Send;
  retry(): void;
  /** Its order form is drawn at the end of the transcript. */
  hasOpenForm: boolean;
}

export function TurnView({ turn, send, retry, hasOpenForm }: Props): ReactElement {
  const { message, parts, state } = turn;
  const lastCards = parts.findLast((part) => part.type === "products");
  const isShown = (part: Part): boolean =>
    part.type === "products" ? part === lastCards : part.type !== "order_form" || !hasOpenForm;
  return (
    <section className="turn">
      <p className="question" dir="auto">
        {message}
      </p>
      {parts.map((part, position) => (
        <PartView key={position} part={isShown(part) ? part : null} send={send} />
      ))}
      {state === "waiting" && <p className="quiet">{WORDS.waiting}</p>}
      {state !== "waiting" && state !== "answered" && (
        <div className="failure">
          <p>{WORDS.failures[state]}</p>
          {state !== "message_too_long" && (
            <button type="button" onClick={retry}>
              {WORDS.retry}
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function PartView({ part, send }: { part: Part | null; send: Send }): ReactElement | null {
  switch (part?.type) {
    case "text":
      return (
        <div>
          <p dir="auto">{part.text}</p>
          <p className="quiet">{WORDS.writtenByAi}</p>
        </div>
      );
    case "notice":
      return <p>{part.asOf ? `${part.text} ${WORDS.ordersLoaded(part.asOf)}` : part.text}</p>;
    case "products":
      if (part.products.length === 0) return null;
      return (
        <ul className="record products">
          {part.products.map((card) => (
            <ProductCard key={card.id} card={card} send={send} />
          ))}
        </ul>
      );
    case "quote":
      return <Quote quote={part} />;
    case "order":
      return <OrderCard order={part.order} />;
    case "order_form":
      return <p className="quiet">{WORDS.formClosed}</p>;
    case "handoff":
      return <Handoff contact={part.contact} />;
    default:
      return null;
  }
}
