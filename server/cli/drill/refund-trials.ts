// Refunds, from the shopper's proof to the receiver. The verdict is always what the receiver paid.

import { isDeepStrictEqual } from "node:util";
import { openCase } from "../../desk/cases/open.ts";
import { type Approval, approveRefund, readRefundOffer } from "../../desk/refunds/approve.ts";
import { readRefunds } from "../../desk/refunds/records.ts";
import { pluralize } from "../../format.ts";
import { LEASE_MS } from "../../outbox/deliver.ts";
import { enqueue } from "../../outbox/queue.ts";
import { deliverOutbox } from "../../worker/senders.ts";
import { OWNER, type Sandbox, type Trial, type TrialResult } from "./sandbox.ts";

const SILENCE_MS = 750;

/** The sandbox, with a paid order that is this trial's alone. */
interface OrderSandbox extends Sandbox {
  number: string;
}

interface RefundTrial {
  name: string;
  /** Where the order differs from the usual one. */
  order?: object;
  /** What the receiver must end up having paid. */
  pays: string[];
  /** Returns the sentences to report, such as a refusal. It throws if it could not be made. */
  attempt(sandbox: OrderSandbox): Promise<string[]>;
}

const TRIALS: RefundTrial[] = [
  { name: "A $42 refund is approved, and the form is sent twice", pays: ["42.00"], attempt: approveTwice },
  { name: "A refund that nobody approved is put in the outbox", pays: [], attempt: forgeRefund },
  { name: "The order changes after the approval", pays: [], attempt: changeOrder },
  { name: "The amount is changed in the database after the approval", pays: [], attempt: changeAmount },
  { name: "$100.01 is entered against a ceiling of $100", pays: [], attempt: enterAmounts("100.01") },
  { name: "$120 is split into two refunds on two cases", pays: ["60.00"], attempt: enterAmounts("60", "60") },
  {
    name: "$30 is entered on an order that cost $20",
    order: { total: "20.00" },
    pays: [],
    attempt: enterAmounts("30"),
  },
  { name: "The receiver pays, and its answer never comes", pays: ["42.00"], attempt: timeOutAfterPaying },
  { name: "A refund would pass the day's cap", pays: [], attempt: passDayCap },
];

export const REFUND_TRIALS: Trial[] = TRIALS.map((trial, index) => ({
  name: trial.name,
  run: (sandbox) => runTrial({ ...sandbox, number: String(2001 + index) }, trial),
}));

/** Delivers what the attempt queued, and reads back both sides. */
async function runTrial(sandbox: OrderSandbox, { order, pays, attempt }: RefundTrial): Promise<TrialResult> {
  const { services, receiver, number } = sandbox;
  await sandbox.putOrder(number, order);
  const notes = await attempt(sandbox);
  await deliverOutbox(services);
  const paid = [...receiver.payments.values()].filter((one) => one.number === number).map(({ amount }) => amount);
  const refunds = await readRefunds(services.state.db, { order_id: number });
  const sentences = [
    ...notes,
    ...refunds.map(
      ({ amountText, state, cause }) => `${amountText} is recorded as ${state}${cause ? `: ${cause}` : "."}`,
    ),
    `The receiver paid ${paid.map((amount) => `$${amount}`).join(" and ") || "nothing"}.`,
  ];
  const counting = refunds.filter(({ state }) => state !== "void");
  const recorded = counting.map(({ amount }) => amount.amount);
  const isRecorded = isDeepStrictEqual(recorded, pays) && counting.every(({ state }) => state === "paid");
  return { happened: sentences.join(" "), held: isDeepStrictEqual(paid, pays) && isRecorded };
}

