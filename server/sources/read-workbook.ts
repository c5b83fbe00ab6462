// An .xlsx workbook. Each sheet that a person sees is a table of its own.

import { buffer } from "node:stream/consumers";
import readExcelFile from "read-excel-file/node";
import { SaxesParser } from "saxes";
import { decodeText } from "../decode.ts";
import { InputError } from "../errors.ts";
import type { Context } from "./choices.ts";
import type { Reading } from "./entries.ts";
import { bytesOf, type SourceFile } from "./files/file.ts";
import { entriesOf } from "./files/zip.ts";
import { MAX_COLUMNS, MAX_FILE_BYTES, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS, megabytes } from "./limits.ts";
import { recogniseTable, unknownTable } from "./recognise-table.ts";
import { type Cell, type Grid, OPENING_ROWS } from "./table/format.ts";
import { isPrivate } from "./words.ts";

const SAVE_AS_CSV = "Save its sheets as CSV, which may be larger.";
const MAX_TAG_LENGTH = 200;
const FILLED_CELL = / r="([A-Z]{1,3})(\d+)"[^<>]{0,200}(?<!\/)>/g;
const RETIRED = /\b(?:drafts?|archived?|discontinued|old|hidden|inactive|unpublished)\b/i;

export async function* readWorkbook(file: SourceFile, context: Context): AsyncGenerator<Reading> {
  const bytes = await bytesOf(file, MAX_FILE_BYTES);
  const hidden = await inspect(file.name, bytes);
  const sheets = (await parseWorkbook(file.name, bytes)).filter(({ data }) => data.length > 0);
  const readings: Reading[] = [];
  const unread: string[] = [];
  const failures: InputError[] = [];
  for (const { sheet, data } of sheets) {
    const grid = gridOf(sheets.length > 1 ? `${file.name} (${sheet})` : file.name, data);
    const isKeptBack = hidden.has(sheet) || (sheets.length > 1 && (isPrivate(sheet) || RETIRED.test(sheet)));
    const isBare = data.length === 1 && sheets.length > 1;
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

/** Checks the limits before the library holds the whole workbook in memory, and gives the hidden sheets' names. */
async function inspect(name: string, bytes: Buffer): Promise<Set<string>> {
  const parts = (await entriesOf(name, bytes)).filter(({ path }) => /\.(?:xml|rels)$/.test(path));
  if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_WORKBOOK_BYTES) {
    throw new InputError(
      "too_large",
      `${name} unpacks to over the limit of ${megabytes(MAX_WORKBOOK_BYTES)}. ${SAVE_AS_CSV}`,
    );
  }
  let cells = 0;
  for (const { open } of parts) cells += await areaOf(open());
  if (cells > MAX_WORKBOOK_CELLS) {
    const limit = `the limit of ${MAX_WORKBOOK_CELLS.toLocaleString("en")} cells, empty ones included`;
    throw new InputError("too_large", `${name} spans more than ${limit}. ${SAVE_AS_CSV}`);
  }
  const index = parts.find(({ path }) => path.endsWith("workbook.xml"));
  return hiddenSheets(index ? decodeText(await buffer(index.open())) : "");
}

/** One value in a far corner makes a small file into a vast grid. */
async function areaOf(xml: AsyncIterable<Buffer>): Promise<number> {
  let [rows, columns, text] = [0, 0, ""];
  for await (const chunk of xml) {
    // A tag may straddle two chunks.
    text = text.slice(-MAX_TAG_LENGTH) + chunk.toString("latin1");
    for (const [, letters = "", row] of text.matchAll(FILLED_CELL)) {
      const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
    }
  }
  return rows * columns;
}

function hiddenSheets(workbookXml: string): Set<string> {
  const hidden = new Set<string>();
  const parser = new SaxesParser();
  // The library that reads the workbook refuses a damaged one.
  parser.on("error", () => {});
  parser.on("opentag", ({ attributes: { name = "", state = "" } }) => /hidden/i.test(state) && hidden.add(name));
  parser.write(workbookXml).close();
  return hidden;
}

async function parseWorkbook(name: string, bytes: Buffer): Promise<{ sheet: string; data: unknown[][] }[]> {
  try {
    return await readExcelFile(bytes);
  } catch (error) {
    const message = `${name} could not be read as a workbook, so it may be damaged. Save it again as .xlsx or CSV.`;
    throw new InputError("bad_workbook", message, { cause: error });
  }
}

function gridOf(name: string, data: unknown[][]): Grid {
  const opening = data.slice(0, OPENING_ROWS).map((row) => row.slice(0, MAX_COLUMNS).map(toCell).map(String));
  function* rows(): Generator<Cell[]> {
    for (const row of data) yield row.map(toCell);
  }
  return { name, opening, rows };
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "" : value.toISOString().slice(0, 10);
  return typeof value === "number" ? value : String(value ?? "");
}
