// What a shopper was shown, as records for the founder to check.

import type { ReactElement, ReactNode } from "react";
import type { Card, OrderCard, Part, PartOf } from "../../../tools/parts.ts";
import { onScreen } from "../../ask/reply.ts";
import { formatMoney } from "../../desk/refunds/amount.ts";
import { formatDate } from "../days.ts";
import { Timestamp } from "../ui/figures.tsx";
import { type Column, DefinitionList, ExternalLink, Table } from "../ui/table.tsx";

const CARD_COLUMNS: Column<Card>[] = [
  {
    heading: "Product",
    cell: (card) => (
      <>
        <ExternalLink url={card.url}>{card.title}</ExternalLink>
        <small className="words">{cardLines(card).join("\n")}</small>
      </>
    ),
  },
  {
    heading: "Price",
    kind: "figure",
    cell: ({ price, priceVaries }) => (price ? `${priceVaries ? "from " : ""}${formatMoney(price)}` : "not listed"),
  },
];

function humanize(code: string): string {
  return code.replaceAll("_", " ");
}

function cardLines({ available, choice, details = [], estimate }: Card): string[] {
  return [
    available === false ? "Sold out" : "",
    choice ? `${choice.label}: ${humanize(choice.stock)}` : "",
    ...details,
    estimate ? `${formatMoney(estimate.total)} for ${estimate.quantity}` : "",
  ].filter(Boolean);
}

export function Parts({ parts }: { parts: Part[] }): ReactNode {
  return onScreen(parts).map((part, position) => <PartView key={position} part={part} />);
}

function PartView({ part }: { part: Part }): ReactNode {
  switch (part.type) {
    case "notice":
      return <p className="words">{part.text}</p>;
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

export function Blockquote({ by, text }: { by: ReactNode; text: string }): ReactElement {
  return (
    <blockquote>
      <small>{by}</small>
      <p className="words" dir="auto">
        {text}
      </p>
    </blockquote>
  );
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
