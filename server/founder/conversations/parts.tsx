// What a shopper was shown, as records for the founder to check.

import type { ReactElement, ReactNode } from "react";
import type { Card, OrderCard, Part, PartOf } from "../../../tools/parts.ts";
import { onScreen } from "../../ask/reply.ts";
import { moneyText } from "../../desk/refunds/amount.ts";
import { dateText } from "../days.ts";
import { When } from "../ui/figures.tsx";
import { type Column, Facts, Outlink, Table } from "../ui/table.tsx";

const CARD_COLUMNS: Column<Card>[] = [
  {
    heading: "Product",
    cell: (card) => (
      <>
        <Outlink url={card.url}>{card.title}</Outlink>
        <small className="words">{cardLines(card).join("\n")}</small>
      </>
    ),
  },
  {
    heading: "Price",
    kind: "figure",
    cell: ({ price, priceVaries }) => (price ? `${priceVaries ? "from " : ""}${moneyText(price)}` : "not listed"),
  },
];

function spaced(code: string): string {
  return code.replaceAll("_", " ");
}

function cardLines({ available, choice, details = [], estimate }: Card): string[] {
  return [
    available === false ? "Sold out" : "",
    choice ? `${choice.label}: ${spaced(choice.stock)}` : "",
    ...details,
    estimate ? `${moneyText(estimate.total)} for ${estimate.quantity}` : "",
  ].filter(Boolean);
}

export function Parts({ parts }: { parts: Part[] }): ReactNode {
  return onScreen(parts).map((part, position) => <Shown key={position} part={part} />);
}

function Shown({ part }: { part: Part }): ReactNode {
  switch (part.type) {
    case "notice":
      return <p className="words">{part.text}</p>;
    case "text":
      return <Said by="Claude's own words" text={part.text} />;
    case "reply":
      return <Said by={`Your reply to case ${part.reference}`} text={part.text} />;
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

export function Said({ by, text }: { by: ReactNode; text: string }): ReactElement {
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
      {quote.closest ? "Closest passage, from" : "Quoted from"} <Outlink url={quote.url}>{source}</Outlink>
    </>
  );
  return <Said by={by} text={quote.text.replaceAll("\t", " · ")} />;
}

export function OrderFacts({ order, more }: { order: OrderCard; more?: Record<string, ReactNode> }): ReactElement {
  const shipments = order.shipments.map(({ carrier, number, url }, position) => (
    <div key={position}>
      <Outlink url={url}>{[carrier, number].filter(Boolean).join(" ") || "Tracking"}</Outlink>
    </div>
  ));
  const facts = {
    Order: `${order.number}, ${spaced(order.status)}`,
    "Store's note": order.statusText,
    Placed: order.placedAt && dateText(order.placedAt.slice(0, 10)),
    Items: order.items.map(({ title, quantity }) => `${quantity} × ${title}`).join("\n"),
    Tracking: shipments.length > 0 && shipments,
    ...more,
    "As of": <When at={order.asOf} />,
  };
  return <Facts facts={facts} />;
}
