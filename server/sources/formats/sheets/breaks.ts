// Quantity breaks, in a sheet's two ways: a column for each quantity ("100+"), or pairs ("Qty 1" with "Price 1").

import type { PriceBreak } from "../../../../tools/catalog/records.ts";
import type { Row } from "../table/format.ts";
import { cellsWithRole } from "../table/rows.ts";
import { readCount } from "../table/values.ts";
import { significantWords } from "./headers.ts";

const PRICE = /^(?:price|prices|prc|p|list|retail|prix|preis|precio|preco|prezzo|prijs|цена)$/;
const QUANTITY = /^(?:qty|quantity|q|min|pcs|pieces|units|x|stk|stuck|menge|quantite|cantidad|unidades|uds|pz|шт)$/;
const LINKING = /^(?:at|for|from|to|or|and|more|up|plus|tier|break|ab|bis|a|des|partir|desde|от)$/;

interface Heading {
  number: number;
  saysPrice: boolean;
  saysQuantity: boolean;
  /** Such as "100+" or "100-249". */
  isRange: boolean;
}

/** Undefined when the header has any word that we do not know, such as "cost" or "net". */
function parseBreakHeader(header: string): Heading | undefined {
  const words = significantWords(header.replace(/(?<=\d)[.,\s](?=\d{3}(?!\d))/g, ""));
  const numbers = words.filter((word) => /^\d+$/.test(word)).map(Number);
  const [number] = numbers;
  const isKnown = words.every((word) => [/^\d+$/, PRICE, QUANTITY, LINKING].some((pattern) => pattern.test(word)));
  const isYear = number !== undefined && number > 2000 && number < 2100;
  if (!number || isYear || numbers.length > 2 || !isKnown) return undefined;
  const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const isRange = numbers.length === 2 || /[+≥>@]/.test(header) || says(/^(?:ab|from|desde|от|partir)$/);
  return { number, saysPrice: says(PRICE), saysQuantity: says(QUANTITY), isRange };
}

export function findBreakRoles(header: string[], hasPriceColumn: boolean): (string | undefined)[] {
  const headings = header.map(parseBreakHeader);
  const found = headings.filter((heading) => heading !== undefined);
  const isQuantity = (heading: Heading): boolean => !heading.saysPrice && !heading.isRange && heading.number < 20;
  const pairedWith = (heading: Heading): Heading | undefined =>
    found.find((other) => other.number === heading.number && other.saysPrice !== heading.saysPrice);
  if (found.some((heading) => isQuantity(heading) && pairedWith(heading))) {
    return headings.map(
      (heading) => heading && pairedWith(heading) && (heading.saysPrice ? "tierPrice" : "tierQuantity"),
    );
  }
  const numbers = found.map(({ number }) => number).sort((a, b) => a - b);
  // Shoe sizes and price levels are numbered too, but in small steps. A quantity given twice is a list and a net price.
  const rises = numbers.every((number, index) => index === 0 || number >= (numbers[index - 1] ?? 0) * 1.2);
  const isBare = found.every(({ saysPrice, saysQuantity, isRange }) => !saysPrice && !saysQuantity && !isRange);
  const areBreaks = rises && (numbers.at(-1) ?? 0) >= 5 && (!isBare || (found.length > 1 && !hasPriceColumn));
  return headings.map((heading) => (heading && areBreaks ? "break" : undefined));
}

const quantityByHeader = new Map<string, number | undefined>();

export function readBreaks(row: Row<string>, readPrice: (cell: string, column: string) => number | null): PriceBreak[] {
  const tierQuantities = cellsWithRole(row, "tierQuantity");
  const tiers = cellsWithRole(row, "tierPrice").map((cell, index) => ({
    quantity: readCount(tierQuantities[index]?.replace(/\s*(?:\+|-\s*\d.*)$/, "") ?? "", "break's quantity"),
    priceE4: readPrice(cell, "break's price"),
  }));
  const columns = row.others
    .filter(({ role }) => role === "break")
    .map(({ header, cell }) => {
      if (!quantityByHeader.has(header)) quantityByHeader.set(header, parseBreakHeader(header)?.number);
      return { quantity: quantityByHeader.get(header), priceE4: readPrice(cell, `price for ${header}`) };
    });
  return [...tiers, ...columns]
    .flatMap(({ quantity, priceE4 }) => (quantity && quantity > 0 && priceE4 ? { quantity, priceE4 } : []))
    .sort((a, b) => a.quantity - b.quantity);
}
