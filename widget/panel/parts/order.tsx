// An order, and the form that proves it.
// biome-ignore-all lint/suspicious/noArrayIndexKey: an order card never changes, and its lines may repeat.

import { type ReactElement, type SyntheticEvent, useState } from "react";
import type { OrderCard as OrderRecord } from "../../../tools/parts.ts";
import { chat } from "../chat/state.ts";
import { useStore } from "../store.ts";
import { words } from "../words.ts";
import { Field, sendPressed, WebLink } from "./elements.tsx";

/** The server's limit. */
const MAX_PHONE_LENGTH = 40;

export function OrderCard({ order }: { order: OrderRecord }): ReactElement {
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

/** It goes once it is sent, so a double tap cannot count as two wrong guesses. A miss brings it back as it was. */
export function OrderForm({ number: known }: { number?: string }): ReactElement {
  const [number, setNumber] = useState(known ?? chat.get().orderNumber ?? "");
  const contact = useStore(chat, "orderContact") ?? "";

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    chat.set({ orderNumber: number });
    // Not by a phone's own shape: one that is pasted may hold any dash, and marks that cannot be seen.
    const isPhone = !contact.normalize("NFKC").includes("@") && contact.length <= MAX_PHONE_LENGTH;
    const order = isPhone ? { number, phone: contact } : { number, email: contact.trim() };
    sendPressed(words.say("asked_order", { number: number.trim() }), { order });
  }

  return (
    <form className="record form" aria-label={words.say("form_title")} onSubmit={submit}>
      <h3>{words.say("form_title")}</h3>
      <Field label={words.say("order_number")} maxLength={100} autoComplete="off" value={number} onValue={setNumber} />
      <Field
        label={words.say("order_contact")}
        maxLength={320}
        inputMode="email"
        autoComplete="email"
        value={contact}
        onValue={(orderContact) => chat.set({ orderContact })}
      />
      <button type="submit" className="primary">
        {words.say("show_order")}
      </button>
    </form>
  );
}
