// Flattens HTML into the headings, paragraphs, lists, tables and pictures that a person sees.

import { tabOf } from "./accordions.ts";
import {
  attribute,
  childrenOf,
  type Element,
  elementsIn,
  find,
  findAll,
  isElement,
  type Node,
  namesOf,
  rawText,
} from "./dom.ts";
import { BLOCK_TAGS, flatText, guardedEmail, isRaisedFigure, type Skip } from "./flat-text.ts";
import type { GridReader } from "./grid.ts";
import { anchorOf, headingLevel } from "./headings.ts";
import { type Look, paragraphsOf, type Run } from "./paragraphs.ts";
import { pictureOf } from "./pictures.ts";
import { ACCORDION_LEVEL, type Body, LEAD_IN_LEVEL, MAX_HEADING_LENGTH, type Piece } from "./piece.ts";

const FINE_TAGS = /^(?:em|i|small)$/;
const FINE_NAMES = /footnote|endnote|fine-?print|small-?print|disclaimer/i;
/** The sign on an accordion's title that shows whether it is open. */
const OPENING_SIGN = /^[+▸►▼›]\s|\s?[+−▾▼⌄›]$(?<!\d\+)/g;

export function piecesOf(root: Element, skip: Skip, gridOf: GridReader): Piece[] {
  const pieces: Piece[] = [];
  let runs: Run[] = [];
  /** The pictures of the paragraph being read. They follow it, so that none cuts a sentence. */
  let pictures: Piece[] = [];

  function endParagraph(): void {
    if (runs.length === 0 && pictures.length === 0) return;
    for (const piece of [...paragraphsOf(runs), ...pictures]) pieces.push(piece);
    runs = [];
    pictures = [];
  }

  function addText(text: string, look: Look): void {
    if (runs.length > 0 || text.trim()) runs.push({ text: text.replace(/\s+/g, " "), look });
  }

  function visit(node: Node, look: Look): void {
    if ("value" in node) addText(node.value, look);
    if (!isElement(node) || skip(node)) return;
    const level = headingLevel(node);
    if (level || BLOCK_TAGS.has(node.tagName)) visitBlock(node, level, lookOf(node, look));
    else visitInline(node, lookOf(node, look));
  }

  function visitInline(element: Element, look: Look): void {
    const picture = element.tagName === "img" ? pictureOf(element) : undefined;
    const email = guardedEmail(element);
    if (picture) pictures.push(picture);
    else if (element.tagName === "br") runs.push({ text: "\n", look: {} });
    else if (isRaisedFigure(element)) addText(` ${flatText(element, skip)}`, { ...look, isRaised: true });
    else if (email) addText(email, look);
    else for (const child of element.childNodes) visit(child, look);
  }

  function visitBlock(element: Element, level: number | undefined, look: Look): void {
    endParagraph();
    const start = pieces.length;
    const tab = tabOf(element);
    if (tab) pieces.push(...headingOf(tab, ACCORDION_LEVEL, (other) => other !== tab && skip(other)));
    const whole = level ? headingOf(element, level, skip) : listOrTableOf(element, look, skip, gridOf);
    if (whole) for (const piece of whole) pieces.push(piece);
    else for (const child of element.childNodes) visit(child, look);
    endParagraph();
    if (tab || element.tagName === "details") nestUnderFirst(pieces.slice(start));
  }

  for (const child of root.childNodes) visit(child, {});
  endParagraph();
  return pieces;
}

function lookOf(element: Element, around: Look): Look {
  const weight = /font-weight\s*:\s*(\w+)/i.exec(attribute(element, "style") ?? "")?.[1];
  const isBold = weight ? /^(?:bold|[6-9]00)/i.test(weight) : around.isBold || /^(?:b|strong)$/.test(element.tagName);
  const isFine = around.isFine || FINE_TAGS.test(element.tagName) || FINE_NAMES.test(namesOf(element));
  return { isBold, isFine };
}

/** What an accordion or a tab holds is under its title, whatever levels the headings inside it have. */
function nestUnderFirst([title, ...inside]: Piece[]): void {
  if (title?.kind !== "heading") return;
  for (const piece of inside) {
    if (piece.kind === "heading") piece.level += LEAD_IN_LEVEL;
  }
}

function headingOf(element: Element, level: number, skip: Skip): Piece[] {
  const text = flatText(element, skip);
  if (text.length > MAX_HEADING_LENGTH * 2) return [{ kind: "paragraph", text }];
  const title = text.replace(OPENING_SIGN, "");
  return title ? [{ kind: "heading", level, text: title, anchor: anchorOf(element) }] : [];
}

/** Undefined for an element that only holds other pieces. */
function listOrTableOf(element: Element, look: Look, skip: Skip, gridOf: GridReader): Piece[] | undefined {
  const isList = element.tagName === "ul" || element.tagName === "ol";
  if (!isList && element.tagName !== "table" && attribute(element, "role") !== "table") return undefined;
  // Accordions come as lists, and old pages are laid out in tables.
  if (find(element, (inner) => inner.tagName === "table" || isHeadingOutsideHead(inner))) return undefined;
  const block = isList ? listOf(element, skip) : tableOf(element, skip, gridOf);
  if (!block) return undefined;
  const captions = childrenOf(element, "caption").flatMap((caption) => piecesOf(caption, skip, gridOf));
  const raised = findAll(element, isRaisedFigure).map((figure) => rawText(figure).trim());
  const pictures = elementsIn(element, "img").flatMap((image) => pictureOf(image) ?? []);
  return [...captions, { ...block, raised, isFinePrint: look.isFine }, ...pictures];
}

/** Some editors set a table's column names as headings. */
function isHeadingOutsideHead(element: Element): boolean {
  return headingLevel(element) !== undefined && element.parentNode?.nodeName !== "th";
}

function listOf(list: Element, skip: Skip): Body | undefined {
  const items = list.childNodes.map((item) => flatText(item, skip)).filter(Boolean);
  return items.length > 0 ? { kind: "list", ordered: list.tagName === "ol", items } : undefined;
}

function tableOf(table: Element, skip: Skip, gridOf: GridReader): Body | undefined {
  const isRow = (element: Element): boolean => element.tagName === "tr" || attribute(element, "role") === "row";
  const grid = gridOf(
    findAll(table, (element) => isRow(element) && !skip(element) && !skip(element.parentNode as Element)),
    (cell) => flatText(cell, skip),
  );
  const rows = grid.filter((cells) => cells.some(Boolean));
  return rows.some((cells) => cells.length > 1) ? { kind: "table", rows } : undefined;
}
