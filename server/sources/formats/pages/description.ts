// A product's description, as the lines that its page shows.

import { blockLines } from "../../../../tools/policy/records.ts";
import { cut } from "../../../../tools/text/cut.ts";
import { InputError } from "../../../errors.ts";
import { MAX_TEXT_LENGTH } from "../../limits.ts";
import { collapse, type Element, parseHtml, rawText } from "./dom.ts";
import { flattenHtml } from "./html.ts";
import type { Piece } from "./piece.ts";
import { isUnseen } from "./visibility.ts";

/** Markup can be many times the size of the words that it carries. */
const MAX_HTML_LENGTH = MAX_TEXT_LENGTH * 20;
const NAME = "A description";
/** HTML would read the "&not" of "Pen&notebook" as a sign. */
const BARE_AMPERSAND = /&(?!#?\w+;)/g;
const MARKUP = /<\/?[a-z][^<>]*>|<!--/i;

export function plainLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map(collapse)
    .filter(Boolean);
}

/** Takes HTML, or text with no tags, which keeps its own line ends and may still have entities. */
export function descriptionLines(written: string): string[] {
  if (!/[<&]/.test(written)) return plainLines(written);
  const parse = (html: string): Element => parseHtml(NAME, cut(html, MAX_HTML_LENGTH));
  try {
    if (MARKUP.test(written)) return flattenHtml(NAME, parse(written), isUnseen).flatMap(toLines);
    return plainLines(rawText(parse(written.replace(BARE_AMPERSAND, "&amp;").replaceAll("<", "&lt;"))));
  } catch (error) {
    // Past a limit on nesting or cells. The product is still worth having without its description.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** A table's row is one line, with a tab between its cells. */
function toLines(piece: Piece): string[] {
  if (piece.kind !== "heading") return blockLines(piece).flatMap((line) => line.split("\n"));
  return piece.isLeadIn ? [] : [piece.text];
}
