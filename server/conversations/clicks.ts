// What a shopper does after an answer: following a card's link, and placing an order.

import { createHash } from "node:crypto";
import { MARK_PROPERTY, orderId } from "../../tools/orders/records.ts";
import type { StateDb } from "../db/state.ts";
import type { ClickName } from "../db/state-tables/earnings.ts";

export const CLICK_NAMES: ClickName[] = ["product_click", "cart_click"];
/** More than a shopper makes. It bounds what one conversation can write. */
const MAX_CLICKS = 50;

/** The store's staff and apps see it on the order. It opens nothing, and the id cannot be worked out from it. */
export function toMark(conversationId: string): string {
  return createHash("sha256").update(`mark:${conversationId}`).digest("hex").slice(0, 24);
}

/**
 * Shopify returns a line's properties on the order. WooCommerce returns only a link's UTM tags, and those would
 * overwrite the store's record of which advertisement brought the shopper, so its links are left alone.
 */
export function markCartUrl(cartUrl: string, platform: string | undefined, conversationId: string): string {
  if (platform !== "shopify" || !conversationId) return cartUrl;
  const url = new URL(cartUrl);
  url.searchParams.set(`properties[${MARK_PROPERTY}]`, toMark(conversationId));
  return url.href;
}

/** A product counts once a day in a conversation, however often its link is followed. */
export async function countClick(
  db: StateDb,
  click: { conversation_id: string; day: string; name: ClickName; detail: string },
): Promise<void> {
  const { clicks } = await db
    .selectFrom("tallies")
    .select(({ fn }) => fn.countAll<number>().as("clicks"))
    .where("conversation_id", "=", click.conversation_id)
    .where("name", "in", CLICK_NAMES)
    .executeTakeFirstOrThrow();
  if (clicks >= MAX_CLICKS) return;
  const insert = db.insertInto("tallies").values({ ...click, count: 1 });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

/**
 * Notes the first number that a conversation's thank-you page gives. The records are not looked at here, so neither
 * the reply nor its timing tells whether there is such an order. server/digest/orders.ts matches it later.
 */
export async function claimOrder(db: StateDb, conversationId: string, number: string, now: number): Promise<void> {
  const call = { number: orderId(number), called_at: now };
  const chatted_at = db.selectFrom("conversations").select("started_at").where("id", "=", conversationId);
  await db
    .insertInto("order_claims")
    .values({ mark: toMark(conversationId), conversation_id: conversationId, chatted_at, ...call })
    .onConflict((conflict) => conflict.column("mark").doUpdateSet(call).where("order_claims.called_at", "is", null))
    .execute();
}
