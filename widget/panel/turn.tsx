import { memo, type ReactElement, type ReactNode } from "react";
import type { Part } from "../../tools/parts.ts";
import { rateTurn, retryTurn } from "./chat/exchange.ts";
import { type ChatTurn, type Failure, findLastPart, isPersonAsked, listShownParts } from "./chat/turns.ts";
import { ErrorBoundary } from "./frame/error-boundary.tsx";
import { useWordsUpdates } from "./frame/view.ts";
import { Comparison } from "./parts/comparison.tsx";
import { Chips, IconButton, OneTimeButton, toQuestionChips, toReplyChips } from "./parts/elements.tsx";
import { Handoff, StoreContact } from "./parts/handoff.tsx";
import { Notice, StoreReply, ThreadPointer } from "./parts/messages.tsx";
import { OrderCard, OrderForm } from "./parts/order.tsx";
import { ProductCards } from "./parts/product-card.tsx";
import { OtherSections, Quote } from "./parts/quote.tsx";
import { words } from "./words.ts";

interface Props {
  turn: ChatTurn;
  /** Only the latest turn has a live order form, or a way to try again. */
  isLatest: boolean;
  /** Every hand-off says much the same, so an earlier one is drawn only where it is the whole answer. */
  hasLastHandoff: boolean;
}

export const TurnView = memo(function TurnView(props: Props): ReactElement {
  useWordsUpdates();
  const { message, parts, state } = props.turn;
  const shown = listShownParts(parts);
  return (
    <section className="turn">
      {message && (
        // The shopper knows what they asked, so only the answer is announced.
        <p className="question" dir="auto" aria-live="off" data-speaker={words.say("you_said")}>
          {message}
        </p>
      )}
      {shown.map((part, position) => (
        <ErrorBoundary key={buildPartKey(part, shown.slice(0, position))} fallback={<p>{words.say("failed")}</p>}>
          <PartView part={part} {...props} />
        </ErrorBoundary>
      ))}
      {state === "waiting" && <p className="waiting">{findLastPart(parts, "status")?.text ?? words.say("waiting")}</p>}
      {state === "answered" && message && <TurnFooter turn={props.turn} />}
      {state !== "waiting" && state !== "answered" && <Failed failure={state} {...props} />}
    </section>
  );
});

/** By type and not by place, so that cards which are replaced do not have the parts after them announced again. */
function buildPartKey({ type }: Part, before: Part[]): string {
  return `${type} ${before.filter((part) => part.type === type).length}`;
}

function PartView({ part, turn, isLatest, hasLastHandoff }: Props & { part: Part }): ReactNode {
  switch (part.type) {
    case "text":
      return (
        <div>
          <p dir="auto">{part.text}</p>
          <p className="quiet">{words.say("written_by_ai")}</p>
        </div>
      );
    case "notice":
      return (
        <>
          <Notice notice={part} />
          {isLatest && <Chips chips={(part.code === "help" ? toQuestionChips : toReplyChips)(part.chips ?? [])} />}
          {part.code === "case_opened" && <ThreadPointer reference={part.reference} isLatest={isLatest} />}
          <OtherSections sections={part.others} />
          {isLatest && part.code === "order_not_found" && !findLastPart(turn.parts, "order_form") && <OrderForm />}
        </>
      );
    case "products":
      if (part.products.length === 0) return null;
      if (part.compare && part.products.length > 1) return <Comparison cards={part.products} />;
      return <ProductCards cards={part.products} />;
    case "quote":
      return <Quote quote={part} isFirst={part === turn.parts.find(({ type }) => type === "quote")} />;
    case "order":
      return <OrderCard order={part.order} />;
    case "order_form":
      if (isLatest) return <OrderForm number={part.number} />;
      return (
        <p className="quiet" aria-live="off">
          {words.say("form_closed")}
        </p>
      );
    case "handoff":
      if (!hasLastHandoff && listShownParts(turn.parts).length > 1) return null;
      return <Handoff handoff={part} turn={turn} isLatest={isLatest} isLast={hasLastHandoff} />;
    case "reply":
      return (
        <ThreadPointer reference={part.reference} isLatest={isLatest}>
          <StoreReply reply={part} />
        </ThreadPointer>
      );
    default:
      return null;
  }
}

/** Who chose the answer, and the shopper's opinion of it. */
function TurnFooter({ turn }: { turn: ChatTurn }): ReactElement {
  const mode = findLastPart(turn.parts, "done")?.mode;
  return (
    <div className="verdict" aria-live="off">
      <p className="quiet">{mode && words.say(`mode_${mode}`)}</p>
      {turn.id &&
        (["up", "down"] as const).map((rating) => (
          <IconButton
            key={rating}
            icon="thumb"
            label={words.say(`rate_${rating}`)}
            isPressed={turn.rating === rating}
            onClick={() => rateTurn(turn, turn.rating === rating ? null : rating)}
          />
        ))}
    </div>
  );
}

function Failed({ failure, turn, isLatest }: Props & { failure: Failure }): ReactElement {
  return (
    <>
      <div className="failure">
        <p>{words.say(failure)}</p>
        {isLatest && failure !== "message_too_long" && (
          <OneTimeButton label={words.say("retry")} onPress={() => retryTurn(turn.key)} />
        )}
      </div>
      {isPersonAsked(turn.act) && !findLastPart(turn.parts, "handoff") && <StoreContact />}
    </>
  );
}
