// biome-ignore-all lint/suspicious/noArrayIndexKey: an order card never changes, and its lines may repeat.

import type { ReactElement } from "react";
import type { OrderCard as OrderRecord } from "../../../tools/parts.ts";
import { count, day, WORDS } from "../wording.ts";
import { WebLink } from "./web-link.tsx";

export function OrderCard({ order }: { order: OrderRecord }): ReactElement {
  const status = order.status === "other" && order.statusText ? order.statusText : WORDS.statuses[order.status];
  const dates = [
    order.placedAt && `${WORDS.placed} ${day(order.placedAt)}`,
    order.shippedAt && `${WORDS.shipped} ${day(order.shippedAt)}`,
    order.deliveredAt && `${WORDS.delivered} ${day(order.deliveredAt)}`,
  ];
  return (
    <article className="record order">
      <div>
        <h3>{status}</h3>
        {order.statusText && order.statusText !== status && <p>{order.statusText}</p>}
        <p>{WORDS.order(order.number)}</p>
        <p className="quiet">{dates.filter(Boolean).join(" · ")}</p>
      </div>
      {order.shipments.map(({ carrier, number, url }, position) => (
        <p key={position}>
          {carrier ?? WORDS.tracking}: <WebLink href={url}>{number ?? WORDS.tracking}</WebLink>
        </p>
      ))}
      <ul className="items">
        {order.items.map(({ title, quantity }, position) => (
          <li key={position}>{`${count(quantity)} × ${title}`}</li>
        ))}
      </ul>
      <p className="quiet">{WORDS.asOf(order.asOf)}</p>
    </article>
  );
}
