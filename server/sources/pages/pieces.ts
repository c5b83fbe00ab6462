// Flattens HTML into the headings, paragraphs, lists and tables that a person sees.

import type { Block } from "../../../tools/policy/records.ts";
import { wordList } from "../../../tools/text/terms.ts";
import { attribute, childrenOf, collapse, type Element, find, isElement, type Node } from "./dom.ts";
import { gridOf } from "./grid.ts";
import { isAccordionButton } from "./visibility.ts";

/** Levels 1 to 6 are the page's own. Below them come what only looks like a heading. */
const ACCORDION_LEVEL = 7;
const BOLD_LEVEL = 8;
const LEAD_IN_LEVEL = 9;

export type Piece = Block | Heading;

export interface Heading {
  kind: "heading";
  level: number;
  text: string;
  /** The next paragraph opens with these same words. */
  isLeadIn?: boolean;
}

type Skip = (element: Element) => boolean;

interface Run {
  text: string;
  isBold: boolean;
}

const BLOCK_TAGS = new Set(
  wordList(`
    address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul
  `),
);
const MAX_HEADING_LENGTH = 160;
/** "Email: help@example.com" is a label, not the start of a section. */
const MIN_LENGTH_AFTER_LEAD_IN = 60;
/** A bullet, or the label of an answer whose question is the heading. */
const NOT_A_TITLE = /^[•·*-]|^(?:\p{L}|answer|réponse|respuesta|antwort)\s?[:.]?$/iu;

export function piecesOf(root: Element, skip: Skip): Piece[] {
  const pieces: Piece[] = [];
  let runs: Run[] = [];

  function endParagraph(): void {
    for (const paragraph of splitAtBlankLines(runs)) pieces.push(...paragraphPieces(paragraph));
    runs = [];
  }

  function visit(node: Node, isBold: boolean): void {
    if ("value" in node) runs.push({ text: node.value.replace(/\s+/g, " "), isBold });
    if (!isElement(node) || skip(node)) return;
    if (node.tagName === "br") runs.push({ text: "\n", isBold: false });
    if (isRaisedFigure(node)) runs.push({ text: " ", isBold });
    const isBlock = BLOCK_TAGS.has(node.tagName);
    if (isBlock) endParagraph();
    const whole = isBlock ? wholePiece(node, skip) : undefined;
    if (whole) pieces.push(...whole);
    else for (const child of node.childNodes) visit(child, isBold || makesBold(node));
    if (isBlock) endParagraph();
  }

  for (const child of root.childNodes) visit(child, false);
  endParagraph();
  return pieces;
}

/** A footnote's mark or a price's cents. Run on, 30<sup>1</sup> days would read as 301 days. */
function isRaisedFigure(element: Element): boolean {
  return element.tagName === "sup" && /^\d/.test(rawText(element));
}

function rawText(node: Node): string {
  if ("value" in node) return node.value;
  return isElement(node) ? node.childNodes.map(rawText).join("") : "";
}

function makesBold(element: Element): boolean {
  const weight = /font-weight\s*:\s*(\w+)/i.exec(attribute(element, "style") ?? "")?.[1];
  return weight ? /^(?:bold|[6-9]00)/i.test(weight) : element.tagName === "b" || element.tagName === "strong";
}

/** Undefined for an element that only holds other pieces. */
function wholePiece(element: Element, skip: Skip): Piece[] | undefined {
  const level = headingLevel(element);
  if (level) {
    const text = flatText(element, skip);
    if (text.length > MAX_HEADING_LENGTH * 2) return [{ kind: "paragraph", text }];
    return text ? [{ kind: "heading", level, text }] : [];
  }
  const isList = element.tagName === "ul" || element.tagName === "ol";
  if (!isList && element.tagName !== "table") return undefined;
  // Accordions come as lists, and old pages are laid out in tables.
  if (find(element, (inner) => headingLevel(inner) !== undefined || inner.tagName === "table")) return undefined;
  return isList ? listOf(element, skip) : tableOf(element, skip);
}

