// An .xlsx workbook: its sheets, with each cell as Excel shows it.

import { posix } from "node:path";
import { pipeline } from "node:stream";
import { format, getFormatFromId, getFormatInfo, isValidFormat } from "numfmt";
import { textDecoder } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { overLimit } from "../errors.ts";
import { MAX_COLUMNS, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS } from "../limits.ts";
import { listXmlParts, readZip, type SourceFile, type ZipEntry } from "./file.ts";
import { type Cell, ShownNumber } from "./table/format.ts";
import { createXmlParser, type XmlHandlers } from "./xml.ts";

const SAVE_AS_CSV = "Save its sheets as CSV, which may be larger.";

interface Sheet {
  name: string;
  isHidden: boolean;
  rows: Cell[][];
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
}

type StoredCell = { type: string; style: number; value: string };

interface Workbook {
  name: string;
  strings: string[];
  /** For each cell style, what shows a number in its format. */
  formatterFor(style: number): (value: number) => Cell;
  /** Of the sheets read so far, empty ones included. */
  cells: number;
}

export async function readSheets(file: SourceFile): Promise<Sheet[]> {
  const parts = listXmlParts(file.name, await readZip(file), MAX_WORKBOOK_BYTES, SAVE_AS_CSV);
  return readParts(file.name, (path) => parts.find((part) => part.path === path)).catch((cause) => {
    if (cause instanceof InputError) throw cause;
    const message = `${file.name} could not be read as a workbook, so it may be damaged. Save it again as .xlsx or CSV.`;
    throw new InputError("bad_workbook", message, { cause });
  });
}

async function readParts(name: string, findPart: (path?: string) => ZipEntry | undefined): Promise<Sheet[]> {
  const paths = await readRelationships(findPart("xl/_rels/workbook.xml.rels"));
  const listed: Record<string, string | undefined>[] = [];
  // Old workbooks from a Mac count their days from 1904.
  let countsFrom1904 = false;
  await parseXml(findPart("xl/workbook.xml"), {
    open(tag, attributes) {
      if (tag === "workbookPr") countsFrom1904 ||= isTrue(attributes.date1904);
      if (tag === "sheet") listed.push(attributes);
    },
  });
  const strings: string[] = [];
  const stringsPart = findPart(paths.get("sharedStrings") ?? "xl/sharedStrings.xml");
  await parseXml(stringsPart, { close: collectStrings((text) => strings.push(text)) });
  const formats = await readFormats(findPart(paths.get("styles") ?? "xl/styles.xml"));
  const formatters: ((value: number) => Cell)[] = [];
  const formatterFor: Workbook["formatterFor"] = (style) => {
    formatters[style] ??= createFormatter(formats[style] ?? "General", countsFrom1904);
    return formatters[style];
  };
  const workbook: Workbook = { name, strings, formatterFor, cells: 0 };
  const sheets: Sheet[] = [];
  for (const { name = "", state = "", ...others } of listed) {
    const [, id = ""] = Object.entries(others).find(([key]) => key.endsWith(":id")) ?? [];
    const part = findPart(paths.get(id));
    if (!part) throw new Error(`The sheet ${name} is missing`);
    sheets.push({ name, isHidden: /hidden/i.test(state), ...(await readSheet(part, workbook)) });
  }
  return sheets;
}

async function parseXml(part: ZipEntry | undefined, handlers: XmlHandlers): Promise<void> {
  if (!part) return;
  const parser = createXmlParser(handlers);
  for await (const chunk of pipeline(part.open(), textDecoder(true, {}), () => {})) parser.write(chunk);
  parser.close();
}

function isTrue(attribute: string | undefined): boolean {
  return attribute === "1" || attribute === "true";
}

/** Each part's path, by its id and by its type. */
async function readRelationships(part: ZipEntry | undefined): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  await parseXml(part, {
    open(_, { Id, Type = "", Target }) {
      if (!Id || !Target) return;
      const path = posix.resolve("/xl", Target).slice(1);
      paths.set(Id, path).set(posix.basename(Type), path);
    },
  });
  return paths;
}

async function readFormats(part: ZipEntry | undefined): Promise<string[]> {
  const custom = new Map<string, string>();
  const ids: string[] = [];
  let section = "";
  await parseXml(part, {
    open(tag, { numFmtId = "0", formatCode = "" }) {
      if (/^(?:numFmts|cellStyleXfs|cellXfs|dxfs)$/.test(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts") custom.set(numFmtId, formatCode);
      if (tag === "xf" && section === "cellXfs") ids.push(numFmtId);
    },
  });
  return ids.map((id) => custom.get(id) ?? getFormatFromId(Number(id)));
}

/** Joins each string's runs, without the readings that Japanese Excel keeps beside them. */
function collectStrings(onString: (text: string) => void): (tag: string, text: string) => void {
  let runs: string[] = [];
  return (tag, text) => {
    if (tag === "t") runs.push(text);
    if (tag === "rPh") runs.pop();
    if (tag !== "si" && tag !== "is") return;
    // A character that XML cannot hold is written as _x000D_.
    onString(runs.join("").replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))));
    runs = [];
  };
}

