import type { Order } from "../../../tools/orders/records.ts";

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
