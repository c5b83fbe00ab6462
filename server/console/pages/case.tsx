// One case: the shopper's own words and the records. Nothing on it was written by the model.

import type { ReactElement } from "react";
import { toOrderCard } from "../../../tools/orders/lookup-order.ts";
import { type Case, type CaseOrder, type CaseState, readCase } from "../../desk/cases/records.ts";
import { MAX_REPLY_LENGTH } from "../../desk/cases/reply.ts";
import { isFollowedInBrowser } from "../../desk/cases/tokens.ts";
import type { Desk } from "../../desk/desk.ts";
import { type RefundOffer, readRefundOffer } from "../../desk/refunds/approve.ts";
import { type Refund, readRefunds } from "../../desk/refunds/records.ts";
import { humanize } from "../../format.ts";
import { canMail } from "../../outbox/mail.ts";
import { readUndelivered } from "../../outbox/queue.ts";
import { DefinitionList, ExternalLink, Status, Timestamp } from "../ui/components.tsx";
import { type ConsoleContext, useViewer } from "../ui/context.ts";
import { Form, FormError, readParam, SetupScript, TextArea } from "../ui/forms.tsx";
import { flashMessage, showNotFound, showPage } from "../ui/layout.tsx";
import { UndeliveredRecord } from "./outbox.tsx";
import {
  AMOUNT_FIELD,
  CASE_FORM,
  orderSectionId,
  RefundForm,
  RefundRecord,
  type Review,
  reviewAmount,
} from "./refunds.tsx";
import { Blockquote, OrderFacts, Quote } from "./turn.tsx";

export const CASE_STATES: Record<CaseState, { label: string; empty: string }> = {
  waiting: { label: "Waiting for you", empty: "No case is waiting for you." },
  answered: { label: "Answered", empty: "No case is answered and still open." },
  closed: { label: "Closed", empty: "No case is closed." },
};

interface OrderWithRefunds extends CaseOrder {
  offer?: RefundOffer;
  refunds: Refund[];
}

interface CaseWithRefunds extends Case {
  orders: OrderWithRefunds[];
}

/** A form that was sent back: the reply's, or with `orderId` a refund's. */
interface RejectedForm {
  problem: string;
  orderId?: string;
  reply?: string;
}

export async function showCase(c: ConsoleContext, refused?: RejectedForm): Promise<Response> {
  const { desk, outbox, state, now } = c.var.services;
  const found = await readWithRefunds(desk, readParam(c, "reference"));
  if (!found) return showNotFound(c, "There is no such case. It may have expired.");
  const { reference, orders } = found;
  const undelivered = (await readUndelivered(state.db, now())).filter(
    ({ caseReference }) => caseReference === reference,
  );
  const refusedOrder = orders.find(({ orderId }) => orderId === refused?.orderId);
  const reply = {
    isMailed: canMail(outbox),
    isFollowed: await isFollowedInBrowser(desk, reference),
    isHeld: orders.some((order) => readReview(c, order)?.amount),
    typed: refused?.reply ?? found.draft ?? undefined,
  };
  const page = (
    <>
      {!refusedOrder && <FormError>{refused?.problem}</FormError>}
      <Heading {...found} />
      <Messages {...found} />
      {undelivered.map((item) => (
        <UndeliveredRecord key={item.id} item={item} />
      ))}
      {orders.length === 0 && (
        <p className="quiet">This shopper proved no order, so there is none to show or refund.</p>
      )}
      {orders.map((order) => (
        <Order key={order.orderId} c={c} {...order} problem={order === refusedOrder && refused?.problem} />
      ))}
      {found.state !== "closed" && <Reply {...found} {...reply} />}
      <Chat {...found} />
      <SetupScript />
    </>
  );
  return showPage(c, `Case ${reference}`, page, refused ? 400 : 200);
}

function readReview(c: ConsoleContext, { orderId, offer }: OrderWithRefunds): Review | undefined {
  return offer?.isOpen && c.req.query("order") === orderId ? reviewAmount(readParam(c, "amount"), offer) : undefined;
}

/** The orders are read again after their offers. One that changes between the two then voids the form. */
async function readWithRefunds(desk: Desk, reference: string): Promise<CaseWithRefunds | undefined> {
  const first = await readCase(desk, reference);
  const offers = new Map<string, RefundOffer>();
  for (const { orderId } of first && first.state !== "closed" ? first.orders : []) {
    offers.set(orderId, await readRefundOffer(desk, orderId));
  }
  const found = await readCase(desk, reference);
  if (!found) return undefined;
  const orders: OrderWithRefunds[] = [];
  for (const order of found.orders) {
    const refunds = await readRefunds(desk.state.db, { order_id: order.orderId });
    orders.push({ ...order, offer: order.isReplaced ? undefined : offers.get(order.orderId), refunds });
  }
  return { ...found, orders };
}

function CaseStateLabel({ state }: { state: CaseState }): ReactElement {
  const { label } = CASE_STATES[state];
  return state === "closed" ? (
    <span>{label}</span>
  ) : (
    <Status tone={state === "waiting" ? "warn" : "good"}>{label}</Status>
  );
}

