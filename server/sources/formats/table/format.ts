// What a tabular format is: a map of columns, and a function from rows to entries.

import type { Entry, Kind } from "../../entries.ts";
import { MAX_COLUMNS } from "../../limits.ts";

/** A number is a cell that a workbook or JSON holds as one, so that its decimal mark is beyond doubt. */
export type Cell = string | number | ShownNumber;

/** A workbook's number that has a format. */
export class ShownNumber {
  constructor(
    /** As Excel shows it, such as "£1,250" or "00042". */
    readonly text: string,
    /** The same, with its decimal mark beyond doubt. */
    readonly amount: string,
  ) {}

  toString(): string {
    return this.text;
  }
}

export const OPENING_ROWS = 60;

/** Rows of cells, from a CSV file, a sheet, or a list in XML or JSON. */
export interface Grid {
  name: string;
  /** The first rows, among which the header is looked for. */
  opening: string[][];
  /** Every row, from the first. */
  rows(): AsyncIterable<Cell[]> | Iterable<Cell[]>;
  delimiter?: string;
  /** What messages call a row, where the grid's header is not a row of the file. */
  rowNoun?: string;
  /** The numbers, from 1, of the rows that a person who opens the file does not see. */
  hiddenRows?: Set<number>;
  /** The same for columns, by their positions from 0. */
  hiddenColumns?: Set<number>;
}

/** For rows that are all in memory already. */
export function createGrid(name: string, rows: Cell[][], hidden: Pick<Grid, "hiddenRows" | "hiddenColumns">): Grid {
  const opening = rows.slice(0, OPENING_ROWS).map((row) => row.slice(0, MAX_COLUMNS).map(String));
  return { name, opening, rows: () => rows, ...hidden };
}

export type Positions<Field extends string> = Partial<Record<Field, number>>;

/** A row that may be the header, with what stands around it. */
export interface Candidate<Field extends string> {
  header: string[];
  below: string[][];
  at: Positions<Field>;
  /** For each column that no field took, its part in a series such as attributes or quantity breaks. */
  roles: (string | undefined)[];
  /** The fields that the merchant's choices settled. */
  chosen: string[];
}

export interface Row<Field extends string> {
  /** Such as "row 4", as a spreadsheet numbers it. */
  where: string;
  /** Trimmed, and empty when the file has no such column. */
  cells: Record<Field, string>;
  /** The columns that have a role, in the file's order. */
  others: { role: string; header: string; cell: string }[];
}

/** The rows of one record. They need not be neighbours: a spreadsheet may have sorted them. */
export interface Group<Field extends string> {
  key: string;
  rows: Row<Field>[];
  /** A row that seems to be this record's could not be read at all. */
  isPartial: boolean;
}

export interface Table<Field extends string> {
  groups(isWanted?: (key: string) => boolean): Iterable<Group<Field>>;
  group(key: string): Group<Field>;
  /** Each field's column as this file names it, when it has one. */
  headers: Partial<Record<Field, string>>;
  /** Every cell of the header, read or not. */
  header: string[];
  /** These two let the file's other cells settle what "1,250" or 01/02/2026 means. An empty cell is null. */
  amount(cell: string, column: string, currency?: string | null): number | null;
  date(cell: string, column: string): string | null;
  /** Whether a column of `ticks` marks some rows with a yes and none with a no, so that its blanks are the noes. */
  isTickList(field: Field): boolean;
  /** For a fault that does not cost the row. */
  warn(text: string): void;
  now: number;
}

export interface TableFormat<Field extends string = string> {
  name: string;
  kind: Kind;
  /** Each field's headers, as "best, next best". Case, accents and punctuation do not count. */
  columns: Record<Field, string>;
  /** For a sheet that people made: a header's words, but for such as the "(USD)" of a price. */
  significantWords?(header: string): string[];
  /** Fields for which two fitting columns are a question for the merchant, not a matter of which fits best. */
  decisive?: Field[];
  /** The fields and roles that a hidden column may still have. Without this list, it is read like any other. */
  readWhenHidden?: string[];
  /** Columns that are known by their place or their values, for the fields that no header named. */
  locate?(candidate: Candidate<Field>): Positions<Field>;
  /** A column with neither a field nor a role is never read. */
  findRoles?(header: string[], at: Positions<Field>): (string | undefined)[];
  fits(candidate: Candidate<Field>): boolean;
  /** A field that a file of this format cannot do without, when this one lacks it. */
  lacks?(candidate: Candidate<Field>): Field | undefined;
  /** The fields and roles that hold amounts, and the fields that hold dates. */
  amounts: string[];
  dates?: Field[];
  /** Fields that say yes or no, which people often leave blank for no. */
  ticks?: Field[];
  /** Fields that count up, such as order numbers, to which a spreadsheet may have added separators or a ".0". */
  serials?: Field[];
  /** What ties a row to its record, and the field to name when that is empty. Null passes over the row. */
  readKey(cells: Record<Field, string>, previousKey: string): string | null;
  keyField: Field;
  read(table: Table<Field>): Iterable<Entry>;
}
