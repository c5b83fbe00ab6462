// The cells of an HTML table, with merged ones in their places.

import { InputError } from "../../../errors.ts";
import { attribute, childElements, type Element } from "./dom.ts";

const MAX_SPAN = 50;
/** For all of a page's tables together. A few bytes of `rowspan` and `colspan` can stand for thousands of cells. */
const MAX_CELLS = 500_000;
const TOO_MANY_CELLS =
  "has more than 500,000 table cells, counting all that its merged cells cover. " +
  "Check its rowspan and colspan attributes, or split it into smaller pages.";

/** Puts each cell under its own heading. The other places that a merged cell covers are null. */
export type GridReader = (rows: Element[]) => (Element | null)[][];

/** For the tables of one page. */
export function createGridReader(name: string): GridReader {
  let cells = 0;
  return (rows) => {
    const grid: (Element | null)[][] = rows.map(() => []);
    for (const [top, line] of grid.entries()) {
      let left = 0;
      for (const cell of childElements(rows[top])) {
        while (line[left] !== undefined) left++;
        const width = readSpan(cell, "colspan");
        for (const covered of grid.slice(top, top + readSpan(cell, "rowspan"))) {
          cells += Math.max(width, left + width - covered.length);
          if (cells > MAX_CELLS) throw new InputError("too_large", `${name} ${TOO_MANY_CELLS}`);
          for (let column = left; column < left + width; column++) covered[column] = null;
        }
        line[left] = cell;
      }
    }
    return grid.map((line) => Array.from(line, (cell) => cell ?? null));
  };
}

function readSpan(cell: Element, name: "rowspan" | "colspan"): number {
  return Math.min(Math.max(Number.parseInt(attribute(cell, name) ?? "", 10) || 1, 1), MAX_SPAN);
}
