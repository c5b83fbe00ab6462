// Flattens HTML into the headings, paragraphs, lists, tables and pictures that a person sees.

import type { Block } from "../../../../tools/policy/records.ts";
import { cut } from "../../../../tools/text/cut.ts";
import { MAX_LABEL_LENGTH } from "../../limits.ts";
import {
  attribute,
  BLOCK_TAGS,
  classAndId,
  collapse,
  decodeProtectedEmail,
  type Element,
  type ElementTest,
  find,
  findAll,
  flatText,
  isElement,
  isRaisedFigure,
  matches,
  type Node,
  rawText,
} from "./dom.ts";
import { createGridReader, type GridReader } from "./grid.ts";
import { findAnchor, findHeadingLevel, findTab } from "./headings.ts";
import { type TextRun, type TextStyle, toParagraphs } from "./paragraphs.ts";
import { ACCORDION_LEVEL, LEAD_IN_LEVEL, MAX_HEADING_LENGTH, type Piece } from "./piece.ts";

const FINE_TAGS = /^(?:em|i|small)$/;
const FINE_NAMES = /footnote|endnote|fine-?print|small-?print|disclaimer/i;
/** The sign on an accordion's title that shows whether it is open. */
const OPENING_SIGN = /^[+▸►▼›]\s|\s?[+−▾▼⌄›]$(?<!\d\+)/g;

export function flattenHtml(name: string, root: Element, skip: ElementTest): Piece[] {
  const readGrid = createGridReader(name);
  const pieces: Piece[] = [];
  let runs: TextRun[] = [];
  /** The pictures of the paragraph being read. They follow it, so that none cuts a sentence. */
  let pictures: Piece[] = [];

  function endParagraph(): void {
    if (runs.length === 0 && pictures.length === 0) return;
    for (const piece of [...toParagraphs(runs), ...pictures]) pieces.push(piece);
    runs = [];
    pictures = [];
  }

  function addText(text: string, style: TextStyle): void {
    if (runs.length > 0 || text.trim()) runs.push({ text: text.replace(/\s+/g, " "), style });
  }

  function visit(node: Node, style: TextStyle): void {
    if ("value" in node) addText(node.value, style);
    if (!isElement(node) || skip(node)) return;
    const level = findHeadingLevel(node);
    if (level || BLOCK_TAGS.has(node.tagName)) visitBlock(node, level, inheritStyle(node, style));
    else visitInline(node, inheritStyle(node, style));
  }

  function visitInline(element: Element, style: TextStyle): void {
    const picture = element.tagName === "img" ? readPicture(element) : undefined;
    const email = decodeProtectedEmail(element);
    if (picture) pictures.push(picture);
    else if (element.tagName === "br") runs.push({ text: "\n", style: {} });
    else if (isRaisedFigure(element)) addText(` ${flatText(element, skip)}`, { ...style, isRaised: true });
    else if (email) addText(email, style);
    else for (const child of element.childNodes) visit(child, style);
  }

  function visitBlock(element: Element, level: number | undefined, style: TextStyle): void {
    endParagraph();
    const start = pieces.length;
    const tab = findTab(element);
    if (tab) pieces.push(...readHeading(tab, ACCORDION_LEVEL, (other) => other !== tab && skip(other)));
    const block = level ? undefined : readListOrTable(element, skip, readGrid);
    if (level) pieces.push(...readHeading(element, level, skip));
    else if (block) addListOrTable(element, block, style);
    else for (const child of element.childNodes) visit(child, style);
    endParagraph();
    if (tab || element.tagName === "details") nestUnderFirst(pieces.slice(start));
  }

  function addListOrTable(element: Element, block: Block, style: TextStyle): void {
    for (const caption of findAll(element, "caption")) visit(caption, {});
    const raised = findAll(element, isRaisedFigure).map((figure) => rawText(figure).trim());
    pieces.push({ ...block, raised, isFinePrint: style.isFine });
    pictures = findAll(element, "img").flatMap((image) => readPicture(image) ?? []);
  }

  for (const child of root.childNodes) visit(child, {});
  endParagraph();
  return pieces;
}

