// A PDF has only pieces of text and their places. This puts them in lines, without what is printed on every page.

import { extractTextItems, getDocumentProxy, type StructuredTextItem } from "unpdf";
import { InputError } from "../../errors.ts";
import { MAX_PDF_PAGES } from "../limits.ts";
import { collapse } from "../pages/dom.ts";

export interface Line {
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
const LINES_IN_A_MARGIN = 2;
const PAGE_NUMBER = /^\W*(?:\p{L}+ )?\d{1,3}(?: ?(?:\/|\p{L}{2,3}) ?\d{1,3})?\W*$/u;

export async function readPdfLines(name: string, bytes: Buffer): Promise<Line[]> {
  // At any other verbosity it prints its warnings among the command's own output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PDF_PAGES) {
      throw new InputError("too_large", `${name} is over the limit of ${MAX_PDF_PAGES} pages. Save only its policies.`);
    }
    const { items } = await extractTextItems(pdf);
    return withoutMargins(items.map(toLines));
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
