// A refund takes two steps, so that the button which approves it can name the amount and the order.

import type { ReactElement } from "react";
import { parseE4 } from "../../../tools/money.ts";
import type { RefundOffer } from "../../desk/refunds/approve.ts";
import { parseAmountE4 } from "../../desk/refunds/balance.ts";
import type { Refund } from "../../desk/refunds/records.ts";
import { REFUND_REFUSALS } from "../../desk/refunds/records.ts";
import { REFUND_FLAGS } from "../../digest/sections.ts";
import { formatAmountE4, formatMoney } from "../../format.ts";
import { DefinitionList, Status, Timestamp } from "../ui/components.tsx";
import { useViewer } from "../ui/context.ts";
import { Field, Form, FormError } from "../ui/forms.tsx";

type OpenOffer = Extract<RefundOffer, { isOpen: true }>;

interface RefundFormProps {
  reference: string;
  orderNumber: string;
  offer: RefundOffer;
  /** What the founder entered in the first step, if they have. */
  amount?: string;
}

export function RefundForm({ reference, orderNumber, offer, amount }: RefundFormProps): ReactElement {
  const { base } = useViewer();
  if (!offer.isOpen) return <p className="quiet">{offer.message}</p>;
  const { orderId, seen, currency } = offer;
  const page = `${base}/cases/${reference}`;
  const review = amount === undefined ? undefined : reviewAmount(amount, offer);
  const limits = {
    "Still paid": formatMoney(offer.stillPaid),
    "Left under this order's ceiling": formatMoney(offer.ceilingLeft),
    "Left under today's cap": formatMoney(offer.dayLeft),
  };
  return (
    <>
      <div className="totals">
        <DefinitionList facts={limits} />
      </div>
      {amount && review?.text ? (
        <Form
          action={`/cases/${reference}/refund#${orderSectionId(orderId)}`}
          fields={{ orderId, seen, currency, amount }}
        >
          <p>Your store's server will be asked to pay this, once. The approval is void if the order changes first.</p>
          <div className="buttons">
            <button type="submit">
              Approve {review.text} refund for {orderNumber}
            </button>
            <a href={page}>Do not refund</a>
          </div>
        </Form>
      ) : (
        <form action={`${page}#${orderSectionId(orderId)}`}>
          <FormError>{review?.problem}</FormError>
          <input type="hidden" name="order" value={orderId} />
          <Field
            name="amount"
            id={`amount-${orderSectionId(orderId)}`}
            label={`Amount to refund, in ${currency}`}
            hint={`At most ${formatMoney(offer.most)}. You confirm it in the next step.`}
            inputMode="decimal"
            autoComplete="off"
            defaultValue={amount}
            required
          />
          <button type="submit" className="second">
            Review this refund
          </button>
        </form>
      )}
    </>
  );
}

/** The id of an order's part of the page. An order's own id can hold any character. */
export function orderSectionId(orderId: string): string {
  return `order-${Buffer.from(orderId).toString("hex")}`;
}

/** This only spares the founder a button that would be refused. The checks that count are where the desk signs. */
function reviewAmount(amount: string, { currency, most }: OpenOffer): { text?: string; problem?: string } {
  const amountE4 = parseAmountE4(amount, currency);
  if (!amountE4) return { problem: REFUND_REFUSALS.bad_amount };
  const isOver = amountE4 > (parseE4(most.amount) ?? 0);
  if (isOver) return { problem: `The most that can be refunded here is ${formatMoney(most)}. Nothing was approved.` };
  return { text: formatAmountE4(amountE4, currency) };
}

export function RefundRecord({ refund }: { refund: Refund }): ReactElement {
  const { id, amountText: amount, orderNumber, state, cause, approvedAt } = refund;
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
        <Form action="/refunds/withdraw" fields={{ id }}>
          <button type="submit" className="second">
            Withdraw the {amount} approval
          </button>
        </Form>
      )}
      {state === "unknown" && (
        <Form action="/refunds/settle" fields={{ id }}>
          <p>Look for it in your store's admin. Until you say, it counts as paid.</p>
          <div className="buttons">
            <button type="submit" name="paid" value="yes" className="second">
              Record {amount} as paid
            </button>
            <button type="submit" name="paid" value="no" className="second">
              Record {amount} as not paid
            </button>
          </div>
        </Form>
      )}
    </div>
  );
}