function inheritStyle(element: Element, around: TextStyle): TextStyle {
  const weight = /font-weight\s*:\s*(\w+)/i.exec(attribute(element, "style") ?? "")?.[1];
  const isBold = weight ? /^(?:bold|[6-9]00)/i.test(weight) : around.isBold || /^(?:b|strong)$/.test(element.tagName);
  const isFine = around.isFine || FINE_TAGS.test(element.tagName) || FINE_NAMES.test(classAndId(element));
  return { isBold, isFine };
}

/** What an accordion or a tab holds is under its title, whatever levels the headings inside it have. */
function nestUnderFirst([title, ...inside]: Piece[]): void {
  if (title?.kind !== "heading") return;
  for (const piece of inside) {
    if (piece.kind === "heading") piece.level += LEAD_IN_LEVEL;
  }
}

function readHeading(element: Element, level: number, skip: ElementTest): Piece[] {
  const text = flatText(element, skip);
  if (text.length > MAX_HEADING_LENGTH * 2) return [{ kind: "paragraph", text }];
  const title = text.replace(OPENING_SIGN, "");
  return title ? [{ kind: "heading", level, text: title, anchor: findAnchor(element) }] : [];
}

/** Undefined for an element that only holds other pieces. */
function readListOrTable(element: Element, skip: ElementTest, readGrid: GridReader): Block | undefined {
  const isList = element.tagName === "ul" || element.tagName === "ol";
  if (!isList && !matches(element, "table, [role=table]")) return undefined;
  // Accordions come as lists, and old pages are laid out in tables.
  if (find(element, (inner) => inner.tagName === "table" || isHeadingOutsideHead(inner))) return undefined;
  if (isList) {
    const items = element.childNodes.map((item) => flatText(item, skip)).filter(Boolean);
    return items.length > 0 ? { kind: "list", ordered: element.tagName === "ol", items } : undefined;
  }
  const shown = findAll(element, "tr, [role=row]").filter((row) => !skip(row) && !skip(row.parentNode as Element));
  const rows = readGrid(shown)
    .map((cells) => cells.map((cell) => (cell ? flatText(cell, skip) : "")))
    .filter((cells) => cells.some(Boolean));
  return rows.some((cells) => cells.length > 1) ? { kind: "table", rows } : undefined;
}

/** Some editors set a table's column names as headings. */
function isHeadingOutsideHead(element: Element): boolean {
  return findHeadingLevel(element) !== undefined && element.parentNode?.nodeName !== "th";
}

type Picture = Extract<Block, { kind: "picture" }>;

/** A lazy loader keeps the address in one of the first three, and a placeholder in `src`. */
const ADDRESS_ATTRIBUTES = ["data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset"];
/** Under 100 pixels. */
const ICON_SIZE = /^\d{1,2}(?:\.\d+)?(?:px)?$/;
const MAX_ADDRESS_LENGTH = 2000;
const ABOUT_SIZES =
  /(?<![a-z])(?:siz(?:e|es|ing)[\W_]*(?:chart|guide|table)|sizing|measurements?|fit guide|(?:guide|tableau) des tailles|(?:gu[ií]a|tabla) de tallas|gr(?:ö|oe)(?:ß|ss)entabelle)/i;

function readPicture(image: Element): Picture | undefined {
  if (["width", "height"].some((side) => ICON_SIZE.test(attribute(image, side) ?? ""))) return undefined;
  const address = ADDRESS_ATTRIBUTES.map((name) => readImageAddress(image, name)).find(Boolean);
  if (!address) return undefined;
  // Shopify's themes leave the width for a script to fill in.
  const url = address.replace("{width}", "1080").replace(/^\/\//, "https://");
  return { kind: "picture", url, alt: cut(collapse(attribute(image, "alt") ?? ""), MAX_LABEL_LENGTH) };
}

function readImageAddress(image: Element, name: string): string | undefined {
  const value = attribute(image, name)?.trim() ?? "";
  const address = name.endsWith("srcset") ? value.split(/,\s+/).at(-1)?.split(/\s/)[0] : value;
  const isOfTheWeb = address && !/^(?!https?:)[a-z]+:/i.test(address) && address.length <= MAX_ADDRESS_LENGTH;
  return isOfTheWeb ? address : undefined;
}

/** A picture is kept only where it may hold what the words do not. */
export function isSizeChart({ url, alt }: Picture, headings: string[]): boolean {
  return [alt, url.replace(/.*\//, ""), ...headings].some((words) => ABOUT_SIZES.test(words));
}
