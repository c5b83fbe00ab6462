// One sheet's rows, each cell as Excel shows it.

import type { ZipEntry } from "../files/zip.ts";
import type { Cell } from "../table/format.ts";
import { createFormatter } from "./number-format.ts";
import { isTrue, parseXml, RichText, type Workbook } from "./parts.ts";

export interface Sheet {
  rows: Cell[][];
  hiddenRows: Set<number>;
  /** Its rows times its columns, empty cells included. */
  area: number;
}

/** `checkArea` is called as the sheet grows, since one value in a far corner makes a small file into a vast grid. */
export async function readSheet(part: ZipEntry, workbook: Workbook, checkArea: (area: number) => void): Promise<Sheet> {
  const toCell = createCellReader(workbook);
  const richText = new RichText();
  const rows: Cell[][] = [];
  const hiddenRows = new Set<number>();
  let [row, column, width] = [0, 0, 0];
  let stored: StoredCell = { type: "", style: 0, value: "" };

  function put(cell: Cell): void {
    width = Math.max(width, column);
    checkArea(Math.max(rows.length, row) * width);
    rows[row - 1] ??= [];
    (rows[row - 1] as Cell[])[column - 1] = cell;
  }

  await parseXml(part, {
    open(tag, { r: place, t: type = "n", s: style, hidden, ht: height }) {
      richText.open(tag);
      if (tag === "row") {
        [row, column] = [Number(place) >= 1 ? Math.floor(Number(place)) : row + 1, 0];
        if (isTrue(hidden) || height === "0") hiddenRows.add(row);
      } else if (tag === "c") {
        column = columnNumber(place) || column + 1;
        stored = { type, style: Number(style ?? 0), value: "" };
      }
    },
    close(tag, text) {
      richText.close(tag, text);
      if (tag === "v") stored.value = text;
      if (tag === "is") stored.value = richText.take();
      const cell = tag === "c" ? toCell(stored) : "";
      if (cell !== "") put(cell);
    },
  });
  const filled = Array.from(rows, (cells = []) => Array.from({ length: width }, (_, at) => cells[at] ?? ""));
  return { rows: filled, hiddenRows, area: rows.length * width };
}

interface StoredCell {
  type: string;
  style: number;
  value: string;
}

function createCellReader({ strings, formats, countsFrom1904 }: Workbook): (stored: StoredCell) => Cell {
  const formatters: ((value: number) => Cell)[] = [];
  return ({ type, style, value }) => {
    if (value === "") return "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return String(isTrue(value));
    if (type === "d") return value.slice(0, 10);
    if (type !== "n" || !Number.isFinite(Number(value))) return value;
    formatters[style] ??= createFormatter(formats[style] ?? "General", countsFrom1904);
    return formatters[style](Number(value));
  };
}

/** 28 for "AB7". Zero when the cell does not say where it is. */
function columnNumber(place = ""): number {
  const letters = /^[A-Z]{1,3}/.exec(place)?.[0] ?? "";
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}
