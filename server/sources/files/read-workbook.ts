// An .xlsx workbook. Each sheet that a person sees is a table of its own.

import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Reading } from "../entries.ts";
import { readBytes, readZip, type SourceFile, type ZipEntry } from "../formats/file.ts";
import { gridOfRows } from "../formats/table/format.ts";
import { readParts, readSheet, type Sheet } from "../formats/xlsx.ts";
import { MAX_FILE_BYTES, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, megabytes } from "../limits.ts";
import { isPrivate } from "../words.ts";
import { recogniseTable, unknownTable } from "./recognise-table.ts";

interface NamedSheet extends Sheet {
  name: string;
  isHidden: boolean;
}

const SAVE_AS_CSV = "Save its sheets as CSV, which may be larger.";
const RETIRED = /\b(?:drafts?|archived?|discontinued|old|hidden|inactive|unpublished)\b/i;

export async function* readWorkbook(file: SourceFile, context: ReadContext): AsyncGenerator<Reading> {
  const entries = await readZip(file.name, await readBytes(file, MAX_FILE_BYTES));
  const sheets = (await readSheets(file.name, entries)).filter(({ rows }) => rows.length > 0);
  const readings: Reading[] = [];
  const unread: string[] = [];
  const failures: InputError[] = [];
  for (const { name: sheet, isHidden, rows, ...hidden } of sheets) {
    const grid = gridOfRows(sheets.length > 1 ? `${file.name} (${sheet})` : file.name, rows, hidden);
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

async function readSheets(name: string, entries: ZipEntry[]): Promise<NamedSheet[]> {
  const parts = entries.filter(({ path }) => /\.(?:xml|rels)$/.test(path));
  if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_WORKBOOK_BYTES) {
    const limit = `the limit of ${megabytes(MAX_WORKBOOK_BYTES)}`;
    throw new InputError("too_large", `${name} unpacks to over ${limit}. ${SAVE_AS_CSV}`);
  }
  try {
    const workbook = await readParts(parts);
    const sheets: NamedSheet[] = [];
    for (const { part, ...named } of workbook.sheets) {
      if (!part) throw new Error(`The sheet ${named.name} is missing`);
      const earlierCells = sheets.reduce((sum, { area }) => sum + area, 0);
      sheets.push({ ...named, ...(await readSheet(part, workbook, (area) => checkCells(name, earlierCells + area))) });
    }
    return sheets;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const message = `${name} could not be read as a workbook, so it may be damaged. Save it again as .xlsx or CSV.`;
    throw new InputError("bad_workbook", message, { cause: error });
  }
}

function checkCells(name: string, cells: number): void {
  if (cells <= MAX_WORKBOOK_CELLS) return;
  const limit = `the limit of ${MAX_WORKBOOK_CELLS.toLocaleString("en")} cells, empty ones included`;
  throw new InputError("too_large", `${name} spans more than ${limit}. ${SAVE_AS_CSV}`);
}
