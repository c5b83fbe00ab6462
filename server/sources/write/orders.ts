// What each source lists of orders. An order is never dropped for being absent, since exports leave out old ones.

import { orderId } from "../../../tools/orders/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { emailHashes, type Hash, phoneHashes } from "../../config/secret.ts";
import type { OrderEntry } from "../entries.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import { areDifferentOrders, type OrderRecord } from "../rules/match-orders.ts";
import { mergeOrderRecords } from "../rules/merge-orders.ts";
import { daysBefore } from "../sync/pass.ts";
import { type Origin, queueOrder, queueOrders, type Run } from "./run.ts";

/** Nothing else is kept of an order's emails and phones. */
export function toOrderRecord(entry: OrderEntry, hash: Hash, secretCheck: string): OrderRecord {
  const { order, aliases, emails, phones } = entry;
  const hashes = [
    ...emails.flatMap((email) => emailHashes(email, hash)),
    ...phones.flatMap((phone) => phoneHashes(phone, hash)),
  ];
  const items = order.items.map((item) => ({ ...item, title: cut(item.title, MAX_LABEL_LENGTH) }));
  return {
    order: { ...order, items },
    aliases,
    contacts: [...new Set(hashes)],
    secretCheck,
    // Left out when false, since a store may have half a million of these.
    withholdsContacts: entry.withholdsContacts || undefined,
    isStatusImplied: entry.isStatusImplied || undefined,
    isPartial: entry.isPartial || undefined,
  };
}

/** `isOlderFile`: an older file has been put at this source's path, and undoes nothing that the newer one said. */
export function putOrder(run: Run, { source, asOf }: Origin, record: OrderRecord, isOlderFile: boolean): void {
  const number = orderId(record.order.number);
  const sql = "SELECT as_of, record FROM listed_orders WHERE source = ? AND number = ?";
  const row = run.get<{ as_of: string; record: string }>(sql, source, number);
  const stored: OrderRecord | undefined = row && JSON.parse(row.record);
  if (row && stored?.secretCheck === record.secretCheck) {
    const isFresher = hasLaterChange(stored, record) ?? (isOlderFile && row.as_of > asOf);
    if (isFresher || (record.isPartial && !stored.isPartial)) return;
  }
  const isAddition = stored && record.withholdsContacts && !areDifferentOrders(stored.order, record.order);
  const json = JSON.stringify(isAddition ? mergeOrderRecords(record, stored) : record);
  run.execute("INSERT OR REPLACE INTO listed_orders VALUES (?, ?, ?, ?)", number, source, asOf, json);
  queueOrder(run, number);
}

/** Undefined when the two do not both say when they last changed, or say the same. */
function hasLaterChange({ order: a }: OrderRecord, { order: b }: OrderRecord): boolean | undefined {
  if (!a.updatedAt || !b.updatedAt || a.updatedAt === b.updatedAt) return undefined;
  return Date.parse(a.updatedAt) > Date.parse(b.updatedAt);
}

/**
 * Moves `as_of` on for the orders that the last sync vouched for, now that their source reports no change to them.
 * One that a full reading did not list is left behind for good, and so is one too old for the source to report on.
 */
export function confirmOrders(
  run: Run,
  source: string,
  { last, now, days }: { last: string; now: string; days?: number },
): void {
  const placedFrom = days ? daysBefore(Date.parse(now), days) : "";
  const vouchedFor = `source = :source AND as_of >= :last AND as_of < :now
    AND coalesce(record ->> '$.order.placedAt', '') >= :placedFrom`;
  queueOrders(run, vouchedFor, { source, last, now, placedFrom });
  run.execute(`UPDATE listed_orders SET as_of = :now WHERE ${vouchedFor}`, { source, last, now, placedFrom });
}

/** Takes the hashes off a source's own record of an order, once its buyer is forgotten. */
export function eraseContacts(run: Run, source: string, number: string): void {
  run.execute(
    `UPDATE listed_orders SET record = json_set(record, '$.contacts', json('[]'), '$.isForgotten', json('true'))
     WHERE source = ? AND number = ?`,
    ...[source, number],
  );
}
