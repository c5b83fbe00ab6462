// An .xlsx workbook. Each sheet that a person sees is a table of its own.

import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Reading } from "../entries.ts";
import type { SourceFile } from "../formats/file.ts";
import { createGrid } from "../formats/table/format.ts";
import { readSheets } from "../formats/xlsx.ts";
import { isPrivate } from "../words.ts";
import { recogniseTable, unknownTable } from "./recognise-table.ts";

const RETIRED = /\b(?:drafts?|archived?|discontinued|old|hidden|inactive|unpublished)\b/i;

export async function* readWorkbook(file: SourceFile, context: ReadContext): AsyncGenerator<Reading> {
  const sheets = (await readSheets(file)).filter(({ rows }) => rows.length > 0);
  const readings: Reading[] = [];
  const unread: string[] = [];
  const failures: InputError[] = [];
  for (const { name: sheet, isHidden, rows, ...hidden } of sheets) {
    const grid = createGrid(sheets.length > 1 ? `${file.name} (${sheet})` : file.name, rows, hidden);
    const isKeptBack = isHidden || (sheets.length > 1 && (isPrivate(sheet) || RETIRED.test(sheet)));
    const isBare = rows.length === 1 && sheets.length > 1;
    const reading = isKeptBack || isBare ? null : recogniseTable([grid], context);
    if (reading) readings.push(reading);
    else if (isKeptBack) unread.push(`"${sheet}", which is hidden or not for shoppers`);
    else unread.push(`"${sheet}", which has no table of products or orders`);
    if (!reading && !isKeptBack && !isBare) failures.push(unknownTable(grid.name, [grid], context));
  }
  const [first, ...rest] = readings;
  if (!first) throw failures[0] ?? new InputError("empty_file", `${file.name} has no sheet with rows for shoppers.`);
  yield { ...first, note: unread.length > 0 ? `${first.note} Sheets left out: ${unread.join("; ")}.` : first.note };
  yield* rest;
}
