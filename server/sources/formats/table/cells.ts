// A row's cells, without what a spreadsheet added to them.

import { stripVTControlCharacters } from "node:util";
import { type Cell, ShownNumber } from "./format.ts";
import type { ColumnType } from "./layout.ts";

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|итого|合計)\s*:?$/i;
const EXPONENT = /^-?\d(?:[.,]\d+)?E[+-]?\d{1,2}$/i;
/** 1,001 or 1001.0 */
const FORMATTED_SERIAL = /^(?:[1-9]\d{0,2}(?:[.,\s]\d{3})+|\d+)(?:[.,]0{1,2})?$/;

/** A blank row or a rule, a sum under the rest, or the header again where two exports were pasted together. */
export function isNoRecord(record: Cell[], header: string[]): boolean {
  const bare = (cell: Cell = ""): string => String(cell).trim();
  const first = record.findIndex((cell) => /[\p{L}\p{N}]/u.test(bare(cell)));
  if (first < 0 || header.every((cell, index) => bare(cell) === bare(record[index]))) return true;
  return TOTAL.test(bare(record[first])) && !record.slice(first + 1).some((cell) => /\p{L}{4}/u.test(bare(cell)));
}

export function readCell(cell: Cell, type: ColumnType | undefined): string {
  const isAmount = type === "amounts";
  if (typeof cell === "number") return isAmount ? cell.toFixed(4) : String(cell);
  if (cell instanceof ShownNumber && isAmount) return cell.amount;
  const text = stripVTControlCharacters(String(cell))
    // A database pads its text with these.
    .replaceAll("\0", "")
    .trim()
    // These marks keep a spreadsheet from reading text as a number or a formula: '0123 and ="0123".
    .replace(/^'(?=[=+@-]|[\d .()-]+$)/, "")
    .replace(/^="(.*)"$/, "$1");
  if (isAmount && EXPONENT.test(text)) return Number(text.replace(",", ".")).toFixed(4);
  return type === "serials" && FORMATTED_SERIAL.test(text) ? text.replace(/[.,]0{1,2}$|\D/g, "") : text;
}