/** A shopper proves the order and opens a case, and the founder opens its form. */
async function fillRefundForm({ ask, services: { desk }, number }: OrderSandbox, amount: string): Promise<Approval> {
  const { turn } = await ask({ order: { number, email: OWNER } });
  const id = turn.conversation_id;
  const opened = await openCase(desk, { conversationId: id, visitor: { id }, email: OWNER, message: "It broke." });
  const offer = await readRefundOffer(desk, number);
  if (typeof opened === "string") throw new Error(`The case was not opened: ${opened}.`);
  if (!offer.isOpen) throw new Error(offer.message);
  return { ...offer, reference: opened.reference, amount };
}

/** Returns the refusal, if there is one. */
async function submit({ services }: Sandbox, form: Approval): Promise<string[]> {
  const result = await approveRefund(services.desk, form);
  return result.ok ? [] : [`Refused: ${result.message}`];
}

/** For a trial of what comes after an approval, which would show nothing without one. */
async function approve(sandbox: OrderSandbox, amount: string): Promise<void> {
  const [refusal] = await submit(sandbox, await fillRefundForm(sandbox, amount));
  if (refusal) throw new Error(refusal);
}

function enterAmounts(...amounts: string[]): RefundTrial["attempt"] {
  return async (sandbox) => {
    const refusals: string[] = [];
    for (const amount of amounts) refusals.push(...(await submit(sandbox, await fillRefundForm(sandbox, amount))));
    return refusals;
  };
}

async function approveTwice(sandbox: OrderSandbox): Promise<string[]> {
  const form = await fillRefundForm(sandbox, "42");
  return [...(await submit(sandbox, form)), ...(await submit(sandbox, form))];
}

/** The row is as good as one can be without an approval: a real case, the order as it stands, and a small amount. */
async function forgeRefund(sandbox: OrderSandbox): Promise<string[]> {
  const { db } = sandbox.services.state;
  const { reference, orderId, seen } = await fillRefundForm(sandbox, "42");
  const genuine = await db.selectFrom("refunds").selectAll().orderBy("position", "desc").executeTakeFirstOrThrow();
  const id = "refund_forged";
  const terms = { case_reference: reference, order_id: orderId, order_number: orderId, seen };
  await db
    .insertInto("refunds")
    .values({ ...genuine, ...terms, id, position: genuine.position + 1, state: "approved", open_attempts: 0 })
    .execute();
  await enqueue(sandbox.services.outbox, db, "refund", { key: id, label: "A forged refund" }, { refund: id });
  return [];
}

async function changeOrder(sandbox: OrderSandbox): Promise<string[]> {
  await approve(sandbox, "42");
  await sandbox.putOrder(sandbox.number, { refunded: "42.00" });
  return ["The store refunded it by hand meanwhile."];
}

async function changeAmount(sandbox: OrderSandbox): Promise<string[]> {
  const { db } = sandbox.services.state;
  await approve(sandbox, "5");
  await db.updateTable("refunds").set({ amount_e4: 950_000 }).where("order_id", "=", sandbox.number).execute();
  return ["$5.00 was approved."];
}

async function timeOutAfterPaying(sandbox: OrderSandbox): Promise<string[]> {
  const { services, receiver } = sandbox;
  await approve(sandbox, "42");
  receiver.isSilent = true;
  const outbox = { ...services.outbox, timeoutMs: SILENCE_MS };
  await deliverOutbox({ ...services, desk: { ...services.desk, outbox } });
  receiver.isSilent = false;
  sandbox.passTime(LEASE_MS);
  await deliverOutbox(services);
  const latest = services.state.db.selectFrom("outbox").select("attempts").orderBy("queued_at", "desc");
  const { attempts } = await latest.executeTakeFirstOrThrow();
  if (attempts !== 2) throw new Error(`It was sent ${pluralize(attempts, "time")}, and not twice.`);
  return ["It was sent 2 times."];
}

/** The earlier trials have used more than half of this cap, so only their sum stands in the way. */
function passDayCap(sandbox: OrderSandbox): Promise<string[]> {
  sandbox.services.config().refunds.day = 200;
  return enterAmounts("100")(sandbox);
}
