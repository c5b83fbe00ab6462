// What the merchant has said about a file that could be read two ways. It is kept for each later reading.

import type Database from "better-sqlite3";
import type { DateOrder } from "./table/dates.ts";
import type { DecimalMark } from "./table/values.ts";

export interface Choices {
  /** A header for each field, or "#3" for the third column, or "none". */
  columns?: Record<string, string>;
  /** Those of the headers that an earlier reading found. */
  seenColumns?: string[];
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

/** One table's search for the column that was chosen for one of its fields. */
export interface ColumnLookup {
  table: string;
  field: string;
  isFound: boolean;
}

/** What a reader needs to know besides its file. */
export interface Context extends Choices {
  now: number;
  onRow(): void;
  /** So that a column which was mistyped or has been renamed can be told. */
  onLookup(lookup: ColumnLookup): void;
}

/** What was given now, over what was given for the same path or URL before. */
export function choicesFor(database: Database.Database, input: string, given: Choices): Choices {
  const stored = database.prepare<[string], string>("SELECT choices FROM column_choices WHERE input = ?");
  const earlier: Choices = JSON.parse(stored.pluck().get(input) ?? "{}");
  return {
    columns: { ...earlier.columns, ...given.columns },
    seenColumns: earlier.seenColumns,
    decimalMark: given.decimalMark ?? earlier.decimalMark,
    dateOrder: given.dateOrder ?? earlier.dateOrder,
  };
}

export function saveChoices(database: Database.Database, input: string, choices: Choices): void {
  database.prepare("INSERT OR REPLACE INTO column_choices VALUES (?, ?)").run(input, JSON.stringify(choices));
}
