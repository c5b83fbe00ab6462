// Makes a PDF's lines into headings, paragraphs and tables, by their sizes and the space around them.

import { MAX_HEADING_LENGTH, type Piece } from "../pages/piece.ts";
import { LIST_ITEM, paragraphPieces } from "../pages/plain-text.ts";
import type { Line } from "./pdf-lines.ts";

interface Measures {
  bodySize: number;
  /** From one line of a paragraph to the next, in heights of its type. */
  leading: number;
  rightMargin: number;
}

const LARGER = 1.1;
const MAX_LEADING = 2.1;
const ENDS_A_SENTENCE = /[.!?:。]["”’)]?$/;
/** A bullet or a clause's number, which a tab parts from its text. Word draws its bullets from a private font. */
const BULLET = /^[•◦▪●·\ue000-\uf8ff]$/u;
const CLAUSE_NUMBER = /^(?:[-–*]|\(?[\da-z]{1,2}[.)]|\d+(?:\.\d+)+\.?)$/i;

export function pdfPieces(written: Line[]): Piece[] {
  const lines = written.map(withMarkerJoined);
  const measures = measure(lines);
  const blocks: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    if (!previous || startsBlock(line, previous, measures)) blocks.push([]);
    blocks.at(-1)?.push(line);
  }
  const sizes = [...new Set(lines.map(({ fontSize }) => Math.round(fontSize)))].sort((a, b) => b - a);
  return blocks.flatMap((block, index) => toPieces(block, index === 0, sizes, measures));
}

function withMarkerJoined(line: Line): Line {
  const [first = "", second, ...rest] = line.cells;
  if (second === undefined || rest.length > 0) return line;
  if (BULLET.test(first)) return { ...line, cells: [`• ${second}`] };
  return CLAUSE_NUMBER.test(first) ? { ...line, cells: [`${first} ${second}`] } : line;
}

function measure(lines: Line[]): Measures {
  const lengths = new Map<number, number>();
  for (const { fontSize, cells } of lines) lengths.set(fontSize, (lengths.get(fontSize) ?? 0) + cells.join("").length);
  const [bodySize = 1] = [...lengths].sort((a, b) => b[1] - a[1])[0] ?? [];
  const steps = lines.slice(1).map((line, index) => ((lines[index]?.y ?? 0) - line.y) / line.fontSize);
  return {
    bodySize,
    leading: steps.reduce((least, step) => (step >= 1 ? Math.min(least, step) : least), MAX_LEADING),
    rightMargin: lines.reduce((most, { right }) => Math.max(most, right), 0),
  };
}

function startsBlock(line: Line, previous: Line, { leading, rightMargin }: Measures): boolean {
  const [isRow, wasRow] = [line.cells.length > 1, previous.cells.length > 1];
  if (isRow || wasRow) return isRow !== wasRow;
  if (Math.abs(line.fontSize - previous.fontSize) > 0.5) return true;
  const [text = "", before = ""] = [line.cells[0], previous.cells[0]];
  if (!ENDS_A_SENTENCE.test(before) && /^\p{Ll}/u.test(text)) return false;
  if (LIST_ITEM.test(text) && (LIST_ITEM.test(before) || before.endsWith(":"))) return false;
  const isNewColumn = line.page !== previous.page || line.y > previous.y;
  if (isNewColumn) return ENDS_A_SENTENCE.test(before);
  const hasEndedShort = ENDS_A_SENTENCE.test(before) && previous.right < rightMargin * 0.8;
  return hasEndedShort || (previous.y - line.y) / line.fontSize > leading * 1.3;
}

function toPieces(block: Line[], isFirst: boolean, sizes: number[], { bodySize }: Measures): Piece[] {
  const rows = block.map(({ cells }) => cells);
  if (rows.length > 1 && rows.every((cells) => cells.length > 1)) return [{ kind: "table", rows }];
  const texts = rows.map((cells) => cells.join(" "));
  const text = texts.join(" ");
  const fontSize = block[0]?.fontSize ?? 0;
  if (fontSize < bodySize * LARGER || text.length > MAX_HEADING_LENGTH || /[.!]$/.test(text)) {
    return paragraphPieces(texts, isFirst ? 1 : 6);
  }
  // Only what opens the document is its title.
  const level = sizes.indexOf(Math.round(fontSize)) + 1;
  return [{ kind: "heading", level: Math.min(5, isFirst ? level : Math.max(2, level)), text }];
}
