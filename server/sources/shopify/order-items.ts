import { MARK_PROPERTY, type Order } from "../../../tools/orders/records.ts";

/** An edit or a return lowers `currentQuantity`, and leaves `quantity` as it was ordered. */
export interface LineItem {
  title: string;
  quantity: number;
  currentQuantity: number;
}

/** What is still on the order, or what was on it if nothing is. */
export function remainingItems(lines: LineItem[]): Order["items"] {
  const isEmptied = lines.every(({ currentQuantity }) => currentQuantity === 0);
  const items = lines.map(({ title, quantity, currentQuantity }) => ({
    title,
    quantity: isEmptied ? quantity : currentQuantity,
  }));
  return items.filter(({ quantity }) => quantity > 0);
}

/** Other properties may hold a name to engrave, and anyone can type a link, so only what looks like a mark is kept. */
export function findChatMarks(properties: { key: string; value: string | null }[]): Order["chatMarks"] {
  const values = properties.filter(({ key }) => key === MARK_PROPERTY).map(({ value }) => value ?? "");
  const marks = new Set(values.filter((value) => /^[\da-f]{24}$/.test(value)));
  return marks.size > 0 ? [...marks] : undefined;
}
