// Cases as stored: reading one with its messages and orders, listing them, and locking and changing one.

import { type RawBuilder, sql } from "kysely";
import { readOrder } from "../../../tools/orders/queries.ts";
import type { LoadedOrder, Order } from "../../../tools/orders/records.ts";
import type { Part } from "../../../tools/parts.ts";
import type { Config } from "../../config/schema.ts";
import { emailHashes } from "../../config/secret.ts";
import { appendTurn } from "../../conversations/turns.ts";
import type { StateDb } from "../../db/state.ts";
import type { CaseMessageRow, CaseRow, DeskTables } from "../../db/state-tables/desk.ts";
import { formatAmountE4 } from "../../format.ts";
import { toStoreDay } from "../../time.ts";
import type { Desk } from "../desk.ts";
import { type Evidence, isAnotherOrder } from "./evidence.ts";

const HEADER_COLUMNS = ["reference", "state", "is_urgent", "email", "opened_at", "updated_at"] as const;

export type CaseState = CaseRow["state"];

interface CaseHeader {
  reference: string;
  state: CaseState;
  isUrgent: boolean;
  email: string;
  openedAt: number;
  /** For a waiting case, when it began to wait. */
  updatedAt: number;
}

export interface CaseSummary extends CaseHeader {
  /** The shopper's latest message. */
  message: string;
  orderNumbers: string[];
}

export interface Case extends CaseHeader, Evidence {
  /** Null once the conversation has expired. */
  conversationId: string | null;
  /** `email` is the address that the shopper gave with that message. Replies go to the latest. */
  messages: { author: "shopper" | "store"; text: string; email: string | null; at: number }[];
  orders: CaseOrder[];
  draft: string | null;
  /** It goes back with a reply or a closing, which is refused if the shopper has added anything since. */
  readMark: string;
}

export interface CaseOrder {
  orderId: string;
  /** As the records hold it now, or as they did when it was proved if they no longer do. */
  order: LoadedOrder;
  whenProved: LoadedOrder;
  /** The records now give its number to another order. */
  isReplaced: boolean;
  totalText: string | null;
  refundedText: string | null;
  adminUrl: string | null;
  isReplyAddressOnOrder: boolean;
}

export async function readCase(desk: Desk, reference: string, db: StateDb = desk.state.db): Promise<Case | undefined> {
  const row = await db.selectFrom("cases").selectAll().where("reference", "=", reference).executeTakeFirst();
  if (!row) return undefined;
  const messages = await readMessages(db, reference);
  const orders = await readOrderRows(db, [reference]);
  return {
    ...toCaseHeader(row),
    ...(JSON.parse(row.evidence) as Evidence),
    conversationId: row.conversation_id,
    draft: row.draft,
    readMark: buildReadMark(row, messages),
    messages: messages.map(({ author, text, email, written_at }) => ({ author, text, email, at: written_at })),
    orders: orders.map(({ order_id, record }) => toCaseOrder(desk, order_id, JSON.parse(record), row.email)),
  };
}

/** Waiting cases come urgent first and then oldest first. The others come latest first. */
export async function listCases(
  db: StateDb,
  which: CaseState | { search: string },
  { limit = 50, offset = 0 } = {},
): Promise<{ count: number; cases: CaseSummary[] }> {
  const matching = db
    .selectFrom("cases")
    .where(typeof which === "string" ? sql<boolean>`state = ${which}` : matchesSearch(which.search));
  const { count } = await matching.select(({ fn }) => fn.countAll<number>().as("count")).executeTakeFirstOrThrow();
  const ordered =
    which === "waiting"
      ? matching.orderBy("is_urgent", "desc").orderBy("opened_at")
      : matching.orderBy("updated_at", "desc");
  const rows = await ordered
    .orderBy("reference")
    .select(HEADER_COLUMNS)
    .select(({ selectFrom }) =>
      selectFrom("case_messages")
        .select("text")
        .whereRef("case_reference", "=", "reference")
        .where("author", "=", "shopper")
        .where("text", "!=", "")
        .orderBy("position", "desc")
        .limit(1)
        .as("message"),
    )
    .limit(limit)
    .offset(offset)
    .execute();
  const references = rows.map(({ reference }) => reference);
  const orders = await readOrderRows(db, references);
  const cases = rows.map((row) => {
    const own = orders.filter((order) => order.case_reference === row.reference);
    const orderNumbers = own.map(({ record }) => JSON.parse(record).number);
    return { ...toCaseHeader(row), message: row.message ?? "", orderNumbers };
  });
  return { count, cases };
}

