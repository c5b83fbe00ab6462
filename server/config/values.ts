// The kinds of value that config keys take, each with the message for a wrong one.

import { z } from "zod";

export const httpUrl = z.url({ protocol: /^https?$/, error: "expected an address such as https://shop.example.com" });
export const nonEmptyText = z.string().trim().min(1);
export const emailAddress = z.email("expected an email address such as you@example.com").max(254);

/** The last two are newer than the list in some versions of Node. */
const CURRENCIES = new Set([...Intl.supportedValuesOf("currency"), "XCG", "ZWG"]);
export const currencyCode = nonEmptyText
  .toUpperCase()
  .refine((code) => CURRENCIES.has(code), "expected a currency's three-letter code, such as USD or EUR");

export const dollarAmount = z.number("expected a number of US dollars, such as 2 or 0.25").min(0).max(1_000_000);

export const storeAmount = z
  .number("expected an amount in the store's currency, such as 100")
  .min(0)
  .max(100_000_000_000);

const EXPECTED_SYNONYMS = "expected two or more names for one thing, such as [koozie, can cooler]";
const EXPECTED_SYNONYM_LIST = "expected a list, with a line such as - [koozie, can cooler] for each thing";

/** YAML reads the name 501 as a number. */
const synonym = z
  .union([z.string(), z.number().transform(String)], EXPECTED_SYNONYMS)
  .pipe(z.string().regex(/[\p{L}\p{N}]/u, EXPECTED_SYNONYMS));

const synonymGroup = z.preprocess(
  (names) => (typeof names === "string" ? names.split(",") : names),
  z.array(synonym, EXPECTED_SYNONYMS).min(2, EXPECTED_SYNONYMS),
);

export const synonymList = z.array(synonymGroup, EXPECTED_SYNONYM_LIST).max(2000);
