// The XML parts of an .xlsx file that its sheets depend on: the list of sheets, the shared strings and the formats.

import { posix } from "node:path";
import { pipeline } from "node:stream";
import { getFormatFromId } from "numfmt";
import { SaxesParser } from "saxes";
import { textDecoder } from "../../decode.ts";
import type { ZipEntry } from "../files/zip.ts";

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
