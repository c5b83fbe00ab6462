// The one reader of tables. It sets every row aside under its record's key, and then gives a format one record at a
// time.

import { InputError } from "../../input-error.ts";
import type { Context } from "../choices.ts";
import type { Entry } from "../entries.ts";
import { MAX_ID_LENGTH, MAX_ROWS_OF_A_RECORD } from "../limits.ts";
import { Spool } from "../spool.ts";
import { type Column, cellsOf, columnsOf, isNoRecord, othersOf, valuesIn } from "./cells.ts";
import { tidyHeader } from "./column-error.ts";
import { type DateOrder, orderProvedBy, readDate } from "./dates.ts";
import type { Cell, Group, Table } from "./format.ts";
import type { Layout } from "./layout.ts";
import { type DecimalMark, markProvedBy, readAmount, yesOrNo } from "./values.ts";

/** A separator that no space follows, and then a new line, in a cell that should be one short line. */
const SWALLOWED_ROW = /[,;\t|]\S.*[\r\n]/;
const SHORT_FIELDS = ["handle", "id", "sku", "title", "price", "number", "itemTitle"];

/** Only the cells of the columns that are read, so that no cost, name or address is ever set aside. */
type StoredRow = [number: number, values: string[], width: number, fault?: string];

/** What the file as a whole shows. */
interface Survey {
  rows: number;
  wholeRows: number;
  lastNumber: number;
  marks: Set<DecimalMark | undefined>;
  dateOrders: Set<DateOrder | undefined>;
  /** For each field of ticks that has a filled cell, whether every such cell says yes. */
  areAllTicks: Map<string, boolean>;
}

export async function* readTable(layout: Layout, context: Context): AsyncGenerator<Entry> {
  const columns = columnsOf(layout);
  const spool = new Spool<StoredRow>();
  try {
    const survey = await setAside(layout, columns, spool, context);
    if (survey.rows === 0) throw new InputError("no_rows", `${layout.grid.name} has a header and no rows.`);
    const faults: Entry[] = [];
    const group = (key: string): Group<string> => groupOf(key, spool, { layout, columns, survey }, faults);
    function* groups(isWanted = (_key: string) => true): Generator<Group<string>> {
      for (const key of spool.keys()) {
        const found = isWanted(key) && group(key);
        if (found && found.rows.length > 0) yield found;
      }
    }
    for (const entry of layout.format.read({ ...valuesOf(layout, columns, survey, context), group, groups })) {
      yield* faults.splice(0);
      yield entry;
    }
    yield* faults;
  } finally {
    spool.close();
  }
}

async function setAside(layout: Layout, columns: Column[], spool: Spool<StoredRow>, context: Context): Promise<Survey> {
  const { format, header, headerIndex, grid } = layout;
  const survey: Survey = {
    rows: 0,
    wholeRows: 0,
    lastNumber: 0,
    marks: new Set(),
    dateOrders: new Set(),
    areAllTicks: new Map(),
  };
  let number = 0;
  let key = "";
  for await (const record of grid.rows()) {
    if (++number <= headerIndex + 1 || isNoRecord(record, header)) continue;
    context.onRow();
    const values = valuesIn(record, columns);
    if (values.every((value) => value === "")) continue;
    const cells = cellsOf(layout, columns, values);
    const rowKey = format.keyOf(cells, key);
    const isUnits = rowKey === "" && number === headerIndex + 2 && !/\d/.test(values.join(""));
    if (rowKey === null || isUnits) continue;
    key = rowKey;
    const fault = shapeFault(record, header, cells) ?? keyFault(key, layout);
    spool.add(key, fault ? [number, [], record.length, fault] : [number, values, record.length]);
    survey.rows++;
    survey.lastNumber = number;
    if (record.length >= header.length) survey.wholeRows++;
    if (fault) continue;
    for (const [index, { isAmount }] of columns.entries()) {
      if (isAmount && values[index]) survey.marks.add(markProvedBy(values[index]));
    }
    for (const field of format.dates ?? []) survey.dateOrders.add(orderProvedBy(cells[field] ?? ""));
    for (const field of format.ticks ?? []) {
      const cell = cells[field];
      if (cell && survey.areAllTicks.get(field) !== false) survey.areAllTicks.set(field, isTick(cell));
    }
  }
  return survey;
}

