// Tells what an HTML file holds: one product, tables of records, or a policy page.

import { parse } from "node:path";
import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Page, Reading } from "../entries.ts";
import type { SourceFile } from "../formats/file.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { closest, type Element, find, findAll, flatText, parseHtml, rawText, readTitle } from "../formats/pages/dom.ts";
import { createGridReader } from "../formats/pages/grid.ts";
import { readPage } from "../formats/pages/read.ts";
import { isPolicyTitle } from "../formats/pages/topics.ts";
import { isUnseen } from "../formats/pages/visibility.ts";
import { createGrid, type Grid } from "../formats/table/format.ts";
import { isPrivate } from "../words.ts";
import { guessHeader, recogniseTable, unknownTable } from "./recognise-table.ts";

/** Many programs export a spreadsheet as HTML, and often call it .xls. */
const SPREADSHEET_EXTENSION = /^\.(?:xls\w?|csv|tsv|ods)$/;
/** What Excel and Google Sheets write into a sheet that they save as a page. */
const SPREADSHEET_MARK = /urn:schemas-microsoft-com:office:excel|content="?Excel\.Sheet|<table class="waffle/i;
/** Room for a title and a date above a table. More is a page that happens to have one. */
const MAX_CAPTION_LENGTH = 200;
const CATALOG_COLUMN = /^(?:sku|stock|barcode|ean|upc|handle)$/i;
const CODE_OR_AMOUNT = /^\S{0,8}\d[\d.,]*(?: ?\p{Sc})?$/u;

export function readHtml(file: SourceFile, source: string, context: ReadContext): Reading[] {
  const product = readProductPage(source, file.url);
  if (product) return [{ kind: "catalog", entries: [{ type: "product", product }] }];
  const tables = readTables(file, source, context);
  if (tables.length > 0) return tables;
  return [toPolicyReading(file, readPage(file.name, "html", source, titleFromName(file), file.linkedRules))];
}

function readTables({ name, extension }: SourceFile, source: string, context: ReadContext): Reading[] {
  const isSpreadsheet = SPREADSHEET_EXTENSION.test(extension) || SPREADSHEET_MARK.test(source);
  if (!isSpreadsheet && !/<table/i.test(source)) return [];
  const html = parseHtml(name, source);
  const { grids, prose } = readHtmlTables(name, html);
  const isOnlyTables = isSpreadsheet || (prose.length <= MAX_CAPTION_LENGTH && !isAboutPolicy(name, html));
  const readings = grids.flatMap(
    (grid) => (isOnlyTables ? recogniseTable([grid], context) : recogniseOnPage(grid, context)) ?? [],
  );
  // A sheet that we do not know must never become a page: shoppers could then have its rows quoted to them.
  if (isSpreadsheet && readings.length === 0) {
    if (grids.length > 0) throw unknownTable(name, grids, context);
    // Excel saves a workbook of several sheets as a page of frames, with each sheet in a folder beside it.
    throw new InputError("unknown_format", `${name} is a web page with no table in it. Save it as .xlsx or CSV.`);
  }
  const unread = grids.length > readings.length || prose.length > MAX_CAPTION_LENGTH;
  return readings.map((one) => (unread ? { ...one, note: `${one.note} The rest of the page was not read.` } : one));
}

/** `prose` is the words that stand outside every table. */
function readHtmlTables(name: string, html: Element): { grids: Grid[]; prose: string } {
  // A table that holds another only lays the page out.
  const tables = findAll(html, "table").filter((table) => !find(table, "table") && !closest(table, isUnseen));
  const readGrid = createGridReader(name);
  const grids = tables.map((table, index) => {
    const rows = findAll(table, "tr");
    const hiddenRows = new Set(rows.flatMap((row, at) => (closest(row, isUnseen) ? at + 1 : [])));
    const tableName = tables.length > 1 ? `${name} (table ${index + 1})` : name;
    const cells = readGrid(rows);
    const unseen = cells.flatMap((line) => line.flatMap((cell, at) => (cell && isUnseen(cell) ? at : [])));
    const texts = cells.map((line) => line.map(readCell));
    return createGrid(tableName, texts, { hiddenRows, hiddenColumns: new Set(unseen) });
  });
  const inTables = new Set(tables);
  return { grids, prose: flatText(html, (element) => inTables.has(element) || isUnseen(element)) };
}

/** A hidden cell keeps its text, since it may be the one that marks drafts. */
function readCell(cell: Element | null): string {
  return cell ? flatText(cell, (element) => element !== cell && isUnseen(element)) : "";
}

/** A page about shipping may be no more than a table of names and prices. */
function isAboutPolicy(name: string, html: Element): boolean {
  const heading = find(html, "h1") ?? find(html, "h2");
  const titles = [readTitle(html), heading ? rawText(heading) : "", titleFromName({ name })];
  return titles.some(isPolicyTitle);
}

/** Among a page's prose, a table is records only if it has orders, or a column that no list of fees has. */
function recogniseOnPage(grid: Grid, context: ReadContext): Reading | null {
  const header = guessHeader([grid]);
  const hasFigures = grid.opening.some((row) => row.some((cell) => CODE_OR_AMOUNT.test(cell)));
  if (!hasFigures) return null;
  const isCatalog = header.some((cell) => CATALOG_COLUMN.test(cell) || (isPrivate(cell) && !isPolicyTitle(cell)));
  return recogniseTable([grid], context, isCatalog ? undefined : "orders");
}

/** For a page that has no title of its own. */
export function titleFromName({ name }: Pick<SourceFile, "name">): string {
  return parse(name).name.replace(/[-_]+/g, " ");
}

export function toPolicyReading({ url }: SourceFile, page: Page): Reading {
  return { kind: "policy", entries: [{ type: "page", page: { ...page, url: url ?? page.url } }] };
}
