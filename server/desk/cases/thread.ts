// A case as its shopper sees it, and what they add to it once it is open.

import type { StateDb } from "../../db/state.ts";
import type { CaseMessageRow, CaseRow } from "../../db/state-tables/desk.ts";
import { consumeAll, type Visitor, visitorLimits } from "../../guards/counters.ts";
import { canMail } from "../../outbox/mail.ts";
import type { Desk } from "../desk.ts";
import { notifyOfCase } from "./notify.ts";
import { lockCase, readMessages, saveMessage, updateCase } from "./records.ts";
import { redirectReplyMail } from "./reply-mail.ts";
import { findTokenCase } from "./tokens.ts";

export const CASE_WINDOW_MS = 60 * 60_000;

/** All that a thread's token shows. */
export interface Thread {
  reference: string;
  isClosed: boolean;
  /** Whether a reply goes by mail too. */
  isMailed: boolean;
  messages: { author: "shopper" | "store"; text: string; at: string }[];
}

export interface ShopperMessage {
  visitor: Visitor;
  /** Empty when they only correct their address. */
  message: string;
  /** It asks for a refund, a cancellation or a change. */
  isUrgent?: boolean;
  /** Where replies go from now on. Only the case's conversation may give one. */
  email?: string;
  /** How many messages the sender had seen. The same words after those are this message, sent again. */
  after?: number;
}

export async function readThread(desk: Desk, token: string): Promise<Thread | undefined> {
  const { db } = desk.state;
  const row = await findTokenCase(db, token, desk.now());
  if (!row) return undefined;
  const said = withWords(await readMessages(db, row.reference));
  const messages = said.map(({ author, text, written_at }) => ({
    author,
    text,
    at: new Date(written_at).toISOString(),
  }));
  return { reference: row.reference, isClosed: row.state === "closed", isMailed: canMail(desk.outbox), messages };
}

function withWords(messages: CaseMessageRow[]): CaseMessageRow[] {
  return messages.filter(({ text }) => text !== "");
}

type AddResult = "added" | "readdressed" | "repeat" | "closed" | "rate_limited";

export async function writeToThread(
  desk: Desk,
  token: string,
  request: Omit<ShopperMessage, "email">,
): Promise<AddResult | "no_thread"> {
  const written = await desk.state.durableTransaction(async (db) => {
    const found = await findTokenCase(db, token, desk.now());
    const row = found && (await lockCase(db, found.reference));
    return row ? addToCase(desk, db, row, request) : "no_thread";
  });
  desk.outbox.wake();
  return written;
}

/** `row` is locked. The founder is told of whatever is new. */
export async function addToCase(desk: Desk, db: StateDb, row: CaseRow, request: ShopperMessage): Promise<AddResult> {
  const { reference } = row;
  const messages = await readMessages(db, reference);
  const text = isRepeat(messages, request) ? "" : request.message;
  const { email = row.email } = request;
  const isNewAddress = email.toLowerCase() !== row.email.toLowerCase();
  if (!text && !isNewAddress) return "repeat";
  if (row.state === "closed") return "closed";
  // The first answer to a reply is always let through: there can be no more of those than the founder has written.
  const isAnswer = !isNewAddress && messages.at(-1)?.author === "store";
  if (!isAnswer && !(await consumeCaseLimit(desk, db, request.visitor, reference))) return "rate_limited";

  const position = messages.length + 1;
  await saveMessage(desk, db, { case_reference: reference, position, author: "shopper", text, email: request.email });
  const isNewlyUrgent = text !== "" && request.isUrgent === true && row.is_urgent === 0;
  const is_urgent = isNewlyUrgent ? 1 : row.is_urgent;
  await updateCase(db, reference, { email, is_urgent, ...(text && startWaiting(row, desk.now())) });
  if (isNewAddress) await redirectReplyMail(desk, db, { ...row, email }, messages);
  const news = isNewlyUrgent ? "urgent" : "written";
  await notifyOfCase(desk, db, reference, text ? news : "readdressed");
  return text ? "added" : "readdressed";
}

/** Asking again does not shorten the wait of a case that is waiting already. */
export function startWaiting({ state }: CaseRow, now: number): Partial<CaseRow> {
  return state === "waiting" ? {} : { state: "waiting", updated_at: now };
}

function isRepeat(messages: CaseMessageRow[], { message, after = Infinity }: ShopperMessage): boolean {
  const said = withWords(messages);
  const recent = said.slice(Math.min(after, said.length - 1));
  return recent.some(({ author, text }) => author === "shopper" && text === message);
}

/** The case is counted too, since its token may be used from many addresses. */
export function consumeCaseLimit(desk: Desk, db: StateDb, visitor: Visitor, reference: string): Promise<boolean> {
  const limit = { key: "case", max: desk.config().cases.perHour, windowMs: CASE_WINDOW_MS };
  return consumeAll(db, [...visitorLimits(visitor, limit), { ...limit, key: `thread:${reference}` }], desk.now());
}
