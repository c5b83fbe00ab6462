// The list of cases, and the founder's actions on one. The desk decides and writes: each route hands it a form, and the
// entry for the audit log.

import { Hono } from "hono";
import type { ReactElement } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import type { AuditHook } from "../../db/state.ts";
import { type CaseState, type CaseSummary, listCases } from "../../desk/cases/records.ts";
import { closeCase, replyToCase, saveDraft } from "../../desk/cases/reply.ts";
import { approveRefund } from "../../desk/refunds/approve.ts";
import { type Refund, readRefunds } from "../../desk/refunds/records.ts";
import { settleRefund, withdrawRefund } from "../../desk/refunds/send.ts";
import { InputError } from "../../errors.ts";
import { dropUndelivered, readUndelivered, retryDelivery } from "../../outbox/queue.ts";
import type { AuditAction } from "../auth/audit.ts";
import { type Column, Filters, Pager, readPage, Status, Table, Timestamp } from "../ui/components.tsx";
import { type ConsoleContext, type ConsoleEnv, useViewer } from "../ui/context.ts";
import { Field, type Fields, readFields, readParam } from "../ui/forms.tsx";
import { redirectWithFlash, showNotFound, showPage } from "../ui/layout.tsx";
import { CASE_STATES, showCase } from "./case.tsx";
import { showOutbox } from "./outbox.tsx";
import { AMOUNT_FIELD, orderSectionId } from "./refunds.tsx";

const LINE_LENGTH = 120;

export const CASE_COLUMNS: Column<CaseSummary>[] = [
  { heading: "Latest message", cell: (summary) => <LatestMessage {...summary} /> },
  { heading: "Opened", kind: "aside", cell: ({ openedAt }) => <Timestamp at={openedAt} /> },
  { heading: "Case", kind: "figure", cell: ({ reference }) => reference },
];

