import { orderId, orderKey, orderKeys } from "../../../tools/orders/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { emailHashes, phoneHashes } from "../../shop/contacts.ts";
import { secretCheck } from "../../shop/secret.ts";
import type { OrderEntry } from "../entries.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import type { Run } from "./run.ts";

/** False when the order has no contact, so that nobody could prove it. */
export function putOrder(run: Run, source: string, { order, aliases, emails, phones, isPartial }: OrderEntry): boolean {
  const id = orderId(order.number);
  const hashes = [
    ...emails.flatMap((email) => emailHashes(email, run.hash)),
    ...phones.flatMap((phone) => phoneHashes(phone, run.hash)),
  ];
  const items = order.items.map((item) => ({ ...item, title: cut(item.title, MAX_LABEL_LENGTH) }));
  if (!isPartial) run.execute("DELETE FROM orders WHERE id = ?", id);
  const row = [id, source, run.loadedAt, secretCheck(run.hash), JSON.stringify({ ...order, items })];
  if (run.execute("INSERT OR IGNORE INTO orders VALUES (?, ?, ?, ?, ?)", ...row).changes > 0) {
    const keys = new Set([...orderKeys(order.number), ...aliases.map(orderKey)]);
    for (const key of keys) run.execute("INSERT INTO order_numbers VALUES (?, ?)", id, key);
    for (const hash of new Set(hashes)) run.execute("INSERT INTO order_contacts VALUES (?, ?)", id, hash);
  }
  return hashes.length > 0;
}
