// biome-ignore-all lint/suspicious/noArrayIndexKey: an order card never changes, and its lines may repeat.

import type { ReactElement } from "react";
import type { OrderCard as OrderRecord } from "../../../tools/parts.ts";
import { usePanel } from "../context.ts";
import { WebLink } from "./elements.tsx";

export function OrderCard({ order }: { order: OrderRecord }): ReactElement {
  const { words } = usePanel();
  const { statusText, shipments, items } = order;
  const status = order.status === "other" && statusText ? statusText : words.say(`status_${order.status}`);
  const dates = [
    [words.say("placed"), order.placedAt],
    [words.say("shipped"), order.shippedAt],
    [words.say("delivered"), order.deliveredAt],
  ].flatMap(([label, date]) => (date ? <Fact key={label} label={label} value={words.day(date)} /> : []));
  const tracking = shipments.map(({ carrier, number, url }, position) => {
    const link = <WebLink href={url}>{number ?? words.say("tracking")}</WebLink>;
    return (number || url) && <Fact key={position} label={carrier ?? words.say("tracking")} value={link} />;
  });
  const facts = [...dates, ...tracking].filter(Boolean);
  return (
    <article className="record order">
      <div>
        <h3 className={order.status}>{status}</h3>
        {statusText && statusText !== status && (
          <p>
            <bdi>{statusText}</bdi>
          </p>
        )}
        <p className="quiet">{words.say("asked_order", { number: order.number })}</p>
      </div>
      {facts.length > 0 && <dl>{facts}</dl>}
      {items.length > 0 && (
        <ul className="items">
          {items.map(({ title, quantity }, position) => (
            <li key={position}>
              {words.count(quantity)} × <bdi>{title}</bdi>
            </li>
          ))}
        </ul>
      )}
      <p className="quiet">{words.say("as_of", { time: words.moment(order.asOf) })}</p>
    </article>
  );
}

function Fact({ label, value }: { label: string | null | undefined; value: string | ReactElement }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <bdi>{value}</bdi>
      </dd>
    </div>
  );
}
