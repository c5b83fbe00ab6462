// The words of a header that do not change what its column is.

import { currencyOf } from "../words.ts";

/** "Net", "trade" and the like are not here, so a price with such a word is never taken for the selling price. */
const FILLER = new Set(
  `g the our your of in de du del la le di do da per each ea unit unitaire unitario optional required html
  inc incl including ex excl excluding exc with vat gst mwst inkl ttc ht iva btw moms brutto con avec
  euro euros dollars pounds us kr zl руб 税込`.split(/\s+/),
);
/** Currency codes that are also words. */
const WORDS = new Set(["all", "top", "cup", "pen", "try", "gel", "bob", "sos", "mad"]);

export function isFiller(word: string): boolean {
  return FILLER.has(word) || (word.length === 3 && !WORDS.has(word) && currencyOf(word) !== null);
}

const SIGNS = {
  "€": "EUR",
  "£": "GBP",
  "₹": "INR",
  "₽": "RUB",
  "₩": "KRW",
  "₺": "TRY",
  zł: "PLN",
  R$: "BRL",
  円: "JPY",
};

/** The currency that a cell or its header names. A bare $ or ¥ could be one of several. */
export function currencyIn(text: string): string | null {
  const codes = text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g) ?? [];
  const isBesideAFigure = /\d/.test(text);
  const code = codes.find((one) => currencyOf(one) && (isBesideAFigure || !WORDS.has(one.toLowerCase())));
  return code ?? Object.entries(SIGNS).find(([sign]) => text.includes(sign))?.[1] ?? null;
}
