// The cells of an HTML table, with merged ones in their places.

import { InputError } from "../../../errors.ts";
import { attribute, type Element, isElement } from "./dom.ts";

const MAX_SPAN = 50;
/** For all of a page's tables together. A few bytes of `rowspan` and `colspan` can stand for thousands of cells. */
const MAX_CELLS = 500_000;

/** A table's cells, each under its own heading. The places that a merged cell also covers are left empty. */
export type GridReader = (rows: Element[], textOf: (cell: Element) => string) => string[][];

/** For the tables of one page. */
export function createGridReader(name: string): GridReader {
  let cells = 0;

  function cover(line: string[], left: number, width: number): void {
    cells += Math.max(width, left + width - line.length);
    if (cells > MAX_CELLS) throw tooManyCells(name);
    for (let column = left; column < left + width; column++) line[column] = "";
  }

  return (rows, textOf) => {
    const grid: string[][] = rows.map(() => []);
    for (const [top, row] of rows.entries()) {
      const line = grid[top] as string[];
      let left = 0;
      for (const cell of row.childNodes.filter(isElement)) {
        while (line[left] !== undefined) left++;
        const width = readSpan(cell, "colspan");
        for (const covered of grid.slice(top, top + readSpan(cell, "rowspan"))) cover(covered, left, width);
        line[left] = textOf(cell);
      }
    }
    return grid.map((line) => Array.from(line, (text) => text ?? ""));
  };
}

function readSpan(cell: Element, name: "rowspan" | "colspan"): number {
  return Math.min(Math.max(Number.parseInt(attribute(cell, name) ?? "", 10) || 1, 1), MAX_SPAN);
}

function tooManyCells(name: string): InputError {
  return new InputError(
    "too_large",
    `${name} has more than ${MAX_CELLS.toLocaleString("en")} table cells, counting all that its merged cells cover. ` +
      "Check its rowspan and colspan attributes, or split it into smaller pages.",
  );
}