function headingLevel(element: Element): number | undefined {
  if (/^h[1-6]$/.test(element.tagName)) return Number(element.tagName[1]);
  return isAccordionButton(element) || element.tagName === "dt" ? ACCORDION_LEVEL : undefined;
}

function listOf(list: Element, skip: Skip): Piece[] {
  const items = list.childNodes.map((item) => collapse(spacedText(item, skip))).filter(Boolean);
  return items.length > 0 ? [{ kind: "list", ordered: list.tagName === "ol", items }] : [];
}

function tableOf(table: Element, skip: Skip): Piece[] | undefined {
  const rowElements = childrenOf(table, "thead", "tbody", "tfoot").flatMap((section) => childrenOf(section, "tr"));
  const grid = gridOf(
    rowElements.filter((row) => !skip(row)),
    (cell) => flatText(cell, skip),
  );
  const rows = grid.filter((cells) => cells.some(Boolean));
  if (!rows.some((cells) => cells.length > 1)) return undefined;
  const captions = childrenOf(table, "caption").flatMap((caption) => piecesOf(caption, skip));
  return [...captions, { kind: "table", rows }];
}

export function flatText(element: Element, skip: Skip): string {
  return collapse(spacedText(element, skip));
}

function spacedText(node: Node, skip: Skip): string {
  if ("value" in node) return node.value;
  if (!isElement(node) || skip(node)) return "";
  const text = node.childNodes.map((child) => spacedText(child, skip)).join("");
  if (isRaisedFigure(node)) return ` ${text}`;
  return BLOCK_TAGS.has(node.tagName) || node.tagName === "br" ? ` ${text} ` : text;
}

/** Two line breaks in a row end a paragraph, as they do to the eye. */
function splitAtBlankLines(runs: Run[]): Run[][] {
  const paragraphs: Run[][] = [[]];
  let breaks = 0;
  for (const run of runs) {
    if (run.text === "\n") breaks++;
    else if (run.text.trim()) breaks = 0;
    if (run.text === "\n" && breaks === 2) paragraphs.push([]);
    else paragraphs.at(-1)?.push(run);
  }
  return paragraphs;
}

function joined(runs: Run[]): string {
  const lines = runs.map((run) => run.text).join("");
  return lines.split("\n").map(collapse).filter(Boolean).join("\n");
}

/** Bold text is a heading when it stands alone or leads in, and mere emphasis when the sentence runs on from it. */
function paragraphPieces(runs: Run[]): Piece[] {
  const text = joined(runs);
  if (!text) return [];
  const paragraph: Piece = { kind: "paragraph", text };
  const firstPlain = runs.findIndex((run) => !run.isBold && /[\p{L}\p{N}]/u.test(run.text));
  const lead = firstPlain < 0 ? text : joined(runs.slice(0, firstPlain));
  if (!/\p{L}/u.test(lead) || lead.length > MAX_HEADING_LENGTH) return [paragraph];

  const heading: Heading = { kind: "heading", level: BOLD_LEVEL, text: collapse(lead) };
  const rest = text.slice(lead.length);
  if (rest === "") return /[.!]$/.test(lead) ? [paragraph] : [heading];
  return leadsIn(lead, rest) ? [{ ...heading, level: LEAD_IN_LEVEL, isLeadIn: true }, paragraph] : [paragraph];
}

function leadsIn(lead: string, rest: string): boolean {
  if (NOT_A_TITLE.test(lead)) return false;
  const isSetOff = lead.endsWith(":") || /^(?:\n|\s?:|\s[-–—]\s|\s\p{Lu}\p{Ll}* \p{Ll})/u.test(rest);
  return lead.endsWith("?") || (isSetOff && rest.length >= MIN_LENGTH_AFTER_LEAD_IN);
}
