// A product as search sees it. A change here needs a store migration that queues every product again.

import { codeTerm, toRuns, toTerms, toWords } from "../text/terms.ts";
import type { Product, Variant } from "./records.ts";
import { findHeadIndex } from "./word-roles.ts";

/** Each field is its terms, joined by spaces. */
export interface ProductTexts {
  id: string;
  /** The term of the title that says what the product is: "mug" in "Harbor Mug with Lid, 12 oz". May be empty. */
  thing: string;
  title: string;
  /** The title's words before they are stemmed. */
  wording: string;
  /** Brand, category, tags, option values, SKUs and barcodes. */
  labels: string;
  body: string;
}

/** What follows one of these in a title is most often a color, a size or a pack. */
const TITLE_BREAK = /[,(|:]\s|\(|\s[-–—/]\s/;

export function extractTexts({ id, title, brand, category, tags, variants, lines }: Product): ProductTexts {
  const values = new Set(variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  const codes = new Set(variants.flatMap(listCodes).map(codeTerm).filter(Boolean));
  return {
    id,
    thing: extractThing(title),
    title: toTerms(title).join(" "),
    wording: toWords(title).join(" "),
    labels: [...toTerms([brand, category, ...tags, ...values].join("\n")), ...codes].join(" "),
    body: toTerms(lines.join("\n")).join(" "),
  };
}

/** A UPC is the same barcode as the EAN that has a zero before it, and a spreadsheet drops such zeros. */
function listCodes({ sku, barcode = "" }: Variant): string[] {
  const digits = /^\d{11,14}$/.test(barcode) ? barcode.replace(/^0+/, "") : "";
  const padded = digits ? [digits.padStart(12, "0"), digits.padStart(13, "0")] : [];
  return [sku ?? "", barcode, ...padded];
}

function extractThing(title: string): string {
  for (const part of title.split(TITLE_BREAK)) {
    const words = toRuns(part);
    const head = words[findHeadIndex(words)];
    if (head) return toTerms(head).at(-1) ?? "";
  }
  return "";
}
