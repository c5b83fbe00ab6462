// The one reader of tables. A format is a map of columns, and a function from rows to entries.

import { CsvError, type Options, parse } from "csv-parse/sync";
import { InputError } from "../../input-error.ts";
import type { Entry, Kind, Reading } from "../entries.ts";

export interface Row<Field extends string> {
  /** As a spreadsheet numbers it. */
  number: number;
  /** Trimmed, and empty when the file has no such column. */
  cells: Record<Field, string>;
  /** Set when its cells do not line up with the header, so that none of them can be trusted. */
  fault?: string;
}

export interface Table<Field extends string> {
  rows: Row<Field>[];
  /** Each field's column as this file names it, when it has one. */
  headers: Partial<Record<Field, string>>;
}

export interface TableFormat<Field extends string = string> {
  name: string;
  kind: Kind;
  /** Each field's possible headers. Case, spaces and punctuation do not count. Other columns are never read. */
  columns: Record<Field, string[]>;
  required: Field[];
  read(table: Table<Field>): Iterable<Entry>;
}

export const DELIMITERS = [",", ";", "\t", "|"];
/** Room for a title, a date and blank rows above the header. */
const HEADER_SEARCH_ROWS = 20;
const HEADER_SEARCH_LENGTH = 64 * 1024;
/** A separator that no space follows, and then a new line, in a cell that should be one short line. */
const SWALLOWED_ROW = /[,;\t|]\S.*[\r\n]/;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };

/** Null when no row near the top has the columns of a known format. */
export function readTable(name: string, text: string, formats: TableFormat[]): Reading | null {
  for (const delimiter of DELIMITERS) {
    for (const [index, header] of openingRows(text, delimiter).entries()) {
      const format = formats.find(({ columns, required }) =>
        required.every((field) => columnOf(header, columns[field]) >= 0),
      );
      if (!format) continue;
      const table = toTable(parseRows(name, text, delimiter), index, format);
      if (table.rows.length === 0) throw new InputError("no_rows", `${name} has a header and no rows.`);
      return { kind: format.kind, entries: format.read(table) };
    }
  }
  return null;
}

export function openingRows(text: string, delimiter: string): string[][] {
  const options = { ...LENIENT, delimiter, to: HEADER_SEARCH_ROWS, skip_records_with_error: true };
  return parse(text.slice(0, HEADER_SEARCH_LENGTH), options);
}

function parseRows(name: string, text: string, delimiter: string): string[][] {
  try {
    return parse(text, { ...LENIENT, delimiter });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isOpenQuote = error.code === "CSV_QUOTE_NOT_CLOSED";
    const cause = isOpenQuote ? "a quotation mark is never closed, so the file may have been cut short" : error.message;
    const message = `${name}, row ${Number(error.records) + 1}: ${cause}. Export it again.`;
    throw new InputError("bad_csv", message, { cause: error });
  }
}

function headerKey(header: string): string {
  return header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The first spelling that the header has wins. */
function columnOf(header: string[], spellings: string[] = []): number {
  const keys = header.map(headerKey);
  return spellings.map((spelling) => keys.indexOf(headerKey(spelling))).find((column) => column >= 0) ?? -1;
}

function toTable(records: string[][], headerIndex: number, format: TableFormat): Table<string> {
  const header = records[headerIndex] ?? [];
  const columns = Object.entries(format.columns).map(([field, names]) => ({ field, at: columnOf(header, names) }));
  const body = records
    .map((record, index) => ({ record, number: index + 1 }))
    .slice(headerIndex + 1)
    .filter(({ record }) => record.some((cell) => cell.trim() !== "") && !repeats(record, header));
  // Some programs leave off a row's empty cells. Where most rows are whole, though, a short one has been cut.
  const areRowsWhole = body.filter(({ record }) => record.length >= header.length).length > body.length / 2;
  const lastRead = Math.max(...columns.map(({ at }) => at));

  function faultOf(record: string[], cells: Record<string, string>): string | undefined {
    const isTooLong = record.slice(header.length).some((cell) => cell.trim() !== "");
    const isCut = areRowsWhole && record.length <= lastRead;
    if (isTooLong || isCut) return `it has ${record.length} cells where the header has ${header.length}`;
    const hasSwallowedARow = format.required.some((field) => SWALLOWED_ROW.test(cells[field] ?? ""));
    return hasSwallowedARow ? "a stray quotation mark has run it together with the next row" : undefined;
  }

  const rows = body.map(({ record, number }) => {
    const cells = Object.fromEntries(columns.map(({ field, at }) => [field, plain(record[at] ?? "")]));
    return { number, cells, fault: faultOf(record, cells) };
  });
  const named = columns.filter(({ at }) => at >= 0).map(({ field, at }) => [field, header[at]?.trim()]);
  return { rows, headers: Object.fromEntries(named) };
}

/** Two exports pasted together carry the header twice. */
function repeats(record: string[], header: string[]): boolean {
  return record.length === header.length && record.every((cell, index) => cell.trim() === header[index]?.trim());
}

/** Without the marks that keep a spreadsheet from reading digits as a number: '0123 and ="0123". */
function plain(cell: string): string {
  return cell
    .trim()
    .replace(/^'(?=[+-]?[\d .()-]+$)/, "")
    .replace(/^="(.*)"$/, "$1");
}
