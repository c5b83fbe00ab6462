// The one reader of tables. It sets every row aside under its record's key, and then gives a format one record at a
// time.

import { stripVTControlCharacters } from "node:util";
import { InputError } from "../../../errors.ts";
import { pluralize } from "../../../format.ts";
import type { ReadContext } from "../../choices.ts";
import { type Entry, warning } from "../../entries.ts";
import { MAX_ID_LENGTH, MAX_ROWS_OF_A_RECORD } from "../../limits.ts";
import { Spool } from "../../spool.ts";
import { tidyHeader } from "./column-error.ts";
import { type DateOrder, inferDateOrder, readDate } from "./dates.ts";
import { type Cell, type Group, type Row, ShownNumber } from "./format.ts";
import { type Column, type Layout, listColumns } from "./layout.ts";
import { type DecimalMark, inferDecimalMark, readAmount, yesOrNo } from "./values.ts";

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|итого|合計)\s*:?$/i;
const EXPONENT = /^-?\d(?:[.,]\d+)?E[+-]?\d{1,2}$/i;
/** 1,001 or 1001.0 */
const FORMATTED_SERIAL = /^(?:[1-9]\d{0,2}(?:[.,\s]\d{3})+|\d+)(?:[.,]0{1,2})?$/;
/** A separator that no space follows, and then a new line, in a cell that should be one short line. */
const SWALLOWED_ROW = /[,;\t|]\S.*[\r\n]/;
const MAX_NAMED_ROWS = 10;
const SHORT_FIELDS = ["handle", "id", "sku", "title", "price", "number", "itemTitle"];

/** Only the cells of the columns that are read, so that no cost, name or address is ever set aside. */
type StoredRow = [number: number, values: string[], width: number, fault?: string];

type ReadLayout = Layout & { columns: Column[] };

/** What a table shows only as a whole, and no one row can. */
class Survey {
  rows = 0;
  wholeRows = 0;
  lastNumber = 0;
  readonly hiddenRows: number[] = [];
  readonly decimalMarks = new Set<DecimalMark | undefined>();
  readonly dateOrders = new Set<DateOrder | undefined>();
  /** For each field of ticks that has a filled cell, whether every such cell says yes. */
  readonly areAllTicks = new Map<string, boolean>();
}

export async function* readTable(found: Layout, context: ReadContext): AsyncGenerator<Entry> {
  const layout = { ...found, columns: listColumns(found) };
  const { format, grid, header, columns } = layout;
  const spool = new Spool<StoredRow>();
  try {
    const survey = await spoolRows(layout, spool, context);
    const hidden = describeHidden(survey.hiddenRows);
    if (survey.rows === 0) throw new InputError("no_rows", `${grid.name} has a header and no rows. ${hidden}`.trim());
    const faults = hidden ? [warning(hidden)] : [];
    const group = (key: string): Group<string> => readGroup(key, spool.values(key), layout, survey, faults);
    const mark = context.decimalMark ?? onlyOne(survey.decimalMarks);
    const order = context.dateOrder ?? onlyOne(survey.dateOrders);
    // A program writes a decimal point, and a file that is split at commas is seldom one that has decimal commas.
    const likely = { isPointDecimal: !format.significantWords, isCommaThousands: grid.delimiter === "," };
    const entries = format.read({
      group,
      *groups(isWanted = () => true) {
        for (const key of spool.keys()) {
          const found = isWanted(key) && group(key);
          if (found && found.rows.length > 0) yield found;
        }
      },
      header,
      headers: Object.fromEntries(columns.filter(({ isField }) => isField).map(({ name, header }) => [name, header])),
      amount: (cell, column, currency = null) => readAmount(cell, column, { mark, currency, ...likely }),
      date: (cell, column) => readDate(cell, column, order),
      isTickList: (field) => survey.areAllTicks.get(field) ?? false,
      warn: (text) => faults.push(warning(text)),
      now: context.now,
    });
    for (const entry of entries) yield* [...faults.splice(0), entry];
    yield* faults;
  } finally {
    spool.close();
  }
}

function onlyOne<Value>(proved: Set<Value | undefined>): Value | undefined {
  const values = [...proved].filter((value) => value !== undefined);
  return values.length === 1 ? values[0] : undefined;
}

async function spoolRows(layout: ReadLayout, spool: Spool<StoredRow>, context: ReadContext): Promise<Survey> {
  const { format, header, headerIndex, grid, columns } = layout;
  const survey = new Survey();
  let number = 0;
  let key = "";
  for await (const record of grid.rows()) {
    if (++number <= headerIndex + 1 || isNoRecord(record, header)) continue;
    context.onRow();
    const values = columns.map(({ position, type }) => readCell(record[position] ?? "", type));
    if (values.every((value) => value === "")) continue;
    const { cells } = toRow(layout, values);
    const rowKey = format.readKey(cells, key);
    const isUnits = rowKey === "" && number === headerIndex + 2 && !/\d/.test(values.join(""));
    if (rowKey === null || isUnits) continue;
    key = rowKey;
    // Its key is taken first, so that the rows under a hidden product do not join the product above it.
    if (grid.hiddenRows?.has(number)) {
      survey.hiddenRows.push(number);
      continue;
    }
    const fault = findShapeFault(record, header, cells) ?? findKeyFault(key, layout);
    spool.add(key, fault ? [number, [], record.length, fault] : [number, values, record.length]);
    survey.rows++;
    survey.lastNumber = number;
    if (record.length >= header.length) survey.wholeRows++;
    if (!fault) surveyCells(survey, columns, values);
  }
  return survey;
}

