// Decides what each file is, and hands it to its reader. The heavier readers are loaded only for a file that needs them.

import { createHash } from "node:crypto";
import consumers from "node:stream/consumers";
import { detectEncoding } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import { type ReadContext, type TrackedInput, warnIfLost } from "../choices.ts";
import { type Entry, type FileContents, type Reading, type Source, warning } from "../entries.ts";
import { hasCode, tooLarge } from "../errors.ts";
import { detectContainer, readHead, type SourceFile, streamBytes, streamText } from "../formats/file.ts";
import { type PageFormat, readPage } from "../formats/pages/read.ts";
import { openCsvGrids } from "../formats/table/csv.ts";
import type { Grid } from "../formats/table/format.ts";
import type { ImportOptions } from "../import.ts";
import { MAX_PAGE_BYTES } from "../limits.ts";
import { splitList } from "../words.ts";
import { readDocx, readPdf } from "./read-document.ts";
import { readHtml, titleFromName, toPolicyReading } from "./read-html.ts";
import { guessHeader, recogniseTable, unknownTable } from "./recognise-table.ts";

/** Faults that say "this is no export", not "this export is damaged". */
const NOT_AN_EXPORT = ["unknown_format", "unknown_columns", "not_text", "no_text"];

export function toSources(input: TrackedInput, { now, onProgress }: ImportOptions): Source[] {
  return input.files.map((file) => {
    const { id, name, times } = file;
    const missed: [table: string, field: string][] = [];
    let done = 0;
    const context: ReadContext = {
      ...input.choices,
      now,
      onRow: () => onProgress?.({ step: "scanning", name, done: ++done }),
      onLookup: (table, field, isFound) => (isFound ? input.foundFields.add(field) : missed.push([table, field])),
    };
    const warnings = (): string[] => missed.flatMap(([table, field]) => warnIfLost(input, table, field));
    const source: Source = { id, name, isFile: true, times, warnings, read };
    async function* read(): AsyncGenerator<Reading> {
      try {
        yield* readFile(file, context);
        source.contents = await inspectContents(file);
      } catch (error) {
        // A folder of exports may also hold a list of customers or a brochure.
        if (!input.prefix || !hasCode(error, ...NOT_AN_EXPORT)) throw error;
        source.passedOver = error;
      }
    }
    return source;
  });
}

/** More than the odd NUL that a database can leave in an export. */
const BINARY = /\0.?\0/s;
const HTML_OPENING =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|meta|style|body|table|div)\b/is;
const LOST_CHARACTER = "has a character that could not be read. Save the file as UTF-8 and import it again.";
const WHAT_WE_READ =
  "Floorwalker reads products and orders as .csv, .tsv, .xlsx, .xml or .json, and pages as .html, .md, .txt, .pdf or .docx. Save it as one of those.";

async function* readFile(given: SourceFile, context: ReadContext): AsyncGenerator<Reading> {
  const { name, extension } = given;
  if (extension === ".zip") throw new InputError("unknown_format", `${name} is a zip in a zip. Import it by itself.`);
  const container = await detectContainer(given);
  if (container === "pdf") return yield await readPdf(given);
  if (container === "zip") {
    if (extension === ".xlsx") return yield* (await import("./read-workbook.ts")).readWorkbook(given, context);
    const document = await readDocx(given, context);
    if (document) return yield* document;
  }
  const file = { ...given, encoding: await detectEncoding(streamBytes(given)) };
  const head = await readHead(file);
  if (head.trim() === "") throw new InputError("empty_file", `${name} is empty.`);
  if (container || BINARY.test(head.slice(0, 4096))) {
    throw new InputError("not_text", `${name} is not text. ${WHAT_WE_READ}`);
  }

  let warnings: Entry[] | undefined;
  for await (const reading of readText(file, head, context)) {
    warnings ??= await findLostCharacter(streamText(file, /^\s*</.test(head)));
    yield { ...reading, entries: chain(reading.entries, warnings) };
  }
}

