// The importer says what is wrong, with a code for what to do about it. What to do is a flag in the terminal and a form
// field in the console, so each of them has its own words for every code.

import { InputError } from "../errors.ts";

export const TERMINAL_ADVICE = {
  // These end the sentence about a skipped row.
  ambiguous_decimal: "say which mark is the decimal one, with --decimal point or --decimal comma",
  ambiguous_date: "say which, with --dates day-first or --dates month-first",
  unknown_status: "if that column is about something else, give --column status=none",
  unknown_published: "if that column is about something else, give --column published=none",
  // These are sentences of their own.
  customer_column: "If that column is something else, give --column customer=none.",
  unknown_field: "docs/formats.md lists the fields of --column.",
  catalog_gone: "If that is meant, import it with --replace.",
  products_kept: "To drop them, import with --replace.",
  file_held: "If the file is right as it is, import it with --accept.",
  unmatched_rows: "Say which export the sheet belongs to, with floorwalker sources assign.",
  other_products: "To drop them, import this catalog and your pages with --replace, or see floorwalker sources.",
  no_currency: "If that is wrong, set store.currency in floorwalker.yaml.",
  no_site: "Set store.url in floorwalker.yaml, so that answers can link to your site.",
  no_page_address: "Import it by its URL, or see docs/formats.md.",
};

export type AdviceCode = keyof typeof TERMINAL_ADVICE;
export type Advice = Record<AdviceCode, string>;

/** An error whose advice depends on who reads it. Its `message` has the terminal's. */
export class AdvisedError extends InputError {
  readonly fault: string;
  readonly adviceCode: AdviceCode;

  constructor(code: string, fault: string, adviceCode: AdviceCode) {
    super(code, `${fault} ${TERMINAL_ADVICE[adviceCode]}`);
    this.fault = fault;
    this.adviceCode = adviceCode;
  }
}

export function describeError(error: Error, advice: Advice = TERMINAL_ADVICE): string {
  return error instanceof AdvisedError ? `${error.fault} ${advice[error.adviceCode]}` : error.message;
}

// A sync's errors and warnings are read later in the terminal and in the console alike, so they are stored with each
// piece of advice as its code. Whoever shows one puts its own words in.

/** Between two of Unicode's noncharacters, which are set aside for a program's own use. */
const CODE = /\ufdd0(\w*)\ufdd1?/g;

export const ADVICE_AS_CODES = Object.fromEntries(
  Object.keys(TERMINAL_ADVICE).map((code) => [code, `\ufdd0${code}\ufdd1`]),
) as Advice;

export function withAdviceInWords(text: string, advice: Advice = TERMINAL_ADVICE): string {
  return text.replace(CODE, (_, code: string) => (Object.hasOwn(advice, code) ? advice[code as AdviceCode] : ""));
}
