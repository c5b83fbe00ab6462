// A table that has none of the formats that we read.

import { InputError } from "../../input-error.ts";
import { DELIMITERS, openingRows, type TableFormat } from "./read.ts";

/** The most columns that at least half of the opening rows agree on, with the first row that has them. */
function likelyHeader(text: string): string[] {
  const headers = DELIMITERS.map((delimiter) => {
    const rows = openingRows(text, delimiter).filter((row) => row.some((cell) => cell.trim() !== ""));
    const agreeing = (width: number): number => rows.filter((row) => row.length === width).length;
    return rows.find((row) => agreeing(row.length) >= Math.max(2, rows.length / 2)) ?? [];
  });
  return headers.reduce((widest, header) => (header.length > widest.length ? header : widest));
}

/** Prose has commas too, but seldom the same number on most lines, and it puts a space after them. */
export function looksTabular(text: string): boolean {
  const lines = text.split("\n", 100).filter((line) => line.trim());
  const isAListOfPeople = lines.filter((line) => line.includes("@")).length > Math.max(1, lines.length / 2);
  if (isAListOfPeople) return true;
  const header = likelyHeader(text.replace(/[,;][^\S\t\n]/g, " "));
  return header.length >= 2 && header.every((cell) => cell.trim().split(/\s+/).length <= 5);
}

export function unknownTable(name: string, text: string, formats: TableFormat[]): InputError {
  const header = likelyHeader(text);
  const found = (header.length > 0 ? header : (openingRows(text, ",")[0] ?? [])).map((cell) =>
    cell.trim().slice(0, 40),
  );
  const needs = formats.map((format) => {
    const columns = format.required.map((field) => format.columns[field]?.join(" or "));
    return `${format.name} has the columns ${columns.join(", ")}.`;
  });
  const listed = `${found.slice(0, 12).join(", ")}${found.length > 12 ? ", …" : ""}`;
  return new InputError(
    "unknown_columns",
    `${name} is not an export that can be read; its columns are ${listed}. ${needs.join(" ")}`,
  );
}
