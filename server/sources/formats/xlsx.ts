// The XML parts of an .xlsx file that its sheets depend on: the list of sheets, the shared strings and the formats.

import { posix } from "node:path";
import { pipeline } from "node:stream";
import { dateFromSerial, format, getFormatFromId, getFormatInfo, isValidFormat } from "numfmt";
import { SaxesParser } from "saxes";
import { textDecoder } from "../../decode.ts";
import { MAX_COLUMNS } from "../limits.ts";
import type { ZipEntry } from "./file.ts";
import { type Cell, ShownNumber } from "./table/format.ts";

type Attributes = Record<string, string | undefined>;

export interface XmlHandlers {
  open(tag: string, attributes: Attributes): void;
  /** With the text of the element, when it holds nothing else. */
  close?(tag: string, text: string): void;
}

export interface Workbook {
  sheets: { name: string; isHidden: boolean; part: ZipEntry | undefined }[];
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  /** Old workbooks from a Mac count their days from 1904. */
  countsFrom1904: boolean;
}

const INDEX = "xl/workbook.xml";

/** Tags are given without their prefixes, which some programs write and Excel does not. */
export async function parseXml(part: ZipEntry | undefined, { open, close }: XmlHandlers): Promise<void> {
  if (!part) return;
  const parser = new SaxesParser();
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  const addText = (piece: string): void => {
    text += piece;
  };
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    open(local(name), attributes);
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", ({ name }) => close?.(local(name), text));
  for await (const chunk of pipeline(part.open(), textDecoder(true, {}), () => {})) parser.write(chunk);
  parser.close();
}

export async function readParts(entries: ZipEntry[]): Promise<Workbook> {
  const partAt = (path = ""): ZipEntry | undefined => entries.find((entry) => entry.path === path);
  const paths = await readRelationships(partAt("xl/_rels/workbook.xml.rels"));
  const workbook: Workbook = {
    sheets: [],
    strings: await readStrings(partAt(paths.get("sharedStrings") ?? "xl/sharedStrings.xml")),
    formats: await readFormats(partAt(paths.get("styles") ?? "xl/styles.xml")),
    countsFrom1904: false,
  };
  await parseXml(partAt(INDEX), {
    open(tag, attributes) {
      if (tag === "workbookPr") workbook.countsFrom1904 ||= isTrue(attributes.date1904);
      if (tag !== "sheet") return;
      const { name = "", state = "" } = attributes;
      const [, id = ""] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      workbook.sheets.push({ name, isHidden: /hidden/i.test(state), part: partAt(paths.get(id)) });
    },
  });
  return workbook;
}

export function isTrue(attribute: string | undefined): boolean {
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

async function readStrings(part: ZipEntry | undefined): Promise<string[]> {
  const strings: string[] = [];
  const richText = new RichText();
  await parseXml(part, {
    open: (tag) => richText.open(tag),
    close(tag, text) {
      richText.close(tag, text);
      if (tag === "si") strings.push(richText.take());
    },
  });
  return strings;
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

/** Joins a string's runs, without the readings that Japanese Excel keeps beside them. */
export class RichText {
  #text = "";
  #isReading = false;

  open(tag: string): void {
    if (tag === "rPh") this.#isReading = true;
  }

  close(tag: string, text: string): void {
    if (tag === "rPh") this.#isReading = false;
    if (tag === "t" && !this.#isReading) this.#text += text;
  }

  /** A character that XML cannot hold is written as _x000D_. */
  take(): string {
    const text = this.#text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
    this.#text = "";
    return text;
  }
}

// One sheet's rows, each cell as Excel shows it.

export interface Sheet {
  rows: Cell[][];
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
  /** Its rows times its columns, empty cells included. */
  area: number;
}

/** `checkArea` is called as the sheet grows, since one value in a far corner makes a small file into a vast grid. */
export async function readSheet(part: ZipEntry, workbook: Workbook, checkArea: (area: number) => void): Promise<Sheet> {
  const toCell = createCellReader(workbook);
  const richText = new RichText();
  const rows: Cell[][] = [];
  const hiddenRows = new Set<number>();
  const hiddenRanges: [first: number, last: number][] = [];
  let [row, column, width] = [0, 0, 0];
  let stored: StoredCell = { type: "", style: 0, value: "" };

  function put(cell: Cell): void {
    width = Math.max(width, column);
    checkArea(Math.max(rows.length, row) * width);
    rows[row - 1] ??= [];
    (rows[row - 1] as Cell[])[column - 1] = cell;
  }

  await parseXml(part, {
    open(tag, { r: place, t: type = "n", s: style, hidden, ht: height, min, max, width: columnWidth }) {
      richText.open(tag);
      if (tag === "row") {
        [row, column] = [Number(place) >= 1 ? Math.floor(Number(place)) : row + 1, 0];
        if (isTrue(hidden) || height === "0") hiddenRows.add(row);
      } else if (tag === "col" && (isTrue(hidden) || columnWidth === "0") && hiddenRanges.length < MAX_COLUMNS) {
        hiddenRanges.push([Number(min) - 1, Number(max) - 1]);
      } else if (tag === "c") {
        column = columnNumber(place) || column + 1;
        stored = { type, style: Number(style ?? 0), value: "" };
      }
    },
    close(tag, text) {
      richText.close(tag, text);
      if (tag === "v") stored.value = text;
      if (tag === "is") stored.value = richText.take();
      const cell = tag === "c" ? toCell(stored) : "";
      if (cell !== "") put(cell);
    },
  });
  const filled = Array.from(rows, (cells = []) => Array.from({ length: width }, (_, at) => cells[at] ?? ""));
  const isHidden = (at: number): boolean => hiddenRanges.some(([first, last]) => first <= at && at <= last);
  return {
    rows: filled,
    hiddenRows,
    hiddenColumns: new Set([...Array(width).keys()].filter(isHidden)),
    area: rows.length * width,
  };
}

interface StoredCell {
  type: string;
  style: number;
  value: string;
}

function createCellReader({ strings, formats, countsFrom1904 }: Workbook): (stored: StoredCell) => Cell {
  const formatters: ((value: number) => Cell)[] = [];
  return ({ type, style, value }) => {
    if (value === "") return "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return String(isTrue(value));
    if (type === "d") return value.slice(0, 10);
    if (type !== "n" || !Number.isFinite(Number(value))) return value;
    formatters[style] ??= createFormatter(formats[style] ?? "General", countsFrom1904);
    return formatters[style](Number(value));
  };
}

/** 28 for "AB7". Zero when the cell does not say where it is. */
function columnNumber(place = ""): number {
  const letters = /^[A-Z]{1,3}/.exec(place)?.[0] ?? "";
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

// A number in a workbook, as its format makes Excel show it.

const DAYS_FROM_1900_TO_1904 = 1462;
/** 31 December 9999. Excel shows a later day, or one before the first, as ####. */
const LAST_DAY = 2_958_465;
/** These show no more than the number itself, or lose digits that an order number or a barcode needs. */
const PLAIN_TYPES = new Set(["general", "text", "scientific"]);

export function createFormatter(written: string, countsFrom1904: boolean): (value: number) => Cell {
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
  if (serial < 1 || serial > LAST_DAY) return "";
  const [year, month, day] = dateFromSerial(serial);
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}
