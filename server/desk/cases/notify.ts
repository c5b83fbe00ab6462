// Tells the founder of a case at once.

import { scan } from "../../conversations/masking.ts";
import { consoleUrl } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { consume } from "../../guards/counters.ts";
import { founderChannels, notifyFounder } from "../../outbox/queue.ts";
import type { Desk } from "../desk.ts";
import { type Case, type CaseOrder, readCase } from "./records.ts";

/** Many visitors together could otherwise fill the founder's mailbox. The cases past this wait in the digest. */
const MAX_NOTICES_PER_HOUR = 20;
const MESSAGES_SHOWN = 5;

type CaseEvent = "opened" | "written" | "urgent" | "readdressed";

/** An answer to the founder's own reply is always passed on, since there can be no more of those than they wrote. */
export async function notifyOfCase(desk: Desk, db: StateDb, reference: string, event: CaseEvent): Promise<void> {
  if (founderChannels(desk.outbox).length === 0) return;
  const found = (await readCase(desk, reference, db)) as Case;
  const isAnswer = found.messages.at(-2)?.author === "store";
  const limit = { key: "case:notices", max: MAX_NOTICES_PER_HOUR, windowMs: 60 * 60_000 };
  if (!isAnswer && !(await consume(db, limit, desk.now()))) return;
  const link = await consoleUrl(db, desk.config(), `/cases/${reference}`);
  const subject = formatSubject(found, event);
  const message = found.messages.findLast(({ author, text }) => author === "shopper" && text)?.text ?? "";
  const action = `Reply in the console: ${link ?? "`floorwalker login` prints a link."}`;
  const text = [
    subject,
    `${found.email} wrote:\n${blockquote(message)}`,
    action,
    ...found.orders.map(formatOrder),
    found.orders.length === 0 && "No order was proved, so this may not be the customer that it says it is.",
    ...formatChat(found),
  ];
  // A chat channel is read by more people and `forget` cannot reach it, so it gets no address or phone.
  const brief = [subject, blockquote(scan(message).masked), action].join("\n\n");
  const key = `case:${reference}:${event}:${found.messages.length}`;
  const envelope = { key, label: `The notice of case ${reference}`, caseReference: reference };
  await notifyFounder(desk.outbox, db, envelope, { subject, text: text.filter(Boolean).join("\n\n"), brief });
}

/** It holds nothing that the shopper wrote. */
function formatSubject({ reference, isUrgent, orders }: Case, event: CaseEvent): string {
  const about = orders.length > 0 ? ` about ${orders.map(({ order }) => order.number).join(", ")}` : "";
  if (event === "urgent") return `Case ${reference}${about} is now urgent`;
  if (event === "readdressed") return `New reply address on case ${reference}${about}`;
  if (event === "written") return `New message on case ${reference}${about}`;
  return `${isUrgent ? "Urgent" : "New"} case ${reference}${about}`;
}

function formatOrder({ order, totalText, adminUrl, isReplyAddressOnOrder }: CaseOrder): string {
  return [
    `Order ${order.number}, proved: ${[order.status.replace("_", " "), totalText].filter(Boolean).join(", ")}`,
    ...order.items.slice(0, 10).map(({ quantity, title }) => `  ${quantity} × ${title}`),
    !isReplyAddressOnOrder && "  The reply address is not the order's own.",
    adminUrl && `  ${adminUrl}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function formatChat({ asked, quotes }: Case): string[] {
  const headings = quotes.map(({ page, heading }) => (page === heading ? `  ${page}` : `  ${page}: ${heading}`));
  return [
    asked.length > 0 ? `In the chat they asked:\n${blockquote(asked.slice(-MESSAGES_SHOWN).join("\n"))}` : "",
    quotes.length > 0 ? `They were shown:\n${headings.join("\n")}` : "",
  ];
}

/** Every line is marked, so that a shopper's words cannot pass for ours. */
function blockquote(text: string): string {
  return text.replace(/^/gm, "> ");
}
