// A table that cannot be read until the merchant says which column is which.

import { InputError } from "../../../errors.ts";

export interface ColumnQuestion {
  file: string;
  field: string;
  candidates: string[];
  /** What is wrong, with no word of how to answer. */
  fault: string;
}

export class ColumnError extends InputError {
  readonly question: ColumnQuestion;

  constructor(code: string, question: ColumnQuestion, advice: string) {
    super(code, `${question.fault} ${advice}`);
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

export function missingColumn(
  code: string,
  file: string,
  field: string,
  header: string[],
  labels: string[],
): ColumnError {
  const orNone = field === "price" ? ", or give --column price=none to show no prices" : "";
  const fault = `${file} has no column that is known to hold ${MEANINGS[field] ?? field}; its columns are ${listHeaders(labels)}.`;
  const question = { file, field, candidates: header.map(tidyHeader).filter(Boolean), fault };
  return new ColumnError(code, question, `Name that column with --column ${field}=NAME${orNone}.`);
}

export function ambiguousColumn(file: string, field: string, header: string[], positions: number[]): ColumnError {
  const names = positions.map((position) => tidyHeader(header[position] ?? ""));
  const candidates = new Set(names).size === names.length ? names : positions.map((position) => `#${position + 1}`);
  const fault = `${file} has ${names.length} columns that could hold ${MEANINGS[field] ?? field}: ${names.join(", ")}.`;
  const flags = candidates.map((name) => `--column "${field}=${name}"`).join(" or ");
  return new ColumnError("ambiguous_column", { file, field, candidates, fault }, `Say which, with ${flags}.`);
}
