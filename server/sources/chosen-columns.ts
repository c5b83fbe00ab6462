// Holds the columns that the merchant named against what the tables turned out to have.

import { InputError } from "../input-error.ts";
import { ADVICE } from "./advice.ts";
import type { Choices, ColumnLookup } from "./choices.ts";
import type { Loaded } from "./load.ts";
import { FIELDS } from "./table/recognise.ts";

/** One path or URL's choices, new and remembered, and what its tables made of them. */
export interface Chosen {
  choices: Choices;
  columnLookups: ColumnLookup[];
}

export function refuseUnknownFields({ columns = {} }: Choices): void {
  const field = Object.keys(columns).find((field) => !FIELDS.has(field));
  if (field) throw new InputError("bad_column", `${ADVICE.noSuchField} "${field}". docs/sources.md lists the fields.`);
}

export function refuseUnusedColumns({ columns = {} }: Choices, all: Chosen[]): void {
  for (const [field, header] of Object.entries(columns)) {
    if (all.some((chosen) => hasFound(chosen, field))) continue;
    throw new InputError("bad_column", `No file has a column "${header}" that could be its ${field}.`);
  }
}

/** Without the columns that were given just now for some other file of the same command. */
export function ownChoices(chosen: Chosen, given: Choices): Choices {
  const isOwn = ([field]: [string, string]): boolean => !given.columns?.[field] || hasFound(chosen, field);
  return { ...chosen.choices, columns: Object.fromEntries(Object.entries(chosen.choices.columns ?? {}).filter(isOwn)) };
}

/** Another column may have been taken in its place, such as the very price that the merchant once turned down. */
export function warnOfLostColumns(chosen: Chosen, given: Choices, loaded: Loaded[]): void {
  const { columns = {} } = ownChoices(chosen, given);
  for (const { table, field } of chosen.columnLookups) {
    if (!columns[field] || hasFound(chosen, field)) continue;
    const text = `"${columns[field]}" was chosen for its ${field}, and is no longer a column. Rename it back, or choose again.`;
    loaded.find(({ summary }) => summary.source === table)?.summary.warnings.unshift(`${table}: ${text}`);
  }
}

function hasFound({ columnLookups }: Chosen, field: string): boolean {
  return columnLookups.some((lookup) => lookup.field === field && lookup.isFound);
}
