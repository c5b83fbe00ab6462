// The items on one row of a sheet of orders: in columns of their own, or packed into one cell.

import type { Order } from "../../../tools/orders/records.ts";
import type { Row } from "../table/format.ts";
import { badCell, cellsWithRole } from "../table/rows.ts";
import { listOf, withoutEntities } from "../words.ts";
import type { Field } from "./order-columns.ts";

type Item = Order["items"][number];

export function itemsOf(row: Row<Field>): Item[] {
  const { itemTitle, itemQuantity, items } = row.cells;
  // One plugin writes both series, for the same items.
  const packed = cellsWithRole(row, "packedItem").filter(Boolean).flatMap(unpack);
  if (packed.length > 0) return packed;
  const counts = cellsWithRole(row, "itemCount");
  const numbered = cellsWithRole(row, "itemName").flatMap((title, index) =>
    title ? toItem(title, counts[index]) : [],
  );
  if (numbered.length > 0) return numbered;
  if (itemTitle && itemQuantity) return [toItem(itemTitle, itemQuantity)];
  const list = itemTitle || items;
  if (/(?:^|\|)name:/.test(list)) return listOf(list, /;(?=\w+:)/).flatMap(unpack);
  // Under "Items" some sheets only count them.
  if (!/\p{L}/u.test(list)) return [];
  const written = listOf(list, /[;|\n]|,\s*(?=\d+\s?[x×]\s)|(?<=[x×]\s?\d+),/);
  return written.length === 1 && itemQuantity ? [toItem(list, itemQuantity)] : written.map(fromWords);
}

/** "name:Harbor Mug|sku:HM-1|quantity:2|total:25.00" */
function unpack(cell: string): Item[] {
  const field = (key: string): string | undefined => new RegExp(`(?:^|\\|)${key}:([^|]*)`).exec(cell)?.[1];
  const title = field("name");
  return title ? [toItem(title, field("quantity"))] : [];
}

/** "2 x Harbor Mug" or "Harbor Mug × 2". In "8 x 10 Print" and "Print 8 x 10" the figures are a size. */
function fromWords(words: string): Item {
  const before = /^(\d+)\s?[x×]\s+(\D.*)$/i.exec(words);
  if (before) return toItem(before[2] ?? "", before[1]);
  const after = /^(.*[^\d\s])\s+\(?[x×]\s?(\d+)\)?$/i.exec(words.slice(0, 400));
  return after ? toItem(after[1] ?? "", after[2]) : toItem(words);
}

/** WooCommerce sells by the metre too, so a quantity may have a fraction. */
function toItem(title: string, written = ""): Item {
  const digits = written
    .trim()
    .replace(/(?<=^[1-9]\d*)[.,\s](?=\d{3}$)/, "")
    .replace(",", ".");
  if (!/^(?:\d+(?:\.\d+)?)?$/.test(digits)) throw badCell("item quantity", written, "is not a number of items");
  return { title: withoutEntities(title).replace(/\s+/g, " ").trim(), quantity: Number(digits || 1) };
}
