// The founder's actions on a case. The desk decides and writes: each route hands it a form, and the entry for the
// audit log.

import { Hono } from "hono";
import type { AuditHook } from "../../db/state.ts";
import { closeCase, replyToCase, saveDraft } from "../../desk/cases/reply.ts";
import { approveRefund } from "../../desk/refunds/approve.ts";
import { type Refund, readRefunds } from "../../desk/refunds/records.ts";
import { settleRefund, withdrawRefund } from "../../desk/refunds/send.ts";
import { InputError } from "../../errors.ts";
import { dropUndelivered, readUndelivered, retryDelivery } from "../../outbox/queue.ts";
import type { AuditAction, ConsoleContext, ConsoleEnv, Fields } from "../ui/context.ts";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { handleForm, readParam } from "../ui/requests.ts";
import { showCase } from "./case.tsx";
import { showCases } from "./list.tsx";
import { AMOUNT_FIELD, orderSectionId } from "./order.tsx";
import { showOutbox } from "./outbox.tsx";

export const casePages = new Hono<ConsoleEnv>()
  .get("/cases", showCases)
  .get("/cases/:reference", showCase)
  .post("/cases/:reference/review", review)
  .get("/outbox", showOutbox);

export const caseActions = new Hono<ConsoleEnv>()
  .post("/cases/:reference/reply", handleForm(reply, showCase))
  .post("/cases/:reference/close", handleForm(close, showCase))
  .post("/cases/:reference/refund", handleForm(approve, showCase, "Nothing was approved."))
  .post("/refunds/withdraw", withdraw)
  .post("/refunds/settle", settle)
  .post("/outbox", resendOrDrop);

function auditHook(c: ConsoleContext, action: AuditAction, detail: string): AuditHook {
  return (transaction) => c.var.session.audit(transaction, action, detail);
}

async function reply(c: ConsoleContext): Promise<Response> {
  const { services, fields } = c.var;
  const reference = readParam(c, "reference");
  const { text = "", read: readMark } = fields;
  const audit = auditHook(c, "case", `Replied on case ${reference}.`);
  const replied = await replyToCase(services.desk, reference, text, { readMark, audit });
  if (replied === "no_case") return showCase(c);
  if (replied === "closed") throw new InputError("closed", `The case is closed, so this was not sent: ${text}`);
  // It is sent, so it must not be offered again if the closing is refused.
  delete fields.text;
  const amounts = String(new URLSearchParams(listAmounts(fields)));
  return fields.close ? close(c) : redirectWithFlash(c, `/cases/${reference}${amounts && `?${amounts}`}`, "replied");
}

function listAmounts(fields: Fields): [name: string, amount: string][] {
  return Object.entries(fields).flatMap(([name, amount]) =>
    name.startsWith(AMOUNT_FIELD) && amount ? [[name, amount]] : [],
  );
}

/** The first step of a refund. It changes nothing but the draft of the reply. */
async function review(c: ConsoleContext): Promise<Response> {
  const { services, fields, base } = c.var;
  const reference = readParam(c, "reference");
  await saveDraft(services.state.db, reference, fields.text ?? "");
  const amounts = listAmounts(fields);
  const pressed = AMOUNT_FIELD + (fields.order ?? "");
  // Enter presses the first order's button, whichever order's field it was typed in.
  const [name, amount] = amounts.find(([field]) => field === pressed) ?? amounts[0] ?? [pressed, ""];
  const order = name.slice(AMOUNT_FIELD.length);
  const query = new URLSearchParams({ order, amount });
  return c.redirect(`${base}/cases/${encodeURIComponent(reference)}?${query}#${orderSectionId(order)}`, 303);
}

async function close(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const audit = auditHook(c, "case", `Closed case ${reference}.`);
  const wasOpen = await closeCase(c.var.services.desk, reference, { readMark: c.var.fields.read, audit });
  return wasOpen ? redirectWithFlash(c, "/cases", "closed") : showCase(c);
}

async function approve(c: ConsoleContext): Promise<Response> {
  const { services, session, fields } = c.var;
  const reference = readParam(c, "reference");
  const { orderId = "", seen = "", currency = "", amount = "" } = fields;
  const approval = { reference, orderId, seen, currency, amount };
  const approved = await approveRefund(services.desk, approval, (transaction, { amountText }) =>
    session.audit(transaction, "refund", `Approved a ${amountText} refund for order ${orderId}, on case ${reference}.`),
  );
  if (!approved.ok) throw new InputError("refund_refused", approved.message);
  return redirectWithFlash(c, `/cases/${reference}#${orderSectionId(orderId)}`, "approved");
}

async function findRefund(c: ConsoleContext, state: Refund["state"]): Promise<Refund | undefined> {
  return (await readRefunds(c.var.services.state.db, { id: c.var.fields.id ?? "", state }))[0];
}

function describeRefund({ amountText, orderNumber }: Refund): string {
  return `the ${amountText} refund for ${orderNumber}`;
}

async function withdraw(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "approved");
  if (!refund) return showPage(c, "Not withdrawn", "That refund is already paid or stopped. Its case says which.", 409);
  await withdrawRefund(c.var.services.desk, refund.id, auditHook(c, "refund", `Withdrew ${describeRefund(refund)}.`));
  return redirectWithFlash(c, `/cases/${refund.reference}`, "recorded");
}

async function settle(c: ConsoleContext): Promise<Response> {
  const refund = await findRefund(c, "unknown");
  const { paid } = c.var.fields;
  if (!refund || (paid !== "yes" && paid !== "no")) return showNotFound(c, "No such refund is waiting for your word.");
  const detail = `Recorded ${describeRefund(refund)} as ${paid === "yes" ? "paid" : "not paid"}.`;
  await settleRefund(c.var.services.state, refund.id, paid === "yes", auditHook(c, "refund", detail));
  return redirectWithFlash(c, "/outbox", "recorded");
}

async function resendOrDrop(c: ConsoleContext): Promise<Response> {
  const { state, outbox, now } = c.var.services;
  const { id, drop } = c.var.fields;
  const item = (await readUndelivered(state.db, now())).find((one) => one.id === id);
  if (!item) return showNotFound(c, "That is no longer waiting to be sent.");
  if (drop) await dropUndelivered(state, item.id, auditHook(c, "outbox", `Dropped unsent: ${item.label}.`));
  else await retryDelivery(outbox, item.id, auditHook(c, "outbox", `Tried again: ${item.label}.`));
  return redirectWithFlash(c, "/outbox", drop ? "recorded" : "retrying");
}
