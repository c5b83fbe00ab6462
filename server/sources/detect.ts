// Decides what a document is, and hands it to its reader.

import { basename } from "node:path";
import { decodeHtml, decodeText } from "../decode.ts";
import { InputError } from "../input-error.ts";
import type { Document } from "./documents.ts";
import type { Entry, Reading } from "./entries.ts";
import { readFeed } from "./feed/read.ts";
import { type PageFormat, readPage } from "./pages/read.ts";
import { shopifyOrders } from "./shopify/orders.ts";
import { shopifyProducts } from "./shopify/products.ts";
import { readTable } from "./table/read.ts";
import { looksTabular, unknownTable } from "./table/unknown.ts";

const TABLE_FORMATS = [shopifyProducts, shopifyOrders];
/** A PDF, or more than the odd NUL that a database can leave in an export. */
const BINARY = /^%PDF|\0.?\0/s;
const WHAT_WE_READ =
  "Floorwalker reads Shopify product and order exports as CSV, its own JSON feed, and policy pages as .html, .md or .txt.";

export function readDocument(document: Document): Reading[] {
  const { name, extension } = document;
  const bytes = document.read();
  const isHtml = extension === ".html" || extension === ".htm";
  const text = isHtml ? decodeHtml(bytes, document.charset) : decodeText(bytes);
  if (text.trim() === "") throw new InputError("empty_file", `${name} is empty.`);
  if (BINARY.test(text.slice(0, 4096))) throw new InputError("not_text", `${name} is not text. ${WHAT_WE_READ}`);

  const readings = readText(document, text, isHtml);
  return text.includes("\ufffd") ? readings.map((reading) => warnOfLostCharacters(reading, text)) : readings;
}

function readText(document: Document, text: string, isHtml: boolean): Reading[] {
  const { name, extension } = document;
  if (isHtml || /^\s*<(?:!doctype html|html)/i.test(text)) return [pageReading(document, "html", text)];
  if (extension === ".md" || extension === ".markdown") return [pageReading(document, "markdown", text)];
  if (extension === ".json" || /^\s*(?:\{\s*"|\[\s*\{)/.test(text)) return readFeed(name, text);
  const table = readTable(name, text, TABLE_FORMATS);
  if (table) return [table];
  // A table that we do not know must never become a page: shoppers could then have its rows quoted to them.
  if (extension === ".csv" || extension === ".tsv" || looksTabular(text)) throw unknownTable(name, text, TABLE_FORMATS);
  if (extension === ".txt") return [pageReading(document, "text", text)];
  throw new InputError("unknown_format", `${name} is not a kind of file that can be imported. ${WHAT_WE_READ}`);
}

function pageReading({ name, url, extension }: Document, format: PageFormat, body: string): Reading {
  const fallbackTitle = basename(name, extension).replace(/[-_]+/g, " ");
  const page = readPage(name, format, body, fallbackTitle);
  return { kind: "policy", entries: [{ type: "page", page: { ...page, url: url ?? page.url } }] };
}

function warnOfLostCharacters({ kind, entries }: Reading, text: string): Reading {
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  const warning = `line ${line} has a character that could not be read. Save the file as UTF-8 and import it again.`;
  async function* warned(): AsyncGenerator<Entry> {
    yield { type: "warning", text: warning };
    yield* entries;
  }
  return { kind, entries: warned() };
}
