// A page in plain text has no markup, so its headings are told by their shape.

import { collapse } from "./dom.ts";
import type { Piece } from "./piece.ts";

const MAX_HEADING_LINE_LENGTH = 80;
const UNDERLINE = /^[-=_*]{3,}$/;
export const LIST_ITEM = /^(?:[-*•]|\d{1,2}[.)])\s/;

/** Its lines must end in a bare line feed. */
export function readPlainText(text: string): Piece[] {
  const trimmed = text.trim();
  const hasBlankLines = /\n[^\S\n]*\n/.test(trimmed);
  const paragraphs = trimmed
    .split(hasBlankLines ? /\n[^\S\n]*\n/ : "\n")
    .map((paragraph) => paragraph.split("\n").map(collapse))
    .map((lines) => lines.filter((line) => line && !UNDERLINE.test(line)))
    .filter((lines) => lines.length > 0);
  return paragraphs.flatMap((lines, index) => readParagraph(lines, index === 0 ? 1 : 2));
}

export function readParagraph(lines: string[], level: number): Piece[] {
  const [first = "", ...rest] = lines;
  if (!isHeading(first, rest[0])) return [{ kind: "paragraph", text: unwrap(lines) }];
  const heading: Piece = { kind: "heading", level, text: first };
  return rest.length > 0 ? [heading, { kind: "paragraph", text: unwrap(rest) }] : [heading];
}

/** Short, not a sentence, and not the first line of one that was wrapped. */
function isHeading(line: string, nextLine: string | undefined): boolean {
  if (line.length > MAX_HEADING_LINE_LENGTH || /[.,;!。]$|^[-*•]\s|:\s\S/.test(line)) return false;
  if (line.endsWith("?")) return true;
  const words = line.split(" ").length;
  if (nextLine === undefined) return words <= (line.endsWith(":") ? 4 : 8);
  return words <= 5 && !LIST_ITEM.test(line) && !/^\p{Ll}/u.test(nextLine);
}

function unwrap(lines: string[]): string {
  return lines.reduce((text, line) => `${text}${LIST_ITEM.test(line) ? "\n" : " "}${line}`);
}
