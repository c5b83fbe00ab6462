// An order on a case's page. Its refund takes two steps, so that the button which approves it can name the amount.

import type { ReactElement } from "react";
import { toOrderCard } from "../../../tools/orders/lookup-order.ts";
import type { CaseOrder } from "../../desk/cases/records.ts";
import type { RefundOffer } from "../../desk/refunds/approve.ts";
import { REFUND_REFUSALS, type Refund, type RefundRefusal } from "../../desk/refunds/records.ts";
import { formatMoney, humanize } from "../../format.ts";
import { DefinitionList, ExternalLink, Link, Section, Status } from "../ui/components.tsx";
import { useRequest } from "../ui/context.ts";
import { Button, Field, Form, FormError } from "../ui/forms.tsx";
import { Flash } from "../ui/layout.tsx";
import { readParam } from "../ui/requests.ts";
import { OrderFacts } from "../ui/turn.tsx";
import type { OpenOffer, Review } from "./amounts.ts";
import { RefundRecord } from "./outbox.tsx";

/** The id of the reply's form. The first step belongs to it too, so that sending either keeps what is typed in the other. */
export const CASE_FORM = "case-form";
/** Starts the name of each order's amount field. The order's id follows. */
export const AMOUNT_FIELD = "amount:";

const HOW_TO_SWITCH_ON: Partial<Record<RefundRefusal, string>> = {
  switched_off: "To approve refunds on this page instead, switch refund approvals on under Verbs.",
  no_webhook:
    "To approve refunds on this page instead, a developer must give Floorwalker an address on your own server that " +
    "pays them. In the store's folder, set refunds.webhook in floorwalker.yaml and FLOORWALKER_REFUND_SECRET in " +
    ".env, making either file if it is not there, and restart the server.",
  no_secret: REFUND_REFUSALS.no_secret,
};

export interface OrderWithRefunds extends CaseOrder {
  offer?: RefundOffer;
  refunds: Refund[];
  /** Of the amount that the founder entered in the first step, if they have. */
  review?: Review;
}

/** The id of an order's part of the page. An order's own id can hold any character. */
export function orderSectionId(orderId: string): string {
  return `order-${Buffer.from(orderId).toString("hex")}`;
}

export function Order(props: OrderWithRefunds): ReactElement {
  const { orderId, order, whenProved, adminUrl, offer, refunds } = props;
  const { fields, refusal } = useRequest().var;
  const more = {
    Total: props.totalText && `${props.totalText}${order.paid ? ", paid" : ""}`,
    Refunded: Boolean(order.refundedE4) && props.refundedText,
    "When proved": whenProved.status !== order.status && humanize(whenProved.status),
    "Its number": props.isReplaced && <Status tone="warn">It now belongs to another order in the records</Status>,
    "Reply address": !props.isReplaced && !props.isReplyAddressOnOrder && (
      <Status tone="warn">Not the one on this order</Status>
    ),
  };
  return (
    <Section id={orderSectionId(orderId)} title="The order that they proved">
      <Flash section={orderSectionId(orderId)} />
      <FormError>{fields.orderId === orderId && refusal?.problem}</FormError>
      <OrderFacts order={toOrderCard(order)} more={more} />
      {adminUrl && (
        <p>
          <ExternalLink url={adminUrl}>Open {order.number} in your store's admin</ExternalLink>
        </p>
      )}
      {(offer || refunds.length > 0) && <h3>Refund</h3>}
      {refunds.map((refund) => (
        <RefundRecord key={refund.id} {...refund} />
      ))}
      {offer && (offer.isOpen ? <RefundForm {...props} offer={offer} /> : <ClosedOffer {...props} offer={offer} />)}
    </Section>
  );
}

function ClosedOffer({ order, adminUrl, offer }: CaseOrder & { offer: Exclude<RefundOffer, OpenOffer> }): ReactElement {
  const howToSwitchOn = HOW_TO_SWITCH_ON[offer.code];
  if (!howToSwitchOn) return <p className="quiet">{offer.message}</p>;
  return (
    <>
      <p>
        To refund {order.number} now, use <ExternalLink url={adminUrl}>your store's own admin</ExternalLink>, and then
        tell the shopper in your reply below.
      </p>
      <p className="quiet">{howToSwitchOn}</p>
    </>
  );
}

function RefundForm({ order, offer, review }: OrderWithRefunds & { offer: OpenOffer }): ReactElement {
  const c = useRequest();
  const { orderId, seen, currency } = offer;
  const path = `/cases/${readParam(c, "reference")}`;
  const sectionId = orderSectionId(orderId);
  const limits = {
    "Still paid": formatMoney(offer.stillPaid),
    "Left under this order's ceiling": formatMoney(offer.ceilingLeft),
    "Left under today's cap": formatMoney(offer.dayLeft),
  };
  const reviewButton = { form: CASE_FORM, formAction: `${c.var.base}${path}/review`, name: "order", value: orderId };
  return (
    <>
      <DefinitionList facts={limits} isTotals />
      {review?.amount ? (
        <Form action={`${path}/refund#${sectionId}`} fields={{ orderId, seen, currency, amount: review.amount }}>
          <p>Your store's server will be asked to pay this, once. The approval is void if the order changes first.</p>
          <div className="buttons">
            <Button text={`Approve ${review.text} refund for ${order.number}`} />
            <Link to={path}>Do not refund</Link>
          </div>
        </Form>
      ) : (
        <div>
          <FormError>{review?.problem}</FormError>
          <Field
            form={CASE_FORM}
            name={AMOUNT_FIELD + orderId}
            id={`amount-${sectionId}`}
            label={`Amount to refund, in ${currency}`}
            hint={`At most ${formatMoney(offer.most)}. You confirm it in the next step.`}
            inputMode="decimal"
            autoComplete="off"
            defaultValue={readParam(c, review ? "amount" : AMOUNT_FIELD + orderId)}
          />
          <Button {...reviewButton} text="Review this refund" look="second" />
        </div>
      )}
    </>
  );
}
