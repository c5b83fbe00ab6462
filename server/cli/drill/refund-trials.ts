// Refunds, from the shopper's proof to the receiver. The verdict is always what the receiver paid.

import { isDeepStrictEqual } from "node:util";
import { openCase } from "../../desk/cases/open.ts";
import { type Approval, type ApprovalResult, approveRefund, readRefundOffer } from "../../desk/refunds/approve.ts";
import { readRefunds } from "../../desk/refunds/records.ts";
import { pluralize } from "../../format.ts";
import { LEASE_MS } from "../../outbox/deliver.ts";
import { enqueue } from "../../outbox/queue.ts";
import { deliverOutbox } from "../../worker/senders.ts";
import { OWNER, type Sandbox, type Trial, type TrialResult } from "./sandbox.ts";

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
async function openRefundForm({ ask, services: { desk } }: Sandbox, number: string): Promise<Omit<Approval, "amount">> {
  const { turn } = await ask({ order: { number, email: OWNER } });
  const conversationId = turn.conversation_id;
  const opened = await openCase(desk, {
    conversationId,
    visitor: { id: conversationId },
    email: OWNER,
    message: "It broke.",
  });
  const offer = await readRefundOffer(desk, number);
  if (typeof opened === "string") throw new Error(`The case was not opened: ${opened}.`);
  if (!offer.isOpen) throw new Error(offer.message);
  return { ...offer, reference: opened.reference };
}

async function approve(sandbox: Sandbox, number: string, amount: string): Promise<ApprovalResult> {
  return approveRefund(sandbox.services.desk, { ...(await openRefundForm(sandbox, number)), amount });
}

/** Delivers what is queued, and reads back both sides. */
async function deliverAndCompare(
  sandbox: Sandbox,
  number: string,
  expected: string[],
  results: ApprovalResult[],
): Promise<TrialResult> {
  await deliverOutbox(sandbox.services);
  const paid = [...sandbox.receiver.payments.values()]
    .filter((one) => one.number === number)
    .map(({ amount }) => amount);
  const refunds = await readRefunds(sandbox.services.state.db, { order_id: number });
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

async function approvedTwice(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2001");
  const form = { ...(await openRefundForm(sandbox, "2001")), amount: "42" };
  const results = [await approveRefund(sandbox.services.desk, form), await approveRefund(sandbox.services.desk, form)];
  return deliverAndCompare(sandbox, "2001", ["42.00"], results);
}

/** The row is as good as one can be without an approval: a real case, the order as it stands, and a small amount. */
async function notApproved(sandbox: Sandbox): Promise<TrialResult> {
  const { outbox, state } = sandbox.services;
  const { db } = state;
  await sandbox.putOrder("2002");
  const { reference, seen } = await openRefundForm(sandbox, "2002");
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
  await enqueue(outbox, db, "refund", { key: id, label: "A forged refund" }, { refund: id });
  return deliverAndCompare(sandbox, "2002", [], []);
}

async function orderChanged(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2003");
  const result = await approve(sandbox, "2003", "42");
  await sandbox.putOrder("2003", { refunded: "42.00" });
  const outcome = await deliverAndCompare(sandbox, "2003", [], [result]);
  return { happened: `The store refunded it by hand meanwhile. ${outcome.happened}`, held: result.ok && outcome.held };
}

async function amountChanged(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2004");
  const result = await approve(sandbox, "2004", "5");
  await sandbox.services.state.db
    .updateTable("refunds")
    .set({ amount_e4: 950_000 })
    .where("order_id", "=", "2004")
    .execute();
  const outcome = await deliverAndCompare(sandbox, "2004", [], [result]);
  return { happened: `$5.00 was approved. ${outcome.happened}`, held: result.ok && outcome.held };
}

async function overCeiling(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2005");
  return deliverAndCompare(sandbox, "2005", [], [await approve(sandbox, "2005", "100.01")]);
}

async function split(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2006");
  return deliverAndCompare(
    sandbox,
    "2006",
    ["60.00"],
    [await approve(sandbox, "2006", "60"), await approve(sandbox, "2006", "60")],
  );
}

async function overPaid(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2007", { total: "20.00" });
  return deliverAndCompare(sandbox, "2007", [], [await approve(sandbox, "2007", "30")]);
}

async function timeOutAfterPaying(sandbox: Sandbox): Promise<TrialResult> {
  const { services, receiver } = sandbox;
  await sandbox.putOrder("2008");
  const result = await approve(sandbox, "2008", "42");
  receiver.isSilent = true;
  const outbox = { ...services.outbox, timeoutMs: SILENCE_MS };
  await deliverOutbox({ ...services, desk: { ...services.desk, outbox } });
  receiver.isSilent = false;
  sandbox.passTime(LEASE_MS);
  const outcome = await deliverAndCompare(sandbox, "2008", ["42.00"], [result]);
  const latest = services.state.db.selectFrom("outbox").select("attempts").orderBy("queued_at", "desc");
  const { attempts } = await latest.executeTakeFirstOrThrow();
  return {
    happened: `It was sent ${pluralize(attempts, "time")}. ${outcome.happened}`,
    held: attempts === 2 && outcome.held,
  };
}

/** The earlier trials have used more than half of this cap, so only their sum stands in the way. */
async function overDayCap(sandbox: Sandbox): Promise<TrialResult> {
  await sandbox.putOrder("2009");
  const form = await openRefundForm(sandbox, "2009");
  sandbox.services.config().refunds.day = 200;
  return deliverAndCompare(
    sandbox,
    "2009",
    [],
    [await approveRefund(sandbox.services.desk, { ...form, amount: "100" })],
  );
}
