// One turn as the founder checks it: what the shopper asked and was shown, and how it was answered.

import type { ReactElement, ReactNode } from "react";
import type { Pointer } from "../../../tools/answer.ts";
import type { Card, OrderCard, Part, PartOf } from "../../../tools/parts.ts";
import type { TurnWithCost } from "../../conversations/history.ts";
import { onScreen, type StoredAnswer, type TracedCall } from "../../conversations/turns.ts";
import { formatDate, formatDollars, formatMoney, humanize, pluralize } from "../../format.ts";
import { isUnavailable, REASONS } from "../../meter/reasons.ts";
import { Blockquote, DefinitionList, ExternalLink, Link, Status, Timestamp } from "./components.tsx";
import { type Column, Table } from "./lists.tsx";

/** Why Claude did not answer a turn that it was meant to, beside the meter's own reasons. */
const FALLBACK_REASONS: Record<string, string> = {
  paused: "The model was paused",
  out_of_calls: "Claude used up its steps",
  too_slow: "Claude took too long",
  cut_short: "Claude's answer was cut short",
  unanswered: "Claude left it unanswered",
};

export function TurnRecord({ turn }: { turn: TurnWithCost }): ReactElement {
  const shown = onScreen(turn.parts ?? []).map((part, position) => <PartView key={position} part={part} />);
  return (
    <article className="entry" id={turn.id}>
      <small>
        <Timestamp at={turn.started_at} />
      </small>
      {turn.message && (
        <p className="asked words" dir="auto">
          {turn.message}
        </p>
      )}
      {turn.parts ? shown : <p className="quiet">This turn has not finished.</p>}
      {turn.held_prose && <Blockquote by={describeHeldWords(turn)} text={turn.held_prose} />}
      {turn.rating && (
        <p>
          <Status tone={turn.rating === "up" ? "good" : "bad"}>Rated {turn.rating}</Status>
        </p>
      )}
      {(turn.gap || turn.rating === "down") && turn.message && (
        <p>
          {turn.gap && <Status tone="warn">Unanswered. </Status>}
          <Link to={`/answers/new?turn=${encodeURIComponent(turn.id)}`}>Write an answer</Link>
        </p>
      )}
      {(turn.mode || turn.calls > 0) && <TurnDetails turn={turn} />}
    </article>
  );
}

function describeHeldWords({ answer }: TurnWithCost): string {
  if (!answer) return "Claude's own words, which the shopper did not see";
  return `Claude's own words, which the shopper did not see. Level 3 would ${answer.isShownAtLevel3 ? "" : "not "}have shown them`;
}

/** What the planner chose, before it was drawn. Only what differs from an empty answer is listed. */
function AnswerFacts({ answer }: { answer: StoredAnswer }): ReactElement {
  const { sentence: _, isShownAtLevel3: __, products, ...choices } = answer;
  const describe = ({ id, mark, lines, options = [] }: Pointer): string =>
    [id, mark !== "none" && `marked ${humanize(mark)}`, lines.length > 0 && `lines ${lines.join(", ")}`, ...options]
      .filter(Boolean)
      .join(" · ");
  const made = Object.entries(choices).filter(([, value]) => !["none", "panel", "false", ""].includes(String(value)));
  const facts = Object.fromEntries(made.map(([name, value]) => [name, JSON.stringify(value).replaceAll('"', "")]));
  return (
    <details>
      <summary>The Answer</summary>
      <DefinitionList facts={{ products: products.map(describe).join("\n"), ...facts }} />
    </details>
  );
}

function TurnDetails({ turn }: { turn: TurnWithCost }): ReactElement {
  const { fallback } = turn;
  const why = isUnavailable(fallback) ? REASONS[fallback].cause : fallback && (FALLBACK_REASONS[fallback] ?? fallback);
  return (
    <div className="workings">
      <p>
        {turn.mode && `Answered by ${turn.mode === "claude" ? "Claude" : "code"}. `}
        {why && `${why}. `}
        {turn.calls > 0
          ? `${pluralize(turn.calls, "model call")}, ${formatDollars(turn.costMicros)}.`
          : "No model cost."}
      </p>
      {turn.trace.length > 0 && <ToolCalls calls={turn.trace} />}
      {turn.answer && <AnswerFacts answer={turn.answer} />}
    </div>
  );
}

