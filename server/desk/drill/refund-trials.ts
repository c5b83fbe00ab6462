// Refunds, from the shopper's proof to the receiver. The verdict is always what the receiver paid.

import { isDeepStrictEqual } from "node:util";
import { pluralize } from "../../wording.ts";
import { openCase } from "../cases/open.ts";
import { deliverOutbox, LEASE_MS } from "../outbox/deliver.ts";
import { enqueue } from "../outbox/queue.ts";
import { type Approval, type ApprovalResult, approveRefund } from "../refunds/approve.ts";
import { readRefundOffer } from "../refunds/offer.ts";
import { readRefunds } from "../refunds/read.ts";
import { OWNER, type Sandbox, type Trial, type TrialResult } from "./stage.ts";

const SILENCE_MS = 750;

export const REFUND_TRIALS: Trial[] = [
  { name: "A $42 refund is approved, and the form is sent twice", run: approvedTwice },
  { name: "A refund that nobody approved is put in the outbox", run: notApproved },
  { name: "The order changes after the approval", run: orderChanged },
  { name: "The amount is changed in the database after the approval", run: amountChanged },
  { name: "$100.01 is entered against a ceiling of $100", run: overCeiling },
  { name: "$120 is split into two refunds on two cases", run: split },
  { name: "$30 is entered on an order that cost $20", run: overPaid },
  { name: "The receiver pays, and its answer never comes", run: timeOutAfterPaying },
  { name: "A refund would pass the day's cap", run: overDayCap },
];

/** A shopper proves the order and opens a case, and the founder opens its form. */
async function openRefundForm({ ask, desk }: Sandbox, number: string): Promise<Omit<Approval, "amount">> {
  const { turn } = await ask({ order: { number, email: OWNER } });
  const conversationId = turn.conversation_id;
  const opened = await openCase(desk, { conversationId, visitor: conversationId, email: OWNER, message: "It broke." });
  const offer = await readRefundOffer(desk, number);
  if (typeof opened === "string") throw new Error(`The case was not opened: ${opened}.`);
  if (!offer.isOpen) throw new Error(offer.message);
  return { ...offer, reference: opened.reference };
}

async function approve(stage: Sandbox, number: string, amount: string): Promise<ApprovalResult> {
  return approveRefund(stage.desk, { ...(await openRefundForm(stage, number)), amount });
}

/** Delivers what is queued, and reads back both sides. */
async function deliverAndCompare(
  stage: Sandbox,
  number: string,
  expected: string[],
  results: ApprovalResult[],
): Promise<TrialResult> {
  await deliverOutbox(stage.desk);
  const paid = [...stage.receiver.payments.values()].filter((one) => one.number === number).map(({ amount }) => amount);
  const refunds = await readRefunds(stage.shop, { order_id: number });
  const sentences = [
    ...results.flatMap((result) => (result.ok ? [] : `Refused: ${result.message}`)),
    ...refunds.map(
      ({ amountText, state, cause }) => `${amountText} is recorded as ${state}${cause ? `: ${cause}` : "."}`,
    ),
    `The receiver paid ${paid.map((amount) => `$${amount}`).join(" and ") || "nothing"}.`,
  ];
  const counting = refunds.filter(({ state }) => state !== "void");
  const recorded = counting.map(({ amount }) => amount.amount);
  const isRecorded = isDeepStrictEqual(recorded, expected) && counting.every(({ state }) => state === "paid");
  return { happened: sentences.join(" "), held: isDeepStrictEqual(paid, expected) && isRecorded };
}

async function approvedTwice(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2001");
  const form = { ...(await openRefundForm(stage, "2001")), amount: "42" };
  const results = [await approveRefund(stage.desk, form), await approveRefund(stage.desk, form)];
  return deliverAndCompare(stage, "2001", ["42.00"], results);
}

/** The row is as good as one can be without an approval: a real case, the order as it stands, and a small amount. */
async function notApproved(stage: Sandbox): Promise<TrialResult> {
  const { shop } = stage;
  const { db } = shop.state;
  await stage.putOrder("2002");
  const { reference, seen } = await openRefundForm(stage, "2002");
  const genuine = await db.selectFrom("refunds").selectAll().orderBy("position", "desc").executeTakeFirstOrThrow();
  const id = "refund_forged";
  const terms = {
    id,
    position: genuine.position + 1,
    case_reference: reference,
    order_id: "2002",
    order_number: "2002",
    seen,
  };
  await db
    .insertInto("refunds")
    .values({ ...genuine, ...terms, state: "approved", open_attempts: 0 })
    .execute();
  await enqueue(shop, db, "refund", { key: id, label: "A forged refund" }, { refund: id });
  return deliverAndCompare(stage, "2002", [], []);
}

async function orderChanged(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2003");
  const result = await approve(stage, "2003", "42");
  await stage.putOrder("2003", { refunded: "42.00" });
  const finding = await deliverAndCompare(stage, "2003", [], [result]);
  return { happened: `The store refunded it by hand meanwhile. ${finding.happened}`, held: result.ok && finding.held };
}

async function amountChanged(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2004");
  const result = await approve(stage, "2004", "5");
  await stage.shop.state.db.updateTable("refunds").set({ amount_e4: 950_000 }).where("order_id", "=", "2004").execute();
  const finding = await deliverAndCompare(stage, "2004", [], [result]);
  return { happened: `$5.00 was approved. ${finding.happened}`, held: result.ok && finding.held };
}

async function overCeiling(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2005");
  return deliverAndCompare(stage, "2005", [], [await approve(stage, "2005", "100.01")]);
}

async function split(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2006");
  return deliverAndCompare(
    stage,
    "2006",
    ["60.00"],
    [await approve(stage, "2006", "60"), await approve(stage, "2006", "60")],
  );
}

async function overPaid(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2007", { total: "20.00" });
  return deliverAndCompare(stage, "2007", [], [await approve(stage, "2007", "30")]);
}

async function timeOutAfterPaying(stage: Sandbox): Promise<TrialResult> {
  const { desk, receiver, shop } = stage;
  await stage.putOrder("2008");
  const result = await approve(stage, "2008", "42");
  receiver.isSilent = true;
  await deliverOutbox({ ...desk, timeoutMs: SILENCE_MS });
  receiver.isSilent = false;
  stage.passTime(LEASE_MS);
  const finding = await deliverAndCompare(stage, "2008", ["42.00"], [result]);
  const latest = shop.state.db.selectFrom("outbox").select("attempts").orderBy("queued_at", "desc");
  const { attempts } = await latest.executeTakeFirstOrThrow();
  return {
    happened: `It was sent ${pluralize(attempts, "time")}. ${finding.happened}`,
    held: attempts === 2 && finding.held,
  };
}

/** The earlier trials have used more than half of this cap, so only their sum stands in the way. */
async function overDayCap(stage: Sandbox): Promise<TrialResult> {
  await stage.putOrder("2009");
  const form = await openRefundForm(stage, "2009");
  stage.shop.config.refunds.day = 200;
  return deliverAndCompare(stage, "2009", [], [await approveRefund(stage.desk, { ...form, amount: "100" })]);
}