/** A whole reference, or a whole address that the shopper has given on the case, in upper or lower case. */
function matchesSearch(search: string): RawBuilder<boolean> {
  const reference = search.toUpperCase().replace(/[\s#-]/g, "");
  const isAddress = sql`lower(email) = lower(${search.trim()})`;
  return sql`(replace(reference, '-', '') = ${reference} OR ${isAddress}
    OR reference IN (SELECT case_reference FROM case_messages WHERE ${isAddress}))`;
}

async function readOrderRows(db: StateDb, references: string[]): Promise<DeskTables["case_orders"][]> {
  if (references.length === 0) return [];
  return db
    .selectFrom("case_orders")
    .selectAll()
    .where("case_reference", "in", references)
    .orderBy("order_id")
    .execute();
}

function toCaseHeader(row: Pick<CaseRow, (typeof HEADER_COLUMNS)[number]>): CaseHeader {
  const { reference, state, email } = row;
  return { reference, state, email, isUrgent: row.is_urgent === 1, openedAt: row.opened_at, updatedAt: row.updated_at };
}

function toCaseOrder(desk: Desk, orderId: string, whenProved: LoadedOrder, email: string): CaseOrder {
  const { store, config, hash } = desk;
  const current = readOrder(store, orderId) ?? whenProved;
  const isReplaced = isAnotherOrder(whenProved, current);
  const order = isReplaced ? whenProved : current;
  const currency = order.currency ?? config().store.currency;
  const format = (amountE4: number | null): string | null =>
    amountE4 === null || !currency ? null : formatAmountE4(amountE4, currency);
  const [person = ""] = emailHashes(email, hash);
  const contact = store.get("SELECT 1 FROM order_contacts WHERE order_id = ? AND hash = ?", orderId, person);
  return {
    orderId,
    order,
    whenProved,
    isReplaced,
    totalText: format(order.totalE4),
    refundedText: format(order.refundedE4),
    adminUrl: orderAdminUrl(order, config()),
    isReplyAddressOnOrder: contact !== undefined,
  };
}

/** Reads a case, and makes any other transaction on it wait for this one. Its conversation is locked first, if at all. */
export function lockCase(db: StateDb, reference: string): Promise<CaseRow | undefined> {
  return db
    .updateTable("cases")
    .set({ updated_at: sql`updated_at` })
    .where("reference", "=", reference)
    .returningAll()
    .executeTakeFirst();
}

/** Everything that changes both takes the conversation first, so that no two transactions wait on each other. */
export async function lockCaseAndConversation(db: StateDb, reference: string): Promise<CaseRow | undefined> {
  await db
    .updateTable("conversations")
    .set({ updated_at: sql`updated_at` })
    .where("id", "in", db.selectFrom("cases").select("conversation_id").where("reference", "=", reference))
    .execute();
  return lockCase(db, reference);
}

export async function updateCase(db: StateDb, reference: string, changes: Partial<CaseRow>): Promise<void> {
  await db.updateTable("cases").set(changes).where("reference", "=", reference).execute();
}

type NewMessage = Pick<CaseMessageRow, "case_reference" | "position" | "author" | "text"> & { email?: string };

export async function saveMessage({ hash, now }: Desk, db: StateDb, message: NewMessage): Promise<void> {
  const person = message.email && emailHashes(message.email, hash)[0];
  await db
    .insertInto("case_messages")
    .values({ ...message, person, written_at: now() })
    .execute();
}

/** Adds a turn of the store's own to the conversation that a case came from. */
export async function addToTranscript(
  desk: Desk,
  db: StateDb,
  conversationId: string,
  id: string,
  part: Part,
): Promise<void> {
  const now = desk.now();
  const day = toStoreDay(now, desk.config().store.timezone);
  await db.updateTable("conversations").set({ updated_at: now }).where("id", "=", conversationId).execute();
  await appendTurn(db, { id, conversation_id: conversationId, day, message: "", parts: [part], started_at: now });
}

export function readMessages(db: StateDb, reference: string): Promise<CaseMessageRow[]> {
  return db
    .selectFrom("case_messages")
    .selectAll()
    .where("case_reference", "=", reference)
    .orderBy("position")
    .execute();
}

/** Changes when the shopper writes again or the case turns urgent, and with nothing that the founder does. */
export function buildReadMark({ is_urgent }: CaseRow, messages: CaseMessageRow[]): string {
  return `${messages.filter(({ author }) => author === "shopper").length}:${is_urgent}`;
}

const ADMIN_PATHS = {
  shopify: { byId: "/admin/orders/{id}", byNumber: "/admin/orders?query={number}" },
  woocommerce: {
    byId: "/wp-admin/post.php?post={id}&action=edit",
    byNumber: "/wp-admin/edit.php?post_type=shop_order&s={number}",
  },
};

/** The order's page in the store's own admin, or a search for it when the export gave no id. */
export function orderAdminUrl(order: Order, config: Config): string | null {
  const template = config.cases.orderUrl ?? defaultAdminTemplate(order, config.store.url);
  if (!template || (template.includes("{id}") && !order.platformId)) return null;
  return template
    .replaceAll("{id}", encodeURIComponent(order.platformId ?? ""))
    .replaceAll("{number}", encodeURIComponent(order.number.replace(/^#/, "")));
}

function defaultAdminTemplate({ platform, platformId }: Order, storeUrl: string | undefined): string | null {
  if (!platform || !storeUrl) return null;
  // WordPress can live in a folder. On Shopify a path is only a language or a market.
  const root = platform === "shopify" ? new URL(storeUrl).origin : storeUrl.replace(/\/$/, "");
  return root + ADMIN_PATHS[platform][platformId ? "byId" : "byNumber"];
}