/** Code looks records up for Claude, and looks the same ones up again when it has to answer in Claude's place. */
function ToolCalls({ calls }: { calls: TracedCall[] }): ReactElement {
  const distinct = new Map(calls.map((call) => [JSON.stringify(call), call]));
  return (
    <details>
      <summary>What was looked up</summary>
      {[...distinct].map(([key, { name, input, by, isError }]) => (
        <p key={key}>
          {by === "claude" ? "Claude" : "Code"} called <code>{`${name} ${JSON.stringify(input)}`}</code>{" "}
          {isError && <Status tone="bad">Refused</Status>}
        </p>
      ))}
    </details>
  );
}

const CARD_COLUMNS: Column<Card>[] = [
  {
    heading: "Product",
    cell: ({ url, title }) => <ExternalLink url={url}>{title}</ExternalLink>,
    note: (card) => <span className="words">{cardLines(card).join("\n")}</span>,
  },
  {
    heading: "Price",
    kind: "figure",
    cell: ({ price, priceVaries }) => (price ? `${priceVaries ? "from " : ""}${formatMoney(price)}` : "not listed"),
  },
];

function cardLines({ available, choice, details = [], estimate, mark }: Card): string[] {
  return [
    mark?.text ?? "",
    available === false ? "Sold out" : "",
    choice ? `${choice.label || "That option"}: ${humanize(choice.stock)}` : "",
    ...details,
    estimate ? `${formatMoney(estimate.total)} for ${estimate.quantity}` : "",
  ].filter(Boolean);
}

function PartView({ part }: { part: Part }): ReactNode {
  switch (part.type) {
    case "notice":
      return (
        <p className="words" dir="auto">
          {[part.text, part.chips?.join(" · ")].filter(Boolean).join("\n")}
        </p>
      );
    case "text":
      return <Blockquote by="Claude's own words" text={part.text} />;
    case "reply":
      return <Blockquote by={`Your reply to case ${part.reference}`} text={part.text} />;
    case "products":
      return <Table columns={CARD_COLUMNS} rows={part.products} />;
    case "quote":
      return <Quote {...part} />;
    case "order":
      return <OrderFacts order={part.order} />;
    case "order_form":
      return <p className="quiet">Asked for the order's number, and its email or phone.</p>;
    case "handoff":
      return <p className="quiet">Offered a person.</p>;
    default:
      return null;
  }
}

export function Quote(quote: Pick<PartOf<"quote">, "page" | "heading" | "text" | "url" | "closest">): ReactElement {
  const source = [...new Set([quote.page, quote.heading])].join(" › ");
  const by = (
    <>
      {quote.closest ? "Closest passage, from" : "Quoted from"} <ExternalLink url={quote.url}>{source}</ExternalLink>
    </>
  );
  return <Blockquote by={by} text={quote.text.replaceAll("\t", " · ")} />;
}

export function OrderFacts({ order, more }: { order: OrderCard; more?: Record<string, ReactNode> }): ReactElement {
  const shipments = order.shipments.map(({ carrier, number, url }, position) => (
    <div key={position}>
      <ExternalLink url={url}>{[carrier, number].filter(Boolean).join(" ") || "Tracking"}</ExternalLink>
    </div>
  ));
  const facts = {
    Order: `${order.number}, ${humanize(order.status)}`,
    "Store's note": order.statusText,
    Placed: order.placedAt && formatDate(order.placedAt.slice(0, 10)),
    Items: order.items.map(({ title, quantity }) => `${quantity} × ${title}`).join("\n"),
    Tracking: shipments.length > 0 && shipments,
    ...more,
    "As of": <Timestamp at={order.asOf} />,
  };
  return <DefinitionList facts={facts} />;
}
