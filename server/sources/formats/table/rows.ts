// Helpers for a format's rows and cells. A bad row becomes a warning, and costs no other.

import type { Option } from "../../../../tools/catalog/records.ts";
import { type Entry, warning } from "../../entries.ts";
import type { Positions, Row, Table } from "./format.ts";

/** Thrown by whatever reads a cell. Its message is the cause that the merchant is told. */
export class BadRow extends Error {}

type RowReader<Field extends string, Value> = (cells: Record<Field, string>, row: Row<Field>) => Value;

/** The row's value, or undefined after a warning. */
export function* readRow<Field extends string, Value>(
  row: Row<Field>,
  id: string,
  read: RowReader<Field, Value>,
): Generator<Entry, Value | undefined> {
  try {
    return read(row.cells, row);
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
    yield { type: "bad_row", where: row.where, cause: error.message, id };
    return undefined;
  }
}

/** A status that cannot be read may mean "recalled". So unlike a bad row, it does not keep the product as it was. */
export function* isOnShow<Field extends string>(
  row: Row<Field>,
  isPublished: RowReader<Field, boolean>,
): Generator<Entry, boolean> {
  try {
    return isPublished(row.cells, row);
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
    yield warning(`${row.where} is not shown: ${error.message}.`);
    return false;
  }
}

/** The values of the rows that could be read. */
export function* readRows<Field extends string, Value>(
  rows: Row<Field>[],
  id: string,
  read: RowReader<Field, Value>,
): Generator<Entry, Value[]> {
  const values: Value[] = [];
  for (const row of rows) {
    const value = yield* readRow(row, id, read);
    if (value !== undefined) values.push(value);
  }
  return values;
}

export function cellsWithRole(row: Row<string>, role: string): string[] {
  return row.others.filter((other) => other.role === role).map(({ cell }) => cell);
}

/** Two series read side by side, such as "Option name N" and "Option value N". A pair with no value is left out. */
export function zipOptions(names: string[], values: string[]): Option[] {
  return values.map((value, index) => ({ name: names[index] || "Option", value })).filter(({ value }) => value);
}

/** The options' names from one row, and their values from another. */
export function readOptionCells(main: Row<string>, row: Row<string>): Option[] {
  return zipOptions(cellsWithRole(main, "optionName"), cellsWithRole(row, "optionValue"));
}

/** Gives each header the first role whose pattern it fits. */
export function rolesBy(patterns: Record<string, RegExp>): (header: string[]) => (string | undefined)[] {
  return (header) => header.map((cell) => Object.keys(patterns).find((role) => patterns[role]?.test(cell.trim())));
}

export function hasAll<Field extends string>(at: Positions<Field>, ...fields: NoInfer<Field>[]): boolean {
  return fields.every((field) => at[field] !== undefined);
}

export function hasAny<Field extends string>(at: Positions<Field>, ...fields: NoInfer<Field>[]): boolean {
  return fields.some((field) => at[field] !== undefined);
}

/** Names the column and quotes the value, as every message about a cell does. */
export function badCell(column: string, cell: string, fault: string): BadRow {
  return new BadRow(`the ${column} ${JSON.stringify(cell.slice(0, 60))} ${fault}`);
}

/** Two amounts, with something between them that is no part of one amount. */
const SEVERAL_PRICES = /\d[^\d]{0,8}?(?:[-–—~/|;\n]|, |\s(?:to|or|bis|à|a)\s)[^\d]{0,8}\d|[.,]\d\d(?:[ ,]\D{0,4})\d/i;

/** The price cells of one row. A cell such as "10 / 12" gives no price, and loses its row only if no other cell does. */
export class PriceCells {
  readonly passedOver: BadRow[] = [];

  constructor(
    private readonly table: Table<string>,
    readonly currency: string | null = null,
  ) {}

  read(cell: string, column: string): number | null {
    try {
      return this.table.amount(cell, column, this.currency);
    } catch (error) {
      if (!(error instanceof BadRow) || !SEVERAL_PRICES.test(cell.slice(0, 200))) throw error;
      this.passedOver.push(error);
      return null;
    }
  }

  /** Once every cell has been read: tells of those that were passed over, or gives up the row. */
  settle({ where }: Pick<Row<string>, "where">, isPriced: boolean): void {
    for (const fault of this.passedOver) {
      if (!isPriced) throw fault;
      this.table.warn(`${where}: ${fault.message}, so only the product's other prices are used.`);
    }
  }
}
