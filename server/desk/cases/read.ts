import { readOrder } from "../../../tools/orders/queries.ts";
import type { LoadedOrder } from "../../../tools/orders/records.ts";
import { emailHashes } from "../../shop/contacts.ts";
import type { Shop } from "../../shop/open.ts";
import type { CaseRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import { formatAmountE4 } from "../refunds/amount.ts";
import { orderAdminUrl } from "./admin-link.ts";
import { differsInIdOrDate, type Evidence } from "./evidence.ts";
import { buildReadMark, readMessages } from "./messages.ts";

export type CaseState = CaseRow["state"];

export interface CaseSummary {
  reference: string;
  state: CaseState;
  isUrgent: boolean;
  email: string;
  /** The shopper's latest message. */
  message: string;
  orderNumbers: string[];
  openedAt: number;
  /** For a waiting case, when it began to wait. */
  updatedAt: number;
}

export interface Case extends Evidence, Omit<CaseSummary, "message" | "orderNumbers"> {
  /** Null once the conversation has expired. */
  conversationId: string | null;
  /** `email` is the address that the shopper gave with that message. Replies go to the case's own. */
  messages: { author: "shopper" | "store"; text: string; email: string | null; at: number }[];
  orders: CaseOrder[];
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

export async function readCase(shop: Shop, reference: string, db: StateDb = shop.state.db): Promise<Case | undefined> {
  const row = await db.selectFrom("cases").selectAll().where("reference", "=", reference).executeTakeFirst();
  if (!row) return undefined;
  const messages = await readMessages(db, reference);
  const orders = await readOrderRows(db, [reference]);
  return {
    ...toCaseHeader(row),
    ...(JSON.parse(row.evidence) as Evidence),
    conversationId: row.conversation_id,
    readMark: buildReadMark(row, messages),
    messages: messages.map(({ author, text, email, written_at }) => ({ author, text, email, at: written_at })),
    orders: orders.map(({ order_id, record }) => toCaseOrder(shop, order_id, JSON.parse(record), row.email)),
  };
}

/** Waiting cases come urgent first and then oldest first. The others come latest first. */
export async function listCases(
  shop: Shop,
  state: CaseState,
  { limit = 50, offset = 0 } = {},
): Promise<{ count: number; cases: CaseSummary[] }> {
  const { db } = shop.state;
  const inState = db.selectFrom("cases").where("state", "=", state);
  const { count } = await inState.select(({ fn }) => fn.countAll<number>().as("count")).executeTakeFirstOrThrow();
  const ordered =
    state === "waiting"
      ? inState.orderBy("is_urgent", "desc").orderBy("opened_at")
      : inState.orderBy("updated_at", "desc");
  const rows = await ordered
    .orderBy("reference")
    .select(["reference", "state", "is_urgent", "email", "opened_at", "updated_at"])
    .select(({ selectFrom }) =>
      selectFrom("case_messages")
        .select("text")
        .whereRef("case_reference", "=", "reference")
        .where("author", "=", "shopper")
        .orderBy("position", "desc")
        .limit(1)
        .as("message"),
    )
    .limit(limit)
    .offset(offset)
    .execute();
  const orders = await readOrderRows(
    db,
    rows.map(({ reference }) => reference),
  );
  const numbersOn = (reference: string): string[] =>
    orders.filter((order) => order.case_reference === reference).map(({ record }) => JSON.parse(record).number);
  return {
    count,
    cases: rows.map((row) => ({
      ...toCaseHeader(row),
      message: row.message ?? "",
      orderNumbers: numbersOn(row.reference),
    })),
  };
}

async function readOrderRows(db: StateDb, references: string[]) {
  if (references.length === 0) return [];
  return db
    .selectFrom("case_orders")
    .selectAll()
    .where("case_reference", "in", references)
    .orderBy("order_id")
    .execute();
}

function toCaseHeader(row: Pick<CaseRow, "reference" | "state" | "is_urgent" | "email" | "opened_at" | "updated_at">) {
  const { reference, state, email } = row;
  return { reference, state, email, isUrgent: row.is_urgent === 1, openedAt: row.opened_at, updatedAt: row.updated_at };
}

function toCaseOrder(shop: Shop, orderId: string, whenProved: LoadedOrder, email: string): CaseOrder {
  const current = readOrder(shop.store, orderId) ?? whenProved;
  const isReplaced = differsInIdOrDate(whenProved, current);
  const order = isReplaced ? whenProved : current;
  const currency = order.currency ?? shop.config.store.currency;
  const textOf = (amountE4: number | null): string | null =>
    amountE4 === null || !currency ? null : formatAmountE4(amountE4, currency);
  const [person = ""] = emailHashes(email, shop.hash);
  const contact = shop.store.get("SELECT 1 FROM order_contacts WHERE order_id = ? AND hash = ?", orderId, person);
  return {
    orderId,
    order,
    whenProved,
    isReplaced,
    totalText: textOf(order.totalE4),
    refundedText: textOf(order.refundedE4),
    adminUrl: orderAdminUrl(order, shop.config),
    isReplyAddressOnOrder: contact !== undefined,
  };
}
