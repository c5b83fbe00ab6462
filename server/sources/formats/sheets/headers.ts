// What the words of a header say, in a sheet that people made.

import { parseCurrency, splitIntoWords } from "../../words.ts";

/** "Net", "trade" and "your" are not here, so a price with such a word is never taken for the selling price. */
const FILLER = new Set(
  "g the our of in de du del la le di do da optional required html ttc ht brutto euro euros kr руб 税込".split(" "),
);
const TAX = "(?:vat|gst|tax|taxes|mwst|iva|btw|moms)";
const WITH = "(?:inc|incl|including|included|incluido|inclusa|inkl|ex|exc|excl|excluding|excluded|with|con|sin)";
/** Only as a phrase, since "Tax code" is no code and "Total VAT" is no total. */
const TAX_PHRASE = new RegExp(`\\b(?:${WITH} ${TAX}|${TAX} ${WITH})\\b`, "g");
const PRICE = /^(?:pri[cxj]|pre[ciz]|retail|rrp|msrp)/;
const PER_UNIT = /^(?:per|each|ea|unit|unitaire|unitario|item|piece|us)$/;
/** Currency codes that are also words. */
const WORDS = new Set(["all", "top", "cup", "pen", "try", "gel", "bob", "sos", "mad"]);

export function significantWords(header: string): string[] {
  const all = splitIntoWords(header.replace(/#|№|\bn[°º]/gi, " no "));
  const words = all.join(" ").replace(TAX_PHRASE, "").split(" ").filter(Boolean);
  const isPrice = words.some((word) => PRICE.test(word));
  const isCurrency = (word: string): boolean => !WORDS.has(word) && parseCurrency(word) !== null;
  const kept = words.filter((word) => !FILLER.has(word) && !isCurrency(word) && !(isPrice && PER_UNIT.test(word)));
  return kept.length > 0 ? kept : all;
}

/** A sign stands before any other that is a part of it. */
const SIGNS = {
  US$: "USD",
  CA$: "CAD",
  AU$: "AUD",
  A$: "AUD",
  NZ$: "NZD",
  HK$: "HKD",
  MX$: "MXN",
  S$: "SGD",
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
export function findCurrency(text: string): string | null {
  const codes = text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g) ?? [];
  const isBesideAFigure = /\d/.test(text);
  const code = codes.find((one) => parseCurrency(one) && (isBesideAFigure || !WORDS.has(one.toLowerCase())));
  return code ?? Object.entries(SIGNS).find(([sign]) => text.includes(sign))?.[1] ?? null;
}

const VISIBILITY_ROLES = {
  hiddenIf: /^(?:hidden|hide|draft|archived|discontinued|inactive|disabled|unpublished|unlisted|deleted)$/,
  shownIf: /^(?:published?|visible|visibility|active|enabled|live|show|display|online|listed|status|state)$/,
};
const KEPT_BACK =
  /^(?:(?:do not|don t|not) (?:for sale|sell|publish(?:ed)?|list(?:ed)?|show|display)|(?:wholesale|trade|internal|staff) only)\b/;
const AROUND_VISIBILITY =
  /^(?:is|on|in|from|to|for|the|product|item|post|listing|web|website|site|store|shop|online|catalog|public|customers|storefront|webshop|ecommerce|square)$/;

/** For a column that can keep a product from shoppers, such as "Published on website" or "Hide from store". */
export function findVisibilityRole(header: string): string | undefined {
  const words = splitIntoWords(header);
  if (KEPT_BACK.test(words.join(" "))) return "hiddenIf";
  const significant =
    words.filter((word) => !AROUND_VISIBILITY.test(word)).join(" ") || (words.includes("online") ? "online" : "");
  return Object.entries(VISIBILITY_ROLES).find(([, pattern]) => pattern.test(significant))?.[0];
}
