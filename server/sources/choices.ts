// What the merchant has said about a file that could be read two ways. It is kept for each later reading.

import type Database from "better-sqlite3";
import { InputError } from "../errors.ts";
import { AdvisedError } from "./advice.ts";
import { FIELDS } from "./files/recognise-table.ts";
import type { DateOrder } from "./formats/table/dates.ts";
import type { DecimalMark } from "./formats/table/values.ts";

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
export interface ReadContext extends Choices {
  now: number;
  onRow(): void;
  /** So that a column which was mistyped or has been renamed can be told. */
  onLookup(lookup: ColumnLookup): void;
}

/** What was given now, over what was given for the same path or URL before. */
export function recallChoices(database: Database.Database, input: string, given: Choices): Choices {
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

// Holds the columns that the merchant named against what the tables turned out to have.

/** One path or URL's choices, new and remembered, and what its tables made of them. */
export interface Chosen {
  choices: Choices;
  columnLookups: (ColumnLookup & { fileId: string })[];
}

export function refuseUnknownFields({ columns = {} }: Choices): void {
  const field = Object.keys(columns).find((field) => !FIELDS.has(field));
  if (field) throw new AdvisedError("bad_column", `The importer has no field "${field}".`, "unknown_field");
}

export function refuseUnusedColumns({ columns = {} }: Choices, all: Chosen[]): void {
  for (const [field, header] of Object.entries(columns)) {
    if (all.some((chosen) => hasFound(chosen, field))) continue;
    throw new InputError("bad_column", `No file has a column "${header}" that could be its ${field}.`);
  }
}

/** A column that was given for some other file of the same command is never seen here, and so never missed. */
export function withSeenColumns(chosen: Chosen): Choices {
  const { columns = {}, seenColumns = [] } = chosen.choices;
  const seen = Object.entries(columns).filter(
    ([field, header]) => hasFound(chosen, field) || seenColumns.includes(header),
  );
  return { ...chosen.choices, seenColumns: seen.map(([, header]) => header) };
}

/** Another column may have been taken in its place, such as the very price that the merchant once turned down. */
export function lostColumnWarnings(chosen: Chosen, fileId: string): string[] {
  const { columns = {}, seenColumns = [] } = chosen.choices;
  const isLost = (field: string): boolean => seenColumns.includes(columns[field] ?? "") && !hasFound(chosen, field);
  const advice = "Rename it back, or choose again.";
  return chosen.columnLookups
    .filter((lookup) => lookup.fileId === fileId && isLost(lookup.field))
    .map(
      ({ table, field }) =>
        `${table}: "${columns[field]}" was chosen for its ${field}, and is no longer a column. ${advice}`,
    );
}

function hasFound({ columnLookups }: Chosen, field: string): boolean {
  return columnLookups.some((lookup) => lookup.field === field && lookup.isFound);
}
