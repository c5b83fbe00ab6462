// From a row as the file has it to the cells that a format reads, without what a spreadsheet added to them.

import { stripVTControlCharacters } from "node:util";
import { tidyHeader } from "./column-error.ts";
import { type Cell, type Row, ShownNumber } from "./format.ts";
import type { Layout } from "./layout.ts";

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|итого|合計)\s*:?$/i;
const EXPONENT = /^-?\d(?:[.,]\d+)?E[+-]?\d{1,2}$/i;
/** 1,001 or 1001.0 */
const FORMATTED_SERIAL = /^(?:[1-9]\d{0,2}(?:[.,\s]\d{3})+|\d+(?=[.,]0{1,2}$))/;

interface Column {
  /** Its field, or else its role. */
  name: string;
  isField: boolean;
  isAmount: boolean;
  isSerial: boolean;
  position: number;
  header: string;
}

/** A layout with the columns that are read. */
export type ReadLayout = Layout & { columns: Column[] };

export function listColumns({ at, roles, header, format }: Layout): Column[] {
  const column = (name: string, position: number, isField: boolean): Column => ({
    name,
    isField,
    isAmount: format.amounts.includes(name),
    isSerial: format.serials?.includes(name) ?? false,
    position,
    header: tidyHeader(header[position] ?? ""),
  });
  // A series is read in the order of its numbers, wherever its columns have been moved.
  const numberOf = ({ header }: Column): number => Number(/\d+/.exec(header)?.[0] ?? 0);
  const series = roles.flatMap((role, position) => (role ? column(role, position, false) : []));
  return [
    ...Object.entries(at).flatMap(([field, position]) => (position === undefined ? [] : column(field, position, true))),
    ...series.sort((a, b) => numberOf(a) - numberOf(b)),
  ];
}

/** A blank row or a rule, a sum under the rest, or the header again where two exports were pasted together. */
export function isNoRecord(record: Cell[], header: string[]): boolean {
  const bare = (cell: Cell = ""): string => String(cell).trim();
  const first = record.findIndex((cell) => /[\p{L}\p{N}]/u.test(bare(cell)));
  if (first < 0 || header.every((cell, index) => bare(cell) === bare(record[index]))) return true;
  return TOTAL.test(bare(record[first])) && !record.slice(first + 1).some((cell) => /\p{L}{4}/u.test(bare(cell)));
}

export function readValues(record: Cell[], columns: Column[]): string[] {
  return columns.map(({ position, isAmount, isSerial }) => {
    const cell = record[position] ?? "";
    if (typeof cell === "number") return isAmount ? cell.toFixed(4) : String(cell);
    if (cell instanceof ShownNumber && isAmount) return cell.amount;
    // These marks keep a spreadsheet from reading text as a number or a formula: '0123 and ="0123".
    const text = stripVTControlCharacters(String(cell))
      .trim()
      .replace(/^'(?=[=+@-]|[\d .()-]+$)/, "")
      .replace(/^="(.*)"$/, "$1");
    if (isAmount && EXPONENT.test(text)) return Number(text.replace(",", ".")).toFixed(4);
    return isSerial ? unformatted(text) : text;
  });
}

function unformatted(serial: string): string {
  const digits = FORMATTED_SERIAL.exec(serial)?.[0];
  return digits && /^(?:[.,]0{1,2})?$/.test(serial.slice(digits.length)) ? digits.replace(/\D/g, "") : serial;
}

export function toCells({ format, columns }: ReadLayout, values: string[]): Record<string, string> {
  const cells: Record<string, string> = {};
  for (const field in format.columns) cells[field] = "";
  for (const [index, { name, isField }] of columns.entries()) if (isField) cells[name] = values[index] ?? "";
  return cells;
}

export function toOtherCells(columns: Column[], values: string[]): Row<string>["others"] {
  return columns.flatMap(({ name, isField, header }, index) =>
    isField ? [] : { role: name, header, cell: values[index] ?? "" },
  );
}