async function* readText(file: SourceFile, head: string, context: ReadContext): AsyncGenerator<Reading> {
  const { name, extension } = file;
  const isMarkup = /^\s*</.test(head);
  const isHtml = /^\.html?$/.test(extension) || opensAsHtml(head);
  const isMarkdown = extension === ".md" || extension === ".markdown";
  // Markdown may open with a tag or two, and still be Markdown.
  if (isMarkdown && !/<html/i.test(head.slice(0, 2048))) return yield await readTextPage(file, "markdown");
  if (isHtml) return yield* readHtml(file, await readWholeText(file, true), context);
  if (extension === ".json" || /^\s*(?:\{\s*"|\[\s*\{)/.test(head)) {
    return yield* (await import("./read-json.ts")).readJson(file, context);
  }
  const xml = isMarkup ? await import("../formats/table/xml.ts") : undefined;
  const isFeed = xml?.isProductFeed(head);
  const grids = xml && isFeed ? [xml.openFeedGrid(file)] : openCsvGrids(file, head);
  const isProse = extension === ".txt" && !isFeed && !/^\s*<\?xml/.test(head) && !looksTabular(file, head);
  // A line of a privacy policy can read like a header: "name, email, phone, order number".
  const table = recogniseTable(isProse ? grids.filter(opensWithColumns) : grids, context);
  if (table) return yield table;
  if (isProse) return yield await readTextPage(file, "text");
  // A table that we do not know must never become a page: shoppers could then have its rows quoted to them.
  const isTable = /^\.(?:csv|tsv)$/.test(extension) || looksTabular(file, head);
  if (isTable && !isMarkup) throw unknownTable(name, grids, context);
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
function looksTabular(file: SourceFile, head: string): boolean {
  const lines = head.split("\n", 100).filter((line) => line.trim());
  const isAListOfPeople = lines.filter((line) => line.includes("@")).length > Math.max(1, lines.length / 2);
  const opensWithTabbedCells = splitList(lines[0] ?? "", "\t").length > 3;
  if (isAListOfPeople || opensWithTabbedCells) return true;
  const header = guessHeader(openCsvGrids(file, head.replace(/[,;][^\S\t\n]/g, " ")));
  return lines.length > 1 && header.length >= 2 && header.every((cell) => cell.trim().split(/\s+/).length <= 8);
}

async function readTextPage(file: SourceFile, format: PageFormat): Promise<Reading> {
  return toPolicyReading(file, readPage(file.name, format, await readWholeText(file, false), titleFromName(file)));
}

function readWholeText(file: SourceFile, isMarkup: boolean): Promise<string> {
  if (file.size > MAX_PAGE_BYTES) throw tooLarge(file.name, MAX_PAGE_BYTES);
  return consumers.text(streamText(file, isMarkup));
}

/** Text that has lost characters is read all the same, and the merchant is told where the first is. */
async function findLostCharacter(text: AsyncIterable<string>): Promise<Entry[]> {
  let line = 1;
  for await (const chunk of text) {
    const [before = "", after] = chunk.split("\ufffd", 2);
    line += before.split("\n").length - 1;
    if (after !== undefined) return [warning(`line ${line} ${LOST_CHARACTER}`)];
  }
  return [];
}

async function* chain(...lists: Reading["entries"][]): AsyncGenerator<Entry> {
  for (const list of lists) yield* list;
}

const TAIL_LENGTH = 64 * 1024;
/** Fewer rows than this show no habit. */
const MIN_ROWS = 5;
const ROWS_COMPARED = 20;
const TABLE_EXTENSIONS = [".csv", ".tsv", ".txt"];
/** A comma is a decimal mark only where something else separates the cells. */
const ENDS_WITH_CENTS = /\d\.\d\d$|[;\t|][^;\t|]*\d,\d\d$/;
const ENDS_WITH_FIGURE = /[,;\t|][^,;\t|]*\d[.,]?$/;

/** A CSV that was cut short has no closing bracket to miss. How it ends is all that there is to go by. */
async function inspectContents(file: SourceFile): Promise<FileContents> {
  const hash = createHash("sha256");
  let tail = "";
  for await (const chunk of file.open()) {
    hash.update(chunk);
    tail = (tail + chunk.toString("latin1")).slice(-TAIL_LENGTH);
  }
  // Without its zero bytes, UTF-16 has the digits and line ends of any other encoding.
  const lines = tail.replaceAll("\0", "").split(/\r\n?|\n/);
  const isTable = TABLE_EXTENSIONS.includes(file.extension);
  return {
    fingerprint: hash.digest("base64url"),
    endsWithNewline: isTable && lines.at(-1) === "",
    endsInAmount: isTable && endsInAmount(lines),
  };
}

/** The rows above all end like "509.50", and the last, which has no line end, like "50". */
function endsInAmount(lines: string[]): boolean {
  const last = lines.at(-1) ?? "";
  // The first line is the header, or is where the tail happens to start.
  const above = lines.slice(1, -1).slice(-ROWS_COMPARED);
  const isHabit = above.length >= MIN_ROWS && above.every((line) => ENDS_WITH_CENTS.test(line));
  return isHabit && ENDS_WITH_FIGURE.test(last) && !ENDS_WITH_CENTS.test(last) && !/\d\.\d{3,}$/.test(last);
}
