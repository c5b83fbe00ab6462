// The desk decides and writes. Each route here hands it a form, and the entry for the audit log.

import { Hono } from "hono";
import { closeCase, replyToCase } from "../../desk/cases/reply.ts";
import type { Recorder } from "../../desk/desk.ts";
import { dropUndelivered, readUndelivered, sendAgain } from "../../desk/outbox/undelivered.ts";
import { approveRefund } from "../../desk/refunds/approve.ts";
import { type Refund, readRefunds } from "../../desk/refunds/read.ts";
import { settleRefund, withdrawRefund } from "../../desk/refunds/stop.ts";
import { InputError } from "../../input-error.ts";
import type { Action } from "../audit/log.ts";
import { paramOf, readFields } from "../ui/input.ts";
import { redirectDone, show, showMissing } from "../ui/show.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/viewer.ts";
import { showCases } from "./list.tsx";
import { showOutbox } from "./outbox.tsx";
import { showCase } from "./page.tsx";
import { sectionOf } from "./refunds.tsx";

export const casePages = new Hono<ConsoleEnv>()
  .get("/cases", showCases)
  .get("/cases/:reference", (c) => showCase(c))
  .get("/outbox", showOutbox);

export const caseActions = new Hono<ConsoleEnv>()
  .post("/cases/:reference/reply", reply)
  .post("/cases/:reference/close", close)
  .post("/cases/:reference/refund", approve)
  .post("/refunds/withdraw", withdraw)
  .post("/refunds/settle", settle)
  .post("/outbox", resendOrDrop);

function recording(c: ConsoleContext, action: Action, detail: string): Recorder {
  return (transaction) => c.var.session.audit(transaction, action, detail);
}

async function reply(c: ConsoleContext): Promise<Response> {
  const reference = paramOf(c, "reference");
  const { text = "", close: alsoClose, read: readMark } = await readFields(c);
  try {
    const record = recording(c, "case", `Replied on case ${reference}.`);
    const replied = await replyToCase(c.var.installation.desk, reference, text, { readMark, record });
    if (replied === "no_case") return await showCase(c);
    if (replied === "closed") throw new InputError("closed", `The case is closed, so this was not sent: ${text}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message, reply: text });
  }
  return alsoClose ? close(c) : redirectDone(c, `/cases/${reference}`, "replied");
}

async function close(c: ConsoleContext): Promise<Response> {
  const reference = paramOf(c, "reference");
  const record = recording(c, "case", `Closed case ${reference}.`);
  const { read: readMark } = await readFields(c);
  try {
    const wasOpen = await closeCase(c.var.installation.shop, reference, { readMark, record });
    return wasOpen ? redirectDone(c, "/cases", "closed") : await showCase(c);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message });
  }
}

async function approve(c: ConsoleContext): Promise<Response> {
  const reference = paramOf(c, "reference");
  const { orderId = "", seen = "", currency = "", amount = "" } = await readFields(c);
  const { installation, session } = c.var;
  const approval = { reference, orderId, seen, currency, amount };
  const approved = await approveRefund(installation.desk, approval, (transaction, { amountText }) =>
    session.audit(transaction, "refund", `Approved a ${amountText} refund for order ${orderId}, on case ${reference}.`),
  );
  if (!approved.ok) return showCase(c, { problem: `${approved.message} Nothing was approved.`, orderId });
  return redirectDone(c, `/cases/${reference}#${sectionOf(orderId)}`, "approved");
}

async function findRefund(c: ConsoleContext, state: Refund["state"]): Promise<Refund | undefined> {
  const { id = "" } = await readFields(c);
  const [refund] = await readRefunds(c.var.installation.shop, { id, state });
  return refund;
}

function named({ amountText, orderNumber }: Refund): string {
  return `the ${amountText} refund for ${orderNumber}`;
}

async function withdraw(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "approved");
  if (!refund) return show(c, "Not withdrawn", "That refund is already paid or stopped. Its case says which.", 409);
  await withdrawRefund(c.var.installation.desk, refund.id, recording(c, "refund", `Withdrew ${named(refund)}.`));
  return redirectDone(c, `/cases/${refund.reference}`, "recorded");
}

async function settle(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "unknown");
  const { paid } = await readFields(c);
  if (!refund || (paid !== "yes" && paid !== "no")) return showMissing(c, "No such refund is waiting for your word.");
  const record = recording(c, "refund", `Recorded ${named(refund)} as ${paid === "yes" ? "paid" : "not paid"}.`);
  await settleRefund(c.var.installation.shop, refund.id, paid === "yes", record);
  return redirectDone(c, "/outbox", "recorded");
}

async function resendOrDrop(c: ConsoleContext): Promise<Response> {
  const { shop, desk } = c.var.installation;
  const { id, drop } = await readFields(c);
  const item = (await readUndelivered(shop)).find((one) => one.id === id);
  if (!item) return showMissing(c, "That is no longer waiting to be sent.");
  if (drop) await dropUndelivered(shop, item.id, recording(c, "outbox", `Dropped unsent: ${item.label}.`));
  else await sendAgain(desk, item.id, recording(c, "outbox", `Tried again: ${item.label}.`));
  return redirectDone(c, "/outbox", drop ? "recorded" : "retrying");
}
