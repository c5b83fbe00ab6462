// A turn's parts, for the terminal.

import type { Money } from "../../tools/money.ts";
import type { Card, Estimate, OrderCard, Part, PartOf } from "../../tools/parts.ts";
import { humanize } from "../format.ts";

export function formatParts(parts: Part[]): string {
  return parts.map(formatPart).filter(Boolean).join("\n\n");
}

function formatPart(part: Part): string {
  switch (part.type) {
    case "text":
    case "reply":
      return part.text;
    case "notice":
      return indent(part.text, [part.chips?.join(" · "), part.others?.map(({ heading }) => heading).join(" · ")]);
    case "products":
      return part.products.map(formatCard).join("\n");
    case "quote":
      return formatQuote(part);
    case "order":
      return formatOrder(part.order);
    case "order_form":
      return "To see an order, ask again with its number and the email or phone given at checkout.";
    case "handoff":
      return `A person is offered. ${Object.values(part.contact ?? {}).join(", ")}`.trim();
    case "done":
      return part.mode === "claude" ? "(Answered with Claude.)" : "(Answered directly, without Claude.)";
    default:
      return "";
  }
}

function indent(heading: string, lines: (string | false | null | undefined)[]): string {
  return [heading, ...lines.filter(Boolean).map((line) => `  ${line}`)].join("\n");
}

function formatAmount({ amount, currency }: Money): string {
  return `${amount} ${currency}`;
}

function formatCard(card: Card): string {
  const price = card.price ? `${card.priceVaries ? "from " : ""}${formatAmount(card.price)}` : "no price listed";
  const facts = [
    price,
    card.minimumQuantity && `minimum ${card.minimumQuantity}`,
    card.stock ? humanize(card.stock) : card.available === false && "sold out",
  ];
  return indent(`${card.title}: ${facts.filter(Boolean).join(", ")}`, [
    card.mark?.text,
    ...(card.details ?? []),
    card.choice && `${card.choice.label || "That option"}: ${humanize(card.choice.stock)}`,
    ...(card.options ?? []).map(({ name, values }) => {
      const listed = values.map(({ value, stock }) => (stock === "sold_out" ? `${value} (sold out)` : value));
      return `${name}: ${listed.join(", ")}`;
    }),
    card.estimate && formatEstimate(card.estimate),
    card.leadTime && `Lead time: ${card.leadTime}`,
    card.url,
  ]);
}

function formatEstimate({ quantity, unitPrice, items, charges, unknownCharges, total }: Estimate): string {
  const pieces = (items ?? [{ quantity, unitPrice }]).map((item) => `${item.quantity} × ${item.unitPrice.amount}`);
  const terms = [...pieces, ...charges.map(({ name, total }) => `${name} ${total.amount}`)];
  return `${terms.join(" + ")} = ${formatAmount(total)}, before ${[...unknownCharges, "shipping"].join(", ")} and tax`;
}

function formatQuote({ page, within, heading, text, url, closest }: PartOf<"quote">): string {
  const source = [...new Set([page, ...within, heading])].join(" > ");
  const lines = text.split("\n").map((line) => `| ${line}`);
  return indent(`${closest ? "Closest passage" : "Quoted"} from ${source}`, [...lines, url]);
}

function formatOrder({ number, status, statusText, placedAt, items, shipments, asOf }: OrderCard): string {
  return indent(`Order ${number}: ${humanize(status)}`, [
    statusText,
    placedAt && `Placed ${placedAt.slice(0, 10)}`,
    ...items.map(({ title, quantity }) => `${quantity} × ${title}`),
    ...shipments.map((shipment) => Object.values(shipment).filter(Boolean).join(" ")),
    `As of ${asOf.slice(0, 16).replace("T", " ")} UTC`,
  ]);
}
