// The tables of an HTML file, as grids. Many programs export a spreadsheet as HTML, and often call it .xls.

import { collapse, type Element, find, findAll, flatText, parentOf } from "../pages/dom.ts";
import { createGridReader } from "../pages/grid.ts";
import { isUnseen } from "../pages/visibility.ts";
import { type Grid, gridOfRows } from "./format.ts";

interface HtmlTables {
  grids: Grid[];
  /** The words that stand outside every table. */
  prose: string;
}

export function readHtmlTables(name: string, html: Element): HtmlTables {
  // A table that holds another only lays the page out.
  const tables = findAll(html, "table").filter((table) => !find(table, "table") && !isHidden(table));
  const [readGrid, readMarks] = [createGridReader(name), createGridReader(name)];
  const grids = tables.map((table, index) => {
    const rows = findAll(table, "tr");
    const hiddenRows = new Set(rows.flatMap((row, at) => (isHidden(row) ? at + 1 : [])));
    const tableName = tables.length > 1 ? `${name} (table ${index + 1})` : name;
    const marks = readMarks(rows, (cell) => (isUnseen(cell) ? "hidden" : ""));
    const hiddenColumns = new Set(marks.flatMap((line) => line.flatMap((mark, at) => (mark ? at : []))));
    return gridOfRows(tableName, readGrid(rows, readCell), { hiddenRows, hiddenColumns });
  });
  const inTables = new Set(tables);
  const isLeftOut = (element: Element): boolean => inTables.has(element) || isUnseen(element);
  return { grids, prose: flatText(html, isLeftOut) };
}

function isHidden(element: Element | undefined): boolean {
  return element !== undefined && (isUnseen(element) || isHidden(parentOf(element)));
}

/** A hidden cell keeps its text, since it may be the one that marks drafts. */
function readCell(cell: Element): string {
  return collapse(flatText(cell, (element) => element !== cell && isUnseen(element)));
}
