// Mail that has not gone out, and refunds whose end is not known.

import type { ReactElement } from "react";
import { readRefunds } from "../../desk/refunds/records.ts";
import { readUndelivered, type Undelivered } from "../../outbox/queue.ts";
import { Pager, readPage, Status, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { Form } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { RefundRecord } from "./refunds.tsx";

export async function showOutbox(c: ConsoleContext): Promise<Response> {
  const { state, now } = c.var.services;
  const refunds = [
    ...(await readRefunds(state.db, { state: "unknown" })),
    ...(await readRefunds(state.db, { state: "approved" })),
  ];
  const records = [
    ...refunds.map((refund) => <RefundRecord key={refund.id} refund={refund} />),
    ...(await readUndelivered(state.db, now())).map((item) => <UndeliveredRecord key={item.id} item={item} />),
  ];
  const page = await readPage(c, async (limit, offset) => records.slice(offset, offset + limit));
  return showPage(
    c,
    "Outbox",
    <>
      {records.length === 0 ? <p className="quiet">Nothing is late, and nothing has failed.</p> : page.rows}
      <Pager {...page} />
    </>,
  );
}

export function UndeliveredRecord({ item }: { item: Undelivered }): ReactElement {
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
        {(attempts > 0 || !isRetrying) && (
          <button type="submit" className="second">
            Try it again now
          </button>
        )}
        {channel !== "refund" && (
          <button type="submit" name="drop" value="yes" className="second">
            Never send it
          </button>
        )}
      </div>
    </Form>
  );
}
