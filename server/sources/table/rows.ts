// Gathers a table's rows into records, and turns a bad row into a warning.

import type { Entry } from "../entries.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import type { Row, Table } from "./read.ts";

/** Thrown by whatever reads a cell. Its message is the cause that the merchant is told. */
export class BadRow extends Error {}

export interface Group<Field extends string> {
  id: string;
  rows: Row<Field>[];
  /** A row that seems to be this record's could not be read at all. */
  isPartial: boolean;
}

function badRow(row: Row<string>, cause: string, id: string | null): Entry {
  return { type: "bad_row", where: `row ${row.number}`, cause, id };
}

/** Rows of one record need not be neighbours: a spreadsheet may have sorted them. */
export function* groupRows<Field extends string>(
  table: Table<Field>,
  by: NoInfer<Field>,
): Generator<Entry, Group<Field>[]> {
  const groups = new Map<string, Group<Field>>();
  for (const row of table.rows) {
    const id = row.cells[by];
    const group = groups.get(id) ?? { id, rows: [], isPartial: false };
    const fault = row.fault ?? idFault(id, table.headers[by]);
    if (fault) {
      group.isPartial = true;
      yield badRow(row, fault, null);
    } else {
      group.rows.push(row);
    }
    groups.set(id, group);
  }
  return [...groups.values()].filter((group) => group.rows.length > 0);
}

function idFault(id: string, header: string | undefined): string | undefined {
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(id)) return `its ${header} is empty`;
  if (id.length > MAX_ID_LENGTH) return `its ${header} is longer than ${MAX_ID_LENGTH} characters`;
  return undefined;
}

/** The row's value, or undefined after a warning. */
export function* readRow<Field extends string, Value>(
  row: Row<Field>,
  id: string,
  read: (cells: Record<Field, string>) => Value,
): Generator<Entry, Value | undefined> {
  try {
    return read(row.cells);
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
    yield badRow(row, error.message, id);
    return undefined;
  }
}

/** The values of the rows that could be read. */
export function* readRows<Field extends string, Value>(
  rows: Row<Field>[],
  id: string,
  read: (cells: Record<Field, string>) => Value,
): Generator<Entry, Value[]> {
  const values: Value[] = [];
  for (const row of rows) {
    const value = yield* readRow(row, id, read);
    if (value !== undefined) values.push(value);
  }
  return values;
}

export function cellsOf<Field extends string>(table: Table<Field>, fields: NoInfer<Field>[]): string[] {
  return table.rows.flatMap((row) => (row.fault ? [] : fields.map((field) => row.cells[field]).filter(Boolean)));
}

/** Names the column and quotes the value, as every message about a cell does. */
export function badCell(column: string, cell: string, fault: string): BadRow {
  return new BadRow(`the ${column} ${JSON.stringify(cell.slice(0, 60))} ${fault}`);
}