async function readSheet(part: ZipEntry, workbook: Workbook): Promise<Omit<Sheet, "name" | "isHidden">> {
  const rows: Cell[][] = [];
  const hiddenRows = new Set<number>();
  const hiddenRanges: [first: number, last: number][] = [];
  let [row, column, width] = [0, 0, 0];
  let stored: StoredCell = { type: "", style: 0, value: "" };
  const closeInlineString = collectStrings((value) => Object.assign(stored, { value }));

  function put(cell: Cell): void {
    width = Math.max(width, column);
    // One value in a far corner makes a small file into a vast grid.
    if (workbook.cells + Math.max(rows.length, row) * width > MAX_WORKBOOK_CELLS) {
      const limit = `${pluralize(MAX_WORKBOOK_CELLS, "cell")}, empty ones included`;
      throw overLimit(`${workbook.name} spans more than`, limit, SAVE_AS_CSV);
    }
    rows[row - 1] ??= [];
    (rows[row - 1] as Cell[])[column - 1] = cell;
  }

  await parseXml(part, {
    open(tag, { r: place, t: type = "n", s: style, hidden, ht: height, min, max, width: columnWidth }) {
      if (tag === "row") {
        [row, column] = [Number(place) >= 1 ? Math.floor(Number(place)) : row + 1, 0];
        if (isTrue(hidden) || height === "0") hiddenRows.add(row);
      } else if (tag === "col" && (isTrue(hidden) || columnWidth === "0") && hiddenRanges.length < MAX_COLUMNS) {
        hiddenRanges.push([Number(min) - 1, Number(max) - 1]);
      } else if (tag === "c") {
        column = parseColumnNumber(place) || column + 1;
        stored = { type, style: Number(style ?? 0), value: "" };
      }
    },
    close(tag, text) {
      closeInlineString(tag, text);
      if (tag === "v") stored.value = text;
      const cell = tag === "c" && stored.value !== "" ? toCell(stored, workbook) : "";
      if (cell !== "") put(cell);
    },
  });
  workbook.cells += rows.length * width;
  const positions = [...Array(width).keys()];
  const isHidden = (at: number): boolean => hiddenRanges.some(([first, last]) => first <= at && at <= last);
  const filled = Array.from(rows, (cells = []) => positions.map((at) => cells[at] ?? ""));
  return { rows: filled, hiddenRows, hiddenColumns: new Set(positions.filter(isHidden)) };
}

function toCell({ type, style, value }: StoredCell, { strings, formatterFor }: Workbook): Cell {
  if (type === "s") return strings[Number(value)] ?? "";
  if (type === "b") return String(isTrue(value));
  if (type === "d") return value.slice(0, 10);
  return type === "n" && Number.isFinite(Number(value)) ? formatterFor(style)(Number(value)) : value;
}

/** 28 for "AB7". Zero when the cell does not say where it is. */
function parseColumnNumber(place = ""): number {
  const letters = /^[A-Z]{1,3}/.exec(place)?.[0] ?? "";
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

const DAYS_FROM_1900_TO_1904 = 1462;
/** 31 December 9999. Excel shows a later day, or one before the first, as ####. */
const LAST_DAY = 2_958_465;
/** These show no more than the number itself, or lose digits that an order number or a barcode needs. */
const PLAIN_TYPES = new Set(["general", "text", "scientific"]);

/** A number in a workbook, as its format makes Excel show it. */
function createFormatter(written: string, countsFrom1904: boolean): (value: number) => Cell {
  const pattern = withoutLocale(written);
  const type = isValidFormat(pattern) ? getFormatInfo(pattern).type : "general";
  if (PLAIN_TYPES.has(type)) return (value) => value;
  if (type === "date" || type === "datetime") {
    return (value) => toDay(value + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
  }
  return (value) => {
    const text = format(pattern, value, { throws: false, nbsp: false }).trim();
    // An accountant's format shows zero as a dash, and a fraction is no way to write an amount.
    const isFigures = type !== "fraction" && (value !== 0 || /\d/.test(text));
    if (isFigures) return new ShownNumber(text, toAmount(text));
    return value === 0 ? 0 : new ShownNumber(text, value.toFixed(4));
  };
}

/** The language in "[$€-407]" would change the decimal mark. Its currency sign stays. */
function withoutLocale(pattern: string): string {
  return pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, sign) => (sign ? `[$${sign}]` : ""));
}

/** With no thousands mark and at least four decimals, "1,250" and "1.250" can each be read in only one way. */
function toAmount(text: string): string {
  const figures = /(\d[\d,]*)(?:\.(\d*))?/;
  return text.replace(figures, (_, whole, fraction = "") => `${whole.replaceAll(",", "")}.${fraction.padEnd(4, "0")}`);
}

/** In one spelling whatever the format's, so that the day and the month cannot be taken for each other. */
function toDay(serial: number): string {
  return serial < 1 || serial > LAST_DAY ? "" : format("yyyy-mm-dd", serial);
}
