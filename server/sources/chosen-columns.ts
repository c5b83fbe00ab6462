// Holds the columns that the merchant named against what the tables turned out to have.

import { InputError } from "../errors.ts";
import { AdvisedError } from "./advice.ts";
import type { Choices, ColumnLookup } from "./choices.ts";
import { FIELDS } from "./recognise-table.ts";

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
