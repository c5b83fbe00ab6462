// A PDF has only pieces of text and their places. This puts them in lines, without what is printed on every page, and
// makes the lines into headings, paragraphs and tables by their sizes and the space around them.

import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { overLimit } from "../errors.ts";
import { MAX_PDF_PAGES } from "../limits.ts";
import { readBytes, type SourceFile } from "./file.ts";
import { collapse } from "./pages/dom.ts";
import { MAX_HEADING_LENGTH, type Piece } from "./pages/piece.ts";
import { LIST_ITEM, readParagraph } from "./pages/plain-text.ts";
import { withoutUnseenWords } from "./pdf-visibility.ts";

interface Line {
  /** More than one where wide gaps part the line, as in a table. */
  cells: string[];
  page: number;
  /** Upwards from the foot of the page. */
  y: number;
  right: number;
  fontSize: number;
}

/** Gaps between two pieces of text, in heights of their type. */
const WORD_GAP = 0.15;
const CELL_GAP = 1.5;
/** A page scanned at 400 dots an inch. A larger picture is not unpacked. */
const MAX_PICTURE_PIXELS = 16_000_000;
const LINES_IN_A_MARGIN = 2;
const PAGE_NUMBER = /^\W*(?:\p{L}+ )?\d{1,3}(?: ?(?:\/|\p{L}{2,3}) ?\d{1,3})?\W*$/u;

export async function readPdfPieces(file: SourceFile): Promise<Piece[]> {
  const bytes = new Uint8Array(await readBytes(file));
  // At any other verbosity it prints its warnings among the command's own output.
  const pdf = await getDocumentProxy(bytes, { verbosity: 0, maxImageSize: MAX_PICTURE_PIXELS });
  try {
    if (pdf.numPages > MAX_PDF_PAGES) {
      throw overLimit(`${file.name} is over`, `${MAX_PDF_PAGES} pages`, "Save only its policies.");
    }
    const pages: Line[][] = [];
    for (const [index, items] of (await extractTextItems(pdf)).items.entries()) {
      pages.push(items.length > 0 ? toLines(await withoutUnseenWords(await pdf.getPage(index + 1), items), index) : []);
    }
    return groupIntoPieces(withoutMargins(pages));
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** In the order in which the file draws them, which keeps one column's text together. */
function toLines(items: StructuredTextItem[], page: number): Line[] {
  const lines: Line[] = [];
  let isAfterSpace = false;
  for (const item of items) {
    if (item.str.trim() !== "") addItem(lines, item, page, isAfterSpace);
    isAfterSpace = item.str !== "" && item.str.trim() === "";
  }
  return lines.map((line) => ({ ...line, cells: line.cells.map(collapse) }));
}

function addItem(lines: Line[], item: StructuredTextItem, page: number, isAfterSpace: boolean): void {
  const { str, x, y, width, fontSize } = item;
  const line = lines.at(-1);
  if (!line || Math.abs(y - line.y) > Math.max(line.fontSize, fontSize) * 0.6) {
    lines.push({ cells: [str], page, y, right: x + width, fontSize });
    return;
  }
  const gap = (x - line.right) / line.fontSize;
  // Run on, a footnote's raised 1 would make 30 days into 301.
  const isRaised = y - line.y > line.fontSize * 0.2;
  const space = isAfterSpace || gap > WORD_GAP || (isRaised && /^\d/.test(str)) ? " " : "";
  // A bullet or a first letter may be larger than the words that follow it.
  if (str.length > line.cells.join("").length) line.fontSize = fontSize;
  if (gap > CELL_GAP) line.cells.push(str);
  else line.cells.push(`${line.cells.pop()}${space}${str}`);
  line.right = x + width;
}

/** A header or footer is at one height on most pages, and differs only in its numbers. */
function withoutMargins(pages: Line[][]): Line[] {
  const toKey = ({ cells, y }: Line): string => `${Math.round(y)} ${cells.join(" ").replace(/\d+/g, "")}`;
  const outermost = new Set(pages.flatMap(findOutermost));
  const counts = new Map<string, number>();
  for (const line of outermost) counts.set(toKey(line), (counts.get(toKey(line)) ?? 0) + 1);
  const isRepeated = (line: Line): boolean => (counts.get(toKey(line)) ?? 0) > Math.max(1, pages.length / 2);
  const isPageNumber = ({ cells, page }: Line): boolean =>
    PAGE_NUMBER.test(cells.join(" ")) && Number(/\d+/.exec(cells.join(" "))) === page + 1 && cells.length === 1;
  return pages.flat().filter((line) => !outermost.has(line) || !(isRepeated(line) || isPageNumber(line)));
}

function findOutermost(lines: Line[]): Line[] {
  const upwards = lines.toSorted((a, b) => a.y - b.y);
  return [...upwards.slice(0, LINES_IN_A_MARGIN), ...upwards.slice(-LINES_IN_A_MARGIN)];
}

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

function groupIntoPieces(written: Line[]): Piece[] {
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
    return readParagraph(texts, isFirst ? 1 : 6);
  }
  // Only what opens the document is its title.
  const level = sizes.indexOf(Math.round(fontSize)) + 1;
  return [{ kind: "heading", level: Math.min(5, isFirst ? level : Math.max(2, level)), text }];
}