function Heading({ state, isUrgent, email, openedAt }: Case): ReactElement {
  const facts = {
    State: <CaseStateLabel state={state} />,
    Urgent: isUrgent && "They asked for a change or refund",
    "Reply to": email,
    Opened: <Timestamp at={openedAt} />,
  };
  return <DefinitionList facts={facts} />;
}

function Messages({ messages, email: replyTo }: Case): ReactElement {
  return (
    <section>
      <h2>Messages</h2>
      {messages.map(({ author, text, email, at }, position) => {
        const by = (
          <>
            {author === "store" ? "You" : "The shopper"}, <Timestamp at={at} />
            {text && email && email !== replyTo && `, giving the address ${email}`}
          </>
        );
        return <Blockquote key={position} by={by} text={text || `Changed their address to ${email}.`} />;
      })}
    </section>
  );
}

function Order(props: OrderWithRefunds & { c: ConsoleContext; problem?: string | false }): ReactElement {
  const { c, orderId, order, whenProved, adminUrl, offer, refunds } = props;
  const more = {
    Total: props.totalText && `${props.totalText}${order.paid ? ", paid" : ""}`,
    Refunded: Boolean(order.refundedE4) && props.refundedText,
    "When proved": whenProved.status !== order.status && humanize(whenProved.status),
    "Its number": props.isReplaced && <Status tone="warn">It now belongs to another order in the records</Status>,
    "Reply address": !props.isReplaced && !props.isReplyAddressOnOrder && (
      <Status tone="warn">Not the one on this order</Status>
    ),
  };
  const review = readReview(c, props);
  const typed = readParam(c, review ? "amount" : AMOUNT_FIELD + orderId);
  return (
    <section id={orderSectionId(orderId)}>
      <h2>The order that they proved</h2>
      {flashMessage(c, orderSectionId(orderId))}
      <FormError>{props.problem}</FormError>
      <OrderFacts order={toOrderCard(order)} more={more} />
      {adminUrl && (
        <p>
          <ExternalLink url={adminUrl}>Open {order.number} in your store's admin</ExternalLink>
        </p>
      )}
      {(offer || refunds.length > 0) && <h3>Refund</h3>}
      {refunds.map((refund) => (
        <RefundRecord key={refund.id} refund={refund} />
      ))}
      {offer && (
        <RefundForm
          reference={readParam(c, "reference")}
          orderNumber={order.number}
          adminUrl={adminUrl}
          offer={offer}
          typed={typed}
          review={review}
        />
      )}
    </section>
  );
}

interface ReplyProps extends Case {
  isMailed: boolean;
  /** A browser of the shopper's can still show it. */
  isFollowed: boolean;
  /** A refund awaits its confirmation, whose form would not keep a change to the reply. */
  isHeld: boolean;
  typed?: string;
}

function describeDelivery({ email, isMailed, isFollowed, isHeld }: ReplyProps): string {
  if (isHeld) return "It stays as it is until you approve the refund above, or decline it.";
  const byMail = isMailed ? `It is mailed to ${email}.` : "Mail is not set up, so the mail waits until it is.";
  if (isFollowed) return `It shows in their chat panel. ${byMail}`;
  return isMailed ? byMail : `${byMail} Until then they cannot see it, so write to ${email} yourself.`;
}

function Reply(props: ReplyProps): ReactElement {
  const { reference, readMark, isHeld, typed } = props;
  return (
    <section>
      <h2>Answer them</h2>
      <Form id={CASE_FORM} action={`/cases/${reference}/reply`} fields={{ read: readMark }} data-keep="draft">
        <TextArea
          name="text"
          label="Your reply"
          hint={describeDelivery(props)}
          defaultValue={typed}
          readOnly={isHeld}
          maxLength={MAX_REPLY_LENGTH}
          dir="auto"
        />
        <div className="buttons">
          <button type="submit">Send this reply</button>
          <button type="submit" name="close" value="yes" className="second">
            Send it and close the case
          </button>
        </div>
      </Form>
      <Form action={`/cases/${reference}/close`} fields={{ read: readMark }}>
        <button type="submit" className="plain">
          Close the case with no reply
        </button>
      </Form>
    </section>
  );
}

function Chat({ asked, quotes, products, conversationId }: Case): ReactElement {
  const { base } = useViewer();
  return (
    <section>
      <h2>Before the case, in the chat</h2>
      {asked.length > 0 && <Blockquote by="The shopper asked" text={asked.join("\n")} />}
      {quotes.map((quote) => (
        <Quote key={quote.id} {...quote} />
      ))}
      {products.length > 0 && <Blockquote by="Products shown" text={products.map(({ title }) => title).join("\n")} />}
      <p>
        {conversationId ? (
          <a href={`${base}/conversations/${conversationId}`}>Read the whole conversation</a>
        ) : (
          "The conversation itself has expired."
        )}
      </p>
    </section>
  );
}