export const casePages = new Hono<ConsoleEnv>()
  .get("/cases", showCases)
  .get("/cases/:reference", (c) => showCase(c))
  .post("/cases/:reference/review", review)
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
  const fields = await readFields(c);
  const { text = "", close: alsoClose, read: readMark } = fields;
  try {
    const audit = auditHook(c, "case", `Replied on case ${reference}.`);
    const replied = await replyToCase(c.var.services.desk, reference, text, { readMark, audit });
    if (replied === "no_case") return await showCase(c);
    if (replied === "closed") throw new InputError("closed", `The case is closed, so this was not sent: ${text}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message, reply: text });
  }
  const amounts = String(new URLSearchParams(listAmounts(fields)));
  return alsoClose ? close(c) : redirectWithFlash(c, `/cases/${reference}${amounts && `?${amounts}`}`, "replied");
}

function listAmounts(fields: Fields): [name: string, amount: string][] {
  return Object.entries(fields).flatMap(([name, amount]) =>
    name.startsWith(AMOUNT_FIELD) && amount ? [[name, amount]] : [],
  );
}

/** The first step of a refund. It changes nothing but the draft of the reply. */
async function review(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const fields = await readFields(c);
  await saveDraft(c.var.services.state.db, reference, fields.text ?? "");
  const amounts = listAmounts(fields);
  const pressed = AMOUNT_FIELD + (fields.order ?? "");
  // Enter presses the first order's button, whichever order's field it was typed in.
  const [name, amount] = amounts.find(([field]) => field === pressed) ?? amounts[0] ?? [pressed, ""];
  const order = name.slice(AMOUNT_FIELD.length);
  const query = new URLSearchParams({ order, amount });
  return c.redirect(`${c.var.base}/cases/${encodeURIComponent(reference)}?${query}#${orderSectionId(order)}`, 303);
}

async function close(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const audit = auditHook(c, "case", `Closed case ${reference}.`);
  const { read: readMark } = await readFields(c);
  try {
    const wasOpen = await closeCase(c.var.services.desk, reference, { readMark, audit });
    return wasOpen ? redirectWithFlash(c, "/cases", "closed") : await showCase(c);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return showCase(c, { problem: error.message });
  }
}

async function approve(c: ConsoleContext): Promise<Response> {
  const reference = readParam(c, "reference");
  const { orderId = "", seen = "", currency = "", amount = "" } = await readFields(c);
  const { services, session } = c.var;
  const approval = { reference, orderId, seen, currency, amount };
  const approved = await approveRefund(services.desk, approval, (transaction, { amountText }) =>
    session.audit(transaction, "refund", `Approved a ${amountText} refund for order ${orderId}, on case ${reference}.`),
  );
  if (!approved.ok) return showCase(c, { problem: `${approved.message} Nothing was approved.`, orderId });
  return redirectWithFlash(c, `/cases/${reference}#${orderSectionId(orderId)}`, "approved");
}

async function findRefund(c: ConsoleContext, state: Refund["state"]): Promise<Refund | undefined> {
  const { id = "" } = await readFields(c);
  const [refund] = await readRefunds(c.var.services.state.db, { id, state });
  return refund;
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
  const { paid } = await readFields(c);
  if (!refund || (paid !== "yes" && paid !== "no")) return showNotFound(c, "No such refund is waiting for your word.");
  const audit = auditHook(
    c,
    "refund",
    `Recorded ${describeRefund(refund)} as ${paid === "yes" ? "paid" : "not paid"}.`,
  );
  await settleRefund(c.var.services.state, refund.id, paid === "yes", audit);
  return redirectWithFlash(c, "/outbox", "recorded");
}

async function resendOrDrop(c: ConsoleContext): Promise<Response> {
  const { state, outbox, now } = c.var.services;
  const { id, drop } = await readFields(c);
  const item = (await readUndelivered(state.db, now())).find((one) => one.id === id);
  if (!item) return showNotFound(c, "That is no longer waiting to be sent.");
  if (drop) await dropUndelivered(state, item.id, auditHook(c, "outbox", `Dropped unsent: ${item.label}.`));
  else await retryDelivery(outbox, item.id, auditHook(c, "outbox", `Tried again: ${item.label}.`));
  return redirectWithFlash(c, "/outbox", drop ? "recorded" : "retrying");
}

async function showCases(c: ConsoleContext): Promise<Response> {
  const { db } = c.var.services.state;
  const states = Object.keys(CASE_STATES) as CaseState[];
  const state = states.find((one) => one === c.req.query("show")) ?? "waiting";
  const search = readParam(c, "q").trim();
  const which = search ? { search } : state;
  const page = await readPage(c, async (limit, offset) => (await listCases(db, which, { limit, offset })).cases);
  const empty = search
    ? "No case has that email address or reference. Type the whole of it."
    : CASE_STATES[state].empty;
  const links = Object.fromEntries(states.map((one) => [CASE_STATES[one].label, `?show=${one}`]));
  return showPage(
    c,
    "Cases",
    <>
      <search>
        <form className="search">
          <Field name="q" label="Email address or reference" type="search" defaultValue={search} />
          <button type="submit">Search</button>
        </form>
      </search>
      <Filters links={links} current={search ? "" : `?show=${state}`} />
      <Table columns={CASE_COLUMNS} rows={page.rows} empty={page.newer ? "There are no more." : empty} />
      <Pager {...page} />
    </>,
  );
}

function LatestMessage({ reference, message, email, orderNumbers, isUrgent }: CaseSummary): ReactElement {
  const { base } = useViewer();
  return (
    <>
      <a href={`${base}/cases/${reference}`}>
        <bdi>{shorten(message, LINE_LENGTH) || "No message"}</bdi>
      </a>
      <small className="marks">
        <span>{[email, ...orderNumbers].join(" · ")}</span>
        {isUrgent && <Status tone="warn">Wants a change or refund</Status>}
      </small>
    </>
  );
}
