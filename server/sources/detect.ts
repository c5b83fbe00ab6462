// Decides what a file is, and hands it to its reader. The heavier readers are loaded only for a file that needs them.

import { detectEncoding } from "../decode.ts";
import { InputError } from "../errors.ts";
import type { Context } from "./choices.ts";
import type { Reading } from "./entries.ts";
import { chunksOf, headOf, type SourceFile, textOf } from "./files/file.ts";
import { MAX_PAGE_BYTES, tooLarge } from "./limits.ts";
import { LostCharacters } from "./lost-characters.ts";
import { type PageFormat, readPage } from "./pages/read.ts";
import { readDocx, readPdf } from "./read-document.ts";
import { readHtml } from "./read-html.ts";
import { policyReading, titleFromName } from "./read-policy.ts";
import { likelyHeader, recogniseTable, unknownTable } from "./recognise-table.ts";
import { csvGrids } from "./table/csv.ts";
import type { Grid } from "./table/format.ts";
import { listOf } from "./words.ts";

/** A zip, or more than the odd NUL that a database can leave in an export. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes that open a zip
const BINARY = /^PK\u0003\u0004|\0.?\0/s;
const HTML_OPENING =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|meta|style|body|table|div)\b/is;
const WHAT_WE_READ =
  "Floorwalker reads products and orders as .csv, .tsv, .xlsx, .xml or .json, and pages as .html, .md, .txt, .pdf or .docx. Save it as one of those.";

export async function* readFile(given: SourceFile, context: Context): AsyncGenerator<Reading> {
  const { name, extension } = given;
  if (extension === ".zip") throw new InputError("unknown_format", `${name} is a zip in a zip. Import it by itself.`);
  const file = { ...given, encoding: await detectEncoding(chunksOf(given)) };
  const head = await headOf(file);
  if (head.trim() === "") throw new InputError("empty_file", `${name} is empty.`);
  if (extension === ".xlsx" && head.startsWith("PK")) {
    return yield* (await import("./read-workbook.ts")).readWorkbook(file, context);
  }
  if (head.startsWith("%PDF")) return yield await readPdf(file);
  const document = head.startsWith("PK\u0003\u0004") ? await readDocx(file, context) : undefined;
  if (document) return yield* document;
  if (BINARY.test(head.slice(0, 4096))) throw new InputError("not_text", `${name} is not text. ${WHAT_WE_READ}`);

  const lost = new LostCharacters();
  for await (const reading of readText(file, head, lost, context)) {
    yield { ...reading, entries: lost.withWarning(reading.entries) };
  }
}

async function* readText(
  file: SourceFile,
  head: string,
  lost: LostCharacters,
  context: Context,
): AsyncGenerator<Reading> {
  const { name, extension } = file;
  const isMarkup = /^\s*</.test(head);
  const text = (): AsyncIterable<string> => lost.noting(textOf(file, isMarkup));
  const isHtml = /^\.html?$/.test(extension) || opensAsHtml(head);
  const isMarkdown = extension === ".md" || extension === ".markdown";
  // Markdown may open with a tag or two, and still be Markdown.
  if (isMarkdown && !/<html/i.test(head.slice(0, 2048))) return yield await pageReading(file, "markdown", lost);
  if (isHtml) return yield* readHtml(file, await wholeText(file, true, lost), context);
  if (extension === ".json" || /^\s*(?:\{\s*"|\[\s*\{)/.test(head)) {
    return yield* (await import("./read-json.ts")).readJson(file, text, context);
  }
  const xml = isMarkup ? await import("./table/xml.ts") : undefined;
  const isFeed = xml?.isProductFeed(head);
  const grids = xml && isFeed ? [xml.feedGrid(name, text)] : csvGrids(name, head, text);
  const isProse = extension === ".txt" && !isFeed && !/^\s*<\?xml/.test(head) && !looksTabular(head);
  // A line of a privacy policy can read like a header: "name, email, phone, order number".
  const table = recogniseTable(isProse ? grids.filter(opensWithColumns) : grids, context);
  if (table) return yield table;
  if (isProse) return yield await pageReading(file, "text", lost);
  // A table that we do not know must never become a page: shoppers could then have its rows quoted to them.
  if (!isMarkup && (/^\.(?:csv|tsv)$/.test(extension) || looksTabular(head))) throw unknownTable(name, grids, context);
  throw new InputError("unknown_format", `${name} is not a kind of file that can be imported. ${WHAT_WE_READ}`);
}

/** Some programs that export XML call its outermost element "table". */
function opensAsHtml(head: string): boolean {
  return HTML_OPENING.test(head.slice(0, 2048)) && (/<html|<t[dh]\b/i.test(head) || !/<table/i.test(head));
}

function opensWithColumns({ opening: [first = [], second = []] }: Grid): boolean {
  return first.length > 1 && first.length === second.length;
}

/** Prose has commas too, but seldom the same number on most lines, and it puts a space after them. */
function looksTabular(head: string): boolean {
  const lines = head.split("\n", 100).filter((line) => line.trim());
  const isAListOfPeople = lines.filter((line) => line.includes("@")).length > Math.max(1, lines.length / 2);
  const opensWithTabbedCells = listOf(lines[0] ?? "", "\t").length > 3;
  if (isAListOfPeople || opensWithTabbedCells) return true;
  const header = likelyHeader(csvGrids("", head.replace(/[,;][^\S\t\n]/g, " "), async function* () {}));
  return lines.length > 1 && header.length >= 2 && header.every((cell) => cell.trim().split(/\s+/).length <= 8);
}

async function pageReading(file: SourceFile, format: PageFormat, lost: LostCharacters): Promise<Reading> {
  return policyReading(file, readPage(file.name, format, await wholeText(file, false, lost), titleFromName(file)));
}

async function wholeText(file: SourceFile, isMarkup: boolean, lost: LostCharacters): Promise<string> {
  if (file.size > MAX_PAGE_BYTES) throw tooLarge(file.name, MAX_PAGE_BYTES);
  let text = "";
  for await (const chunk of lost.noting(textOf(file, isMarkup))) text += chunk;
  return text;
}
