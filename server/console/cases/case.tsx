// One case: the shopper's own words and the records. Nothing on it was written by the model.

import type { ReactElement } from "react";
import { type Case, readCase } from "../../desk/cases/records.ts";
import { MAX_REPLY_LENGTH } from "../../desk/cases/reply.ts";
import { isFollowedInBrowser } from "../../desk/cases/tokens.ts";
import { type RefundOffer, readRefundOffer } from "../../desk/refunds/approve.ts";
import { readRefunds } from "../../desk/refunds/records.ts";
import { canMail } from "../../outbox/mail.ts";
import { readUndelivered } from "../../outbox/queue.ts";
import { Blockquote, DefinitionList, Link, Section, Status, Timestamp } from "../ui/components.tsx";
import { type ConsoleContext, useRequest } from "../ui/context.ts";
import { Button, Form, FormError, TextArea } from "../ui/forms.tsx";
import { showNotFound, showPage } from "../ui/layout.tsx";
import { readParam } from "../ui/requests.ts";
import { Quote } from "../ui/turn.tsx";
import { reviewAmount } from "./amounts.ts";
import { CASE_STATES } from "./list.tsx";
import { CASE_FORM, Order, type OrderWithRefunds } from "./order.tsx";
import { UndeliveredRecord } from "./outbox.tsx";

interface CaseWithRefunds extends Case {
  orders: OrderWithRefunds[];
}

export async function showCase(c: ConsoleContext): Promise<Response> {
  const { services, fields, refusal } = c.var;
  const found = await readWithRefunds(c, readParam(c, "reference"));
  if (!found) return showNotFound(c, "There is no such case. It may have expired.");
  const { reference, orders } = found;
  const undelivered = await readUndelivered(services.state.db, services.now());
  const isFollowed = await isFollowedInBrowser(services.desk, reference);
  const isAboutOrder = orders.some(({ orderId }) => orderId === fields.orderId);
  const page = (
    <>
      <FormError>{!isAboutOrder && refusal?.problem}</FormError>
      <Heading {...found} />
      <Messages {...found} />
      {undelivered.map((item) => item.caseReference === reference && <UndeliveredRecord key={item.id} {...item} />)}
      {orders.length === 0 && (
        <p className="quiet">This shopper proved no order, so there is none to show or refund.</p>
      )}
      {orders.map((order) => (
        <Order key={order.orderId} {...order} />
      ))}
      {found.state !== "closed" && <Reply {...found} isFollowed={isFollowed} />}
      <Chat {...found} />
    </>
  );
  return showPage(c, `Case ${reference}`, page);
}

/** The orders are read again after their offers. One that changes between the two then voids the form. */
async function readWithRefunds(c: ConsoleContext, reference: string): Promise<CaseWithRefunds | undefined> {
  const { desk } = c.var.services;
  const first = await readCase(desk, reference);
  const offers = new Map<string, RefundOffer>();
  for (const { orderId } of first && first.state !== "closed" ? first.orders : []) {
    offers.set(orderId, await readRefundOffer(desk, orderId));
  }
  const found = await readCase(desk, reference);
  if (!found) return undefined;
  const orders: OrderWithRefunds[] = [];
  for (const order of found.orders) {
    const offer = order.isReplaced ? undefined : offers.get(order.orderId);
    const isReviewed = offer?.isOpen && c.req.query("order") === order.orderId;
    const review = isReviewed ? reviewAmount(readParam(c, "amount"), offer) : undefined;
    orders.push({ ...order, offer, review, refunds: await readRefunds(desk.state.db, { order_id: order.orderId }) });
  }
  return { ...found, orders };
}

function Heading({ state, isUrgent, email, openedAt }: Case): ReactElement {
  const { label } = CASE_STATES[state];
  const facts = {
    State: state === "closed" ? label : <Status tone={state === "waiting" ? "warn" : "good"}>{label}</Status>,
    Urgent: isUrgent && "They asked for a change or refund",
    "Reply to": email,
    Opened: <Timestamp at={openedAt} />,
  };
  return <DefinitionList facts={facts} />;
}

function Messages({ messages, email: replyTo }: Case): ReactElement {
  const quotes = messages.map(({ author, text, email, at }, position) => {
    const by = (
      <>
        {author === "store" ? "You" : "The shopper"}, <Timestamp at={at} />
        {text && email && email !== replyTo && `, giving the address ${email}`}
      </>
    );
    return <Blockquote key={position} by={by} text={text || `Changed their address to ${email}.`} />;
  });
  return <Section title="Messages">{quotes}</Section>;
}

/** `isFollowed` is whether a browser of the shopper's can still show the reply. */
function describeDelivery(email: Case["email"], isMailed: boolean, isFollowed: boolean): string {
  const byMail = isMailed ? `It is mailed to ${email}.` : "Mail is not set up, so the mail waits until it is.";
  if (isFollowed) return `It shows in their chat panel. ${byMail}`;
  return isMailed ? byMail : `${byMail} Until then they cannot see it, so write to ${email} yourself.`;
}

function Reply(props: CaseWithRefunds & { isFollowed: boolean }): ReactElement {
  const { reference, readMark, email, draft, orders, isFollowed } = props;
  const { services, fields } = useRequest().var;
  // The form that confirms a refund would not keep a change to the reply.
  const isHeld = orders.some(({ review }) => review?.amount);
  const hint = isHeld
    ? "It stays as it is until you approve the refund above, or decline it."
    : describeDelivery(email, canMail(services.outbox), isFollowed);
  const text = { defaultValue: fields.text ?? draft ?? undefined, readOnly: isHeld, maxLength: MAX_REPLY_LENGTH };
  const hidden = { read: String(readMark) };
  return (
    <Section title="Answer them">
      <Form id={CASE_FORM} action={`/cases/${reference}/reply`} fields={hidden} data-keep="draft">
        <TextArea name="text" label="Your reply" hint={hint} {...text} dir="auto" />
        <div className="buttons">
          <Button text="Send this reply" />
          <Button name="close" value="yes" text="Send it and close the case" look="second" />
        </div>
      </Form>
      <Form action={`/cases/${reference}/close`} fields={hidden} submit="Close the case with no reply" look="plain" />
    </Section>
  );
}

function Chat({ asked, quotes, products, conversationId }: Case): ReactElement {
  const link = conversationId && <Link to={`/conversations/${conversationId}`}>Read the whole conversation</Link>;
  return (
    <Section title="Before the case, in the chat">
      {asked.length > 0 && <Blockquote by="The shopper asked" text={asked.join("\n")} />}
      {quotes.map((quote) => (
        <Quote key={quote.id} {...quote} />
      ))}
      {products.length > 0 && <Blockquote by="Products shown" text={products.map(({ title }) => title).join("\n")} />}
      <p>{link || "The conversation itself has expired."}</p>
    </Section>
  );
}
