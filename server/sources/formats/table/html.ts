// The tables of an HTML file, as grids. Many programs export a spreadsheet as HTML, and often call it .xls.

import { type Element, find, findAll, flatText, parentElement } from "../pages/dom.ts";
import { createGridReader } from "../pages/grid.ts";
import { isUnseen } from "../pages/visibility.ts";
import { createGrid, type Grid } from "./format.ts";

/** `prose` is the words that stand outside every table. */
export function readHtmlTables(name: string, html: Element): { grids: Grid[]; prose: string } {
  // A table that holds another only lays the page out.
  const tables = findAll(html, "table").filter((table) => !find(table, "table") && !isHidden(table));
  const readGrid = createGridReader(name);
  const grids = tables.map((table, index) => {
    const rows = findAll(table, "tr");
    const hiddenRows = new Set(rows.flatMap((row, at) => (isHidden(row) ? at + 1 : [])));
    const tableName = tables.length > 1 ? `${name} (table ${index + 1})` : name;
    const cells = readGrid(rows);
    const hiddenColumns = new Set(
      cells.flatMap((line) => line.flatMap((cell, at) => (cell && isUnseen(cell) ? at : []))),
    );
    const texts = cells.map((line) => line.map(readCell));
    return createGrid(tableName, texts, { hiddenRows, hiddenColumns });
  });
  const inTables = new Set(tables);
  return { grids, prose: flatText(html, (element) => inTables.has(element) || isUnseen(element)) };
}

function isHidden(element: Element | undefined): boolean {
  return element !== undefined && (isUnseen(element) || isHidden(parentElement(element)));
}

/** A hidden cell keeps its text, since it may be the one that marks drafts. */
function readCell(cell: Element | null): string {
  return cell ? flatText(cell, (element) => element !== cell && isUnseen(element)) : "";
}
