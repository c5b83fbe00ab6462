// The desk decides and writes. Each route here hands it a form, and the entry for the audit log.

import { Hono } from "hono";
import { closeCase, replyToCase } from "../../desk/cases/reply.ts";
import type { AuditHook } from "../../desk/desk.ts";
import { dropUndelivered, readUndelivered, retryDelivery } from "../../desk/outbox/undelivered.ts";
import { approveRefund } from "../../desk/refunds/approve.ts";
import { type Refund, readRefunds } from "../../desk/refunds/read.ts";
import { settleRefund, withdrawRefund } from "../../desk/refunds/stop.ts";
import { InputError } from "../../input-error.ts";
import type { AuditAction } from "../audit/log.ts";
import { readFields, readParam } from "../ui/input.ts";
import { redirectWithFlash, showNotFound, showPage } from "../ui/show.tsx";
import type { ConsoleContext, ConsoleEnv } from "../ui/viewer.ts";
import { showCases } from "./list.tsx";
import { showOutbox } from "./outbox.tsx";
import { showCase } from "./page.tsx";
import { orderSectionId } from "./refunds.tsx";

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

function auditHook(c: ConsoleContext, action: AuditAction, detail: string): AuditHook {
  return (transaction) => c.var.session.audit(transaction, action, detail);
}

async function reply(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const { text = "", close: alsoClose, read: readMark } = await readFields(c);
  try {
    const record = auditHook(c, "case", `Replied on case ${reference}.`);
    const replied = await replyToCase(c.var.installation.desk, reference, text, { readMark, audit: record });
    if (replied === "no_case") return await showCase(c);
    if (replied === "closed") throw new InputError("closed", `The case is closed, so this was not sent: ${text}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message, reply: text });
  }
  return alsoClose ? close(c) : redirectWithFlash(c, `/cases/${reference}`, "replied");
}

async function close(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const record = auditHook(c, "case", `Closed case ${reference}.`);
  const { read: readMark } = await readFields(c);
  try {
    const wasOpen = await closeCase(c.var.installation.shop, reference, { readMark, audit: record });
    return wasOpen ? redirectWithFlash(c, "/cases", "closed") : await showCase(c);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message });
  }
}

async function approve(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const { orderId = "", seen = "", currency = "", amount = "" } = await readFields(c);
  const { installation, session } = c.var;
  const approval = { reference, orderId, seen, currency, amount };
  const approved = await approveRefund(installation.desk, approval, (transaction, { amountText }) =>
    session.audit(transaction, "refund", `Approved a ${amountText} refund for order ${orderId}, on case ${reference}.`),
  );
  if (!approved.ok) return showCase(c, { problem: `${approved.message} Nothing was approved.`, orderId });
  return redirectWithFlash(c, `/cases/${reference}#${orderSectionId(orderId)}`, "approved");
}

async function findRefund(c: ConsoleContext, state: Refund["state"]): Promise<Refund | undefined> {
  const { id = "" } = await readFields(c);
  const [refund] = await readRefunds(c.var.installation.shop, { id, state });
  return refund;
}

function describeRefund({ amountText, orderNumber }: Refund): string {
  return `the ${amountText} refund for ${orderNumber}`;
}

async function withdraw(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "approved");
  if (!refund) return showPage(c, "Not withdrawn", "That refund is already paid or stopped. Its case says which.", 409);
  await withdrawRefund(
    c.var.installation.desk,
    refund.id,
    auditHook(c, "refund", `Withdrew ${describeRefund(refund)}.`),
  );
  return redirectWithFlash(c, `/cases/${refund.reference}`, "recorded");
}

async function settle(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "unknown");
  const { paid } = await readFields(c);
  if (!refund || (paid !== "yes" && paid !== "no")) return showNotFound(c, "No such refund is waiting for your word.");
  const record = auditHook(
    c,
    "refund",
    `Recorded ${describeRefund(refund)} as ${paid === "yes" ? "paid" : "not paid"}.`,
  );
  await settleRefund(c.var.installation.shop, refund.id, paid === "yes", record);
  return redirectWithFlash(c, "/outbox", "recorded");
}

async function resendOrDrop(c: ConsoleContext): Promise<Response> {
  const { shop, desk } = c.var.installation;
  const { id, drop } = await readFields(c);
  const item = (await readUndelivered(shop)).find((one) => one.id === id);
  if (!item) return showNotFound(c, "That is no longer waiting to be sent.");
  if (drop) await dropUndelivered(shop, item.id, auditHook(c, "outbox", `Dropped unsent: ${item.label}.`));
  else await retryDelivery(desk, item.id, auditHook(c, "outbox", `Tried again: ${item.label}.`));
  return redirectWithFlash(c, "/outbox", drop ? "recorded" : "retrying");
}
