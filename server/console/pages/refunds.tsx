// A refund takes two steps, so that the button which approves it can name the amount and the order.

import type { ReactElement } from "react";
import { parseE4, toMoney } from "../../../tools/money.ts";
import type { RefundOffer } from "../../desk/refunds/approve.ts";
import { parseAmountE4 } from "../../desk/refunds/balance.ts";
import { REFUND_REFUSALS, type Refund, type RefundRefusal } from "../../desk/refunds/records.ts";
import { REFUND_FLAGS } from "../../digest/sections.ts";
import { formatAmountE4, formatMoney } from "../../format.ts";
import { DefinitionList, ExternalLink, Status, Timestamp } from "../ui/components.tsx";
import { useViewer } from "../ui/context.ts";
import { Field, Form, FormError } from "../ui/forms.tsx";

type OpenOffer = Extract<RefundOffer, { isOpen: true }>;

/** The id of the reply's form. The first step belongs to it too, so that sending either keeps what is typed in the other. */
export const CASE_FORM = "case-form";
/** Starts the name of each order's amount field. The order's id follows. */
export const AMOUNT_FIELD = "amount:";

export interface Review {
  /** As the desk reads it. */
  amount?: string;
  text?: string;
  problem?: string;
}

interface RefundFormProps {
  reference: string;
  orderNumber: string;
  adminUrl: string | null;
  offer: RefundOffer;
  /** What the founder entered in the first step, if they have. */
  typed?: string;
  review?: Review;
}

const HOW_TO_SWITCH_ON: Partial<Record<RefundRefusal, string>> = {
  switched_off: "To approve refunds on this page instead, switch refund approvals on under Verbs.",
  no_webhook:
    "To approve refunds on this page instead, a developer must give Floorwalker an address on your own server that " +
    "pays them. In the store's folder, set refunds.webhook in floorwalker.yaml and FLOORWALKER_REFUND_SECRET in " +
    ".env, making either file if it is not there, and restart the server.",
  no_secret: REFUND_REFUSALS.no_secret,
};

function ClosedOffer({
  orderNumber,
  adminUrl,
  offer,
}: Pick<RefundFormProps, "orderNumber" | "adminUrl"> & { offer: Exclude<RefundOffer, OpenOffer> }): ReactElement {
  const howToSwitchOn = HOW_TO_SWITCH_ON[offer.code];
  return (
    <>
      {howToSwitchOn && (
        <p>
          To refund {orderNumber} now, use <ExternalLink url={adminUrl}>your store's own admin</ExternalLink>, and then
          tell the shopper in your reply below.
        </p>
      )}
      <p className="quiet">{howToSwitchOn ?? offer.message}</p>
    </>
  );
}

export function RefundForm({ reference, orderNumber, adminUrl, offer, typed, review }: RefundFormProps): ReactElement {
  const { base } = useViewer();
  if (!offer.isOpen) return <ClosedOffer orderNumber={orderNumber} adminUrl={adminUrl} offer={offer} />;
  const { orderId, seen, currency } = offer;
  const page = `${base}/cases/${reference}`;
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
      {review?.amount ? (
        <Form
          action={`/cases/${reference}/refund#${orderSectionId(orderId)}`}
          fields={{ orderId, seen, currency, amount: review.amount }}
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
        <div>
          <FormError>{review?.problem}</FormError>
          <Field
            form={CASE_FORM}
            name={AMOUNT_FIELD + orderId}
            id={`amount-${orderSectionId(orderId)}`}
            label={`Amount to refund, in ${currency}`}
            hint={`At most ${formatMoney(offer.most)}. You confirm it in the next step.`}
            inputMode="decimal"
            autoComplete="off"
            defaultValue={typed}
          />
          <button
            type="submit"
            form={CASE_FORM}
            formAction={`${page}/review`}
            name="order"
            value={orderId}
            className="second"
          >
            Review this refund
          </button>
        </div>
      )}
    </>
  );
}

/** The id of an order's part of the page. An order's own id can hold any character. */
export function orderSectionId(orderId: string): string {
  return `order-${Buffer.from(orderId).toString("hex")}`;
}

/** This only spares the founder a button that would be refused. The checks that count are where the desk signs. */
export function reviewAmount(typed: string, { currency, most }: OpenOffer): Review {
  const amount = toPlainAmount(typed, currency);
  const amountE4 = parseAmountE4(amount, currency);
  if (!amountE4)
    return { problem: `Write an amount in ${currency} above zero, such as ${toMoney(420_000, currency).amount}.` };
  const isOver = amountE4 > (parseE4(most.amount) ?? 0);
  if (isOver) return { problem: `The most that can be refunded here is ${formatMoney(most)}. Nothing was approved.` };
  return { amount, text: formatAmountE4(amountE4, currency) };
}

/** Takes off this currency's sign or code, and the separators that can mean only one thing. Anything else is left in. */
function toPlainAmount(typed: string, currency: string): string {
  const signs = (["code", "symbol", "narrowSymbol"] as const).flatMap((currencyDisplay) => {
    const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(0);
    return parts.filter(({ type }) => type === "currency").map(({ value }) => value.toUpperCase());
  });
  let amount = typed.normalize("NFKC").toUpperCase().trim();
  for (const sign of signs) {
    if (amount.startsWith(sign)) amount = amount.slice(sign.length).trim();
    else if (amount.endsWith(sign)) amount = amount.slice(0, -sign.length).trim();
  }
  if (/^\d{1,3}(?:,\d{3})+\.\d+$/.test(amount)) return amount.replaceAll(",", "");
  // Many phones' number pads have a comma and no point.
  return amount.replace(/^(\d+),(\d{1,2})$/, "$1.$2");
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
        <Form action="/refunds/withdraw" fields={{ id }} submit={`Withdraw the ${amount} approval`} look="second" />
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
