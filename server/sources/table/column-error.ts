// A table that cannot be read until the merchant says which column is which.

import { InputError } from "../../input-error.ts";

export interface ColumnQuestion {
  file: string;
  field: string;
  candidates: string[];
}

export class ColumnError extends InputError {
  readonly question: ColumnQuestion;

  constructor(code: string, message: string, question: ColumnQuestion) {
    super(code, message);
    this.question = question;
  }
}

const MAX_LISTED = 20;
const MEANINGS: Record<string, string> = {
  title: "product names",
  price: "selling prices",
  salePrice: "sale prices",
  number: "order numbers",
};

export function tidyHeader(header: string): string {
  return header.replace(/\s+/g, " ").trim();
}

export function listHeaders(header: string[]): string {
  const names = header.map((cell) => tidyHeader(cell).slice(0, 40)).filter(Boolean);
  return names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? ", …" : "");
}

export function missingColumn(code: string, file: string, field: string, header: string[]): ColumnError {
  const orNone = field === "price" ? ", or give --column price=none to show no prices" : "";
  const message =
    `${file} has no column that is known to hold ${MEANINGS[field] ?? field}; its columns are ${listHeaders(header)}. ` +
    `Name that column with --column ${field}=NAME${orNone}.`;
  return new ColumnError(code, message, { file, field, candidates: header.map(tidyHeader).filter(Boolean) });
}

export function ambiguousColumn(file: string, field: string, header: string[], positions: number[]): ColumnError {
  const names = positions.map((position) => tidyHeader(header[position] ?? ""));
  const candidates = new Set(names).size === names.length ? names : positions.map((position) => `#${position + 1}`);
  const message =
    `${file} has ${names.length} columns that could hold ${MEANINGS[field] ?? field}: ${names.join(", ")}. ` +
    `Say which, with ${candidates.map((name) => `--column "${field}=${name}"`).join(" or ")}.`;
  return new ColumnError("ambiguous_column", message, { file, field, candidates });
}
