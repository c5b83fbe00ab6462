// The importer says what is wrong, with a code for what to do about it. What to do is a flag in the terminal and a form
// field in the console, so each of them has its own words for every code.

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

export type Advice = typeof TERMINAL_ADVICE;

/** Between two of Unicode's noncharacters, which are set aside for a program's own use. */
const CODE = /\ufdd0(\w*)\ufdd1?/g;

/** What a message holds in place of its advice, until it is known who will read it. A sync stores its messages so. */
export const ADVICE = Object.fromEntries(
  Object.keys(TERMINAL_ADVICE).map((code) => [code, `\ufdd0${code}\ufdd1`]),
) as Advice;

export function withAdviceInWords(text: string, advice: Advice = TERMINAL_ADVICE): string {
  return text.replace(CODE, (_, code: keyof Advice) => (Object.hasOwn(advice, code) ? advice[code] : ""));
}
