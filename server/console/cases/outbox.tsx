// Mail that has not gone out, and refunds whose end is not known.

import type { ReactElement } from "react";
import { type Refund, readRefunds } from "../../desk/refunds/records.ts";
import { REFUND_FLAGS } from "../../digest/sections.ts";
import { readUndelivered, type Undelivered } from "../../outbox/queue.ts";
import { Status, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { Button, Form } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { Pager, readPage } from "../ui/lists.tsx";

export async function showOutbox(c: ConsoleContext): Promise<Response> {
  const { state, now } = c.var.services;
  const unknown = await readRefunds(state.db, { state: "unknown" });
  const approved = await readRefunds(state.db, { state: "approved" });
  const records = [
    ...[...unknown, ...approved].map((refund) => <RefundRecord key={refund.id} {...refund} />),
    ...(await readUndelivered(state.db, now())).map((item) => <UndeliveredRecord key={item.id} {...item} />),
  ];
  const shown = await readPage(c, async (limit, offset) => records.slice(offset, offset + limit));
  const page = (
    <>
      {records.length === 0 ? <p className="quiet">Nothing is late, and nothing has failed.</p> : shown.rows}
      <Pager {...shown} />
    </>
  );
  return showPage(c, "Outbox", page);
}

export function UndeliveredRecord(item: Undelivered): ReactElement {
  const { id, channel, label, isRetrying, attempts, cause, queuedAt } = item;
  const word = channel === "refund" ? "Not confirmed" : "Not sent";
  return (
    <Form action="/outbox" fields={{ id }} className="entry">
      <p>
        <Status tone={isRetrying ? "warn" : "bad"}>{isRetrying ? `${word} yet` : word}</Status> · {label}
        <small>
          Waiting since <Timestamp at={queuedAt} />. {cause}
        </small>
      </p>
      <div className="buttons">
        {(attempts > 0 || !isRetrying) && <Button text="Try it again now" look="second" />}
        {channel !== "refund" && <Button name="drop" value="yes" text="Never send it" look="second" />}
      </div>
    </Form>
  );
}

export function RefundRecord({ id, amountText: amount, orderNumber, state, cause, approvedAt }: Refund): ReactElement {
  const { word, tone } = REFUND_FLAGS[state];
  return (
    <div className="entry">
      <p>
        <Status tone={tone}>{word}</Status> · {amount} refund for {orderNumber}
        <small>
          Approved <Timestamp at={approvedAt} />. {cause}
        </small>
      </p>
      {state === "approved" && (
        <Form action="/refunds/withdraw" fields={{ id }} submit={`Withdraw the ${amount} approval`} look="second" />
      )}
      {state === "unknown" && (
        <Form action="/refunds/settle" fields={{ id }}>
          <p>Look for it in your store's admin. Until you say, it counts as paid.</p>
          <div className="buttons">
            <Button name="paid" value="yes" text={`Record ${amount} as paid`} look="second" />
            <Button name="paid" value="no" text={`Record ${amount} as not paid`} look="second" />
          </div>
        </Form>
      )}
    </div>
  );
}