function isTick(cell: string): boolean {
  return /^x$/i.test(cell) || yesOrNo(cell) === "yes";
}

function shapeFault(record: Cell[], header: string[], cells: Record<string, string>): string | undefined {
  if (record.slice(header.length).some((cell) => String(cell).trim() !== "")) return widthFault(record.length, header);
  const hasSwallowedARow = SHORT_FIELDS.some((field) => SWALLOWED_ROW.test(cells[field]?.slice(0, 2000) ?? ""));
  return hasSwallowedARow ? "a stray quotation mark has run it together with the next row" : undefined;
}

function widthFault(width: number, header: string[]): string {
  return `it has ${width} cells where the header has ${header.length}`;
}

function keyFault(key: string, { format, header, at }: Layout): string | undefined {
  const column = tidyHeader(header[at[format.keyField] ?? -1] ?? format.keyField);
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(key)) return `its ${column} is empty`;
  return key.length > MAX_ID_LENGTH ? `its ${column} is longer than ${MAX_ID_LENGTH} characters` : undefined;
}

function groupOf(
  key: string,
  spool: Spool<StoredRow>,
  { layout, columns, survey }: { layout: Layout; columns: Column[]; survey: Survey },
  faults: Entry[],
): Group<string> {
  const { header, grid } = layout;
  // Some programs leave off a row's empty cells. Where most rows are whole, though, a short one has been cut.
  const isCut = (number: number, width: number): boolean => {
    if (width >= header.length) return false;
    const areMostWhole = survey.wholeRows > survey.rows / 2;
    if (number !== survey.lastNumber) return areMostWhole && columns.some(({ position }) => position >= width);
    const lacksAColumn = header.slice(width).some((cell) => cell.trim() !== "");
    return lacksAColumn && (areMostWhole || survey.wholeRows === survey.rows - 1);
  };
  const group: Group<string> = { key, rows: [], isPartial: false };
  for (const [number, values, width, shape] of spool.values(key)) {
    const where = grid.rowNoun ? `${grid.rowNoun} ${number - 1}` : `row ${number}`;
    const cause = shape ?? (isCut(number, width) ? widthFault(width, header) : undefined);
    if (cause) faults.push({ type: "bad_row", where, cause, id: null });
    else group.rows.push({ where, cells: cellsOf(layout, columns, values), others: othersOf(columns, values) });
    group.isPartial ||= cause !== undefined;
    if (group.rows.length > MAX_ROWS_OF_A_RECORD) {
      const message = `${grid.name} has more than ${MAX_ROWS_OF_A_RECORD} rows for ${key}, which is the limit for one record.`;
      throw new InputError("too_large", message);
    }
  }
  return group;
}

function valuesOf(
  layout: Layout,
  columns: Column[],
  survey: Survey,
  context: Context,
): Omit<Table<string>, "group" | "groups"> {
  const mark = context.decimalMark ?? onlyOne(survey.marks);
  const order = context.dateOrder ?? onlyOne(survey.dateOrders);
  // A program writes a decimal point, and a file that is split at commas is seldom one that has decimal commas.
  const likely = { isPointDecimal: !layout.format.tellingWords, isCommaThousands: layout.grid.delimiter === "," };
  return {
    headers: Object.fromEntries(columns.flatMap(({ name, isField, header }) => (isField ? [[name, header]] : []))),
    amount: (cell, column, currency = null) => readAmount(cell, column, { mark, currency, ...likely }),
    date: (cell, column) => readDate(cell, column, order),
    isTickList: (field) => survey.areAllTicks.get(field) ?? false,
    now: context.now,
  };
}

function onlyOne<Value>(proved: Set<Value | undefined>): Value | undefined {
  const values = [...proved].filter((value) => value !== undefined);
  return values.length === 1 ? values[0] : undefined;
}