/** A blank row or a rule, a sum under the rest, or the header again where two exports were pasted together. */
function isNoRecord(record: Cell[], header: string[]): boolean {
  const bare = (cell: Cell = ""): string => String(cell).trim();
  const first = record.findIndex((cell) => /[\p{L}\p{N}]/u.test(bare(cell)));
  if (first < 0 || header.every((cell, index) => bare(cell) === bare(record[index]))) return true;
  return TOTAL.test(bare(record[first])) && !record.slice(first + 1).some((cell) => /\p{L}{4}/u.test(bare(cell)));
}

function readCell(cell: Cell, type: Column["type"]): string {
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

function toRow({ format, columns }: ReadLayout, values: string[]): Omit<Row<string>, "where"> {
  const row: Omit<Row<string>, "where"> = { cells: {}, others: [] };
  for (const field in format.columns) row.cells[field] = "";
  for (const [index, { name, isField, header }] of columns.entries()) {
    if (isField) row.cells[name] = values[index] ?? "";
    else row.others.push({ role: name, header, cell: values[index] ?? "" });
  }
  return row;
}

function surveyCells(survey: Survey, columns: Column[], values: string[]): void {
  for (const [index, { name, type }] of columns.entries()) {
    const cell = values[index];
    if (!cell) continue;
    if (type === "amounts") survey.decimalMarks.add(inferDecimalMark(cell));
    if (type === "dates") survey.dateOrders.add(inferDateOrder(cell));
    if (type === "ticks" && survey.areAllTicks.get(name) !== false) {
      survey.areAllTicks.set(name, /^x$/i.test(cell) || yesOrNo(cell) === "yes");
    }
  }
}

/** Some programs leave off a row's empty cells. Where most rows are whole, though, a short one has been cut. */
function isCut(number: number, width: number, layout: ReadLayout, survey: Survey): boolean {
  if (width >= layout.header.length) return false;
  const areMostWhole = survey.wholeRows > survey.rows / 2;
  if (number !== survey.lastNumber) return areMostWhole && layout.columns.some(({ position }) => position >= width);
  const lacksAColumn = layout.header.slice(width).some((cell) => cell.trim() !== "");
  return lacksAColumn && (areMostWhole || survey.wholeRows === survey.rows - 1);
}

function describeHidden(rows: number[]): string {
  if (rows.length === 0) return "";
  const named = rows.slice(0, MAX_NAMED_ROWS).join(", ") + (rows.length > MAX_NAMED_ROWS ? ", …" : "");
  return `${pluralize(rows.length, "hidden row")} left out (${named}). To have a row read, unhide it or clear the filter.`;
}

function findShapeFault(record: Cell[], header: string[], cells: Record<string, string>): string | undefined {
  if (record.slice(header.length).some((cell) => String(cell).trim() !== ""))
    return describeWidth(record.length, header);
  const hasSwallowedARow = SHORT_FIELDS.some((field) => SWALLOWED_ROW.test(cells[field]?.slice(0, 2000) ?? ""));
  return hasSwallowedARow ? "a stray quotation mark has run it together with the next row" : undefined;
}

function describeWidth(width: number, header: string[]): string {
  return `it has ${width} cells where the header has ${header.length}`;
}

function findKeyFault(key: string, { format, header, at }: Layout): string | undefined {
  const column = tidyHeader(header[at[format.keyField] ?? -1] ?? format.keyField);
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(key)) return `its ${column} is empty`;
  return key.length > MAX_ID_LENGTH ? `its ${column} is longer than ${MAX_ID_LENGTH} characters` : undefined;
}

function readGroup(
  key: string,
  stored: Iterable<StoredRow>,
  layout: ReadLayout,
  survey: Survey,
  faults: Entry[],
): Group<string> {
  const { header, grid } = layout;
  const group: Group<string> = { key, rows: [], isPartial: false };
  for (const [number, values, width, shape] of stored) {
    const where = grid.rowNoun ? `${grid.rowNoun} ${number - 1}` : `row ${number}`;
    const cause = shape ?? (isCut(number, width, layout, survey) ? describeWidth(width, header) : undefined);
    if (cause) faults.push({ type: "bad_row", where, cause, id: null });
    else group.rows.push({ where, ...toRow(layout, values) });
    group.isPartial ||= cause !== undefined;
    if (group.rows.length > MAX_ROWS_OF_A_RECORD) {
      const message = `${grid.name} has more than ${MAX_ROWS_OF_A_RECORD} rows for ${key}, which is the limit for one record.`;
      throw new InputError("too_large", message);
    }
  }
  return group;
}
