// What the merchant has said about a file that could be read two ways. It is kept for each later reading.

import type Database from "better-sqlite3";
import { InputError } from "../errors.ts";
import { ADVICE } from "./advice.ts";
import type { Input } from "./files/inputs.ts";
import { FIELDS } from "./files/recognise-table.ts";
import type { DateOrder } from "./formats/table/dates.ts";
import type { DecimalMark } from "./formats/table/values.ts";
import { withoutBatch } from "./records/freshness.ts";

export interface Choices {
  /** A header for each field, or "#3" for the third column, or "none". */
  columns?: Record<string, string>;
  /** Those of the headers that an earlier reading found. */
  seenColumns?: string[];
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

export type ChoicesByInput = Record<string, Choices>;

/** What a reader needs to know besides its file. */
export interface ReadContext extends Choices {
  now: number;
  onRow(): void;
  /** A table has looked for the column that was chosen for one of its fields. */
  onLookup(table: string, field: string, isFound: boolean): void;
}

export interface TrackedInput extends Input {
  choices: Choices;
  /** The fields whose chosen columns its tables have had. */
  foundFields: Set<string>;
}

/** Its choices are what was given now, over what was given for the same path or URL before. */
export function trackChoices(database: Database.Database, input: Input, given: Choices): TrackedInput {
  const stored = database.prepare<[string], string>("SELECT choices FROM column_choices WHERE input = ?");
  const earlier: Choices = JSON.parse(stored.pluck().get(withoutBatch(input.id)) ?? "{}");
  const { decimalMark = earlier.decimalMark, dateOrder = earlier.dateOrder } = given;
  const choices = { ...earlier, columns: { ...earlier.columns, ...given.columns }, decimalMark, dateOrder };
  return { ...input, choices, foundFields: new Set() };
}

export function refuseUnknownFields({ columns = {} }: Choices): void {
  const field = Object.keys(columns).find((field) => !FIELDS.has(field));
  if (field) throw new InputError("bad_column", `The importer has no field "${field}". ${ADVICE.unknown_field}`);
}

/** What to remember, once every input has been read. A column that was given and that no file has is a mistake. */
export function settleChoices(inputs: TrackedInput[], given: Choices): ChoicesByInput {
  for (const [field, header] of Object.entries(given.columns ?? {})) {
    if (inputs.length === 0 || inputs.some(({ foundFields }) => foundFields.has(field))) continue;
    throw new InputError("bad_column", `No file has a column "${header}" that could be its ${field}.`);
  }
  const remembered = inputs.map(({ id, choices, foundFields }) => {
    // A column that was given for some other file of the same command is never seen here, and so never missed.
    const isSeen = ([field, header]: [string, string]): unknown =>
      foundFields.has(field) || choices.seenColumns?.includes(header);
    const seenColumns = Object.entries(choices.columns ?? {})
      .filter(isSeen)
      .map(([, header]) => header);
    return [withoutBatch(id), { ...choices, seenColumns }];
  });
  return Object.fromEntries(remembered);
}

/** Another column may have been taken in its place, such as the very price that the merchant once turned down. */
export function warnIfLost({ choices, foundFields }: TrackedInput, table: string, field: string): string[] {
  const header = choices.columns?.[field] ?? "";
  if (foundFields.has(field) || !choices.seenColumns?.includes(header)) return [];
  return [
    `${table}: "${header}" was chosen for its ${field}, and is no longer a column. Rename it back, or choose again.`,
  ];
}
