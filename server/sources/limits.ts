// docs/sources.md states the main ones of these limits.

import { stripVTControlCharacters } from "node:util";
import type { Product } from "../../tools/catalog/records.ts";
import { cut, printable } from "../../tools/text/cut.ts";

export const MEGABYTE = 1024 * 1024;

/** For what is held in memory whole: a download, a zip or a workbook. */
export const MAX_FILE_BYTES = 200 * MEGABYTE;
/** For CSV, JSON and XML, which are read as streams, and for all that one zip unpacks to. */
export const MAX_STREAMED_BYTES = 1024 * MEGABYTE;
export const MAX_RECORD_BYTES = 32 * MEGABYTE;
export const MAX_WORKBOOK_BYTES = 100 * MEGABYTE;
export const MAX_WORKBOOK_CELLS = 5_000_000;
export const MAX_FILES = 20_000;
export const MAX_FOLDER_DEPTH = 6;
export const MAX_COLUMNS = 2000;
export const MAX_ROWS_OF_A_RECORD = 10_000;
export const MAX_NESTING = 100;
export const MAX_PAGE_BYTES = 5 * MEGABYTE;
export const MAX_DOCUMENT_BYTES = 20 * MEGABYTE;
export const MAX_DOCX_TEXT_BYTES = 10 * MEGABYTE;
export const MAX_PDF_PAGES = 200;
export const MAX_HTML_DEPTH = 400;
export const MAX_ID_LENGTH = 255;
export const MAX_LABEL_LENGTH = 300;
export const MAX_TEXT_LENGTH = 20_000;
const MAX_TAGS = 250;

/** Overlong text is cut, not refused. */
export function withinLimits(product: Product): Product {
  const label = (text: string): string => printable(cut(stripVTControlCharacters(text), MAX_LABEL_LENGTH));
  return {
    ...product,
    title: label(product.title),
    lines: cut(product.lines.join("\n"), MAX_TEXT_LENGTH).split("\n").filter(Boolean),
    brand: product.brand && label(product.brand),
    category: product.category && label(product.category),
    tags: product.tags.slice(0, MAX_TAGS).map(label),
    leadTime: product.leadTime && label(product.leadTime),
    variants: product.variants.map((variant) => ({
      ...variant,
      options: variant.options.map(({ name, value }) => ({ name: label(name), value: label(value) })),
    })),
  };
}
