import { attribute, type Element, isElement } from "./dom.ts";

const MAX_SPAN = 50;

/** A table's cells, each under its own heading. The places that a merged cell also covers are left empty. */
export function gridOf(rows: Element[], textOf: (cell: Element) => string): string[][] {
  const grid: string[][] = rows.map(() => []);
  for (const [top, row] of rows.entries()) {
    const line = grid[top] as string[];
    let left = 0;
    for (const cell of row.childNodes.filter(isElement)) {
      while (line[left] !== undefined) left++;
      for (const covered of grid.slice(top, top + spanOf(cell, "rowspan"))) {
        for (let column = 0; column < spanOf(cell, "colspan"); column++) covered[left + column] = "";
      }
      line[left] = textOf(cell);
    }
  }
  return grid.map((line) => Array.from(line, (text) => text ?? ""));
}

function spanOf(cell: Element, name: "rowspan" | "colspan"): number {
  return Math.min(Math.max(Number.parseInt(attribute(cell, name) ?? "", 10) || 1, 1), MAX_SPAN);
}
