// Words and small values that many formats spell alike, in any language.

import type { Stock } from "../../tools/catalog/records.ts";
import { descriptionLines } from "./formats/pages/description.ts";

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

/** Without case, accents, spaces or punctuation: what is compared of a header or a status. */
export function normalizeKey(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function splitIntoWords(text: string): string[] {
  // "unitPrice" is two words, and the "MwSt" of "Preis inkl. MwSt" is one.
  const uncased = /\s/.test(text.trim()) ? text : text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ");
  const spaced = uncased.replace(/(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");
  return spaced
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .map(normalizeKey)
    .filter(Boolean);
}

const PRIVATE_WORD =
  /^(?:costs?|costing|coste|costos?|custos?|couts?|kosten|net|netto|trade|dealers?|margins?|profit|markup|ek|b2b)$/;
const PRIVATE_STEM =
  /^(?:wholesal|supplier|distributor|resell|internal|purchas|einkauf|handler|achat|grossist|mayorist|atacad|inkoop|закуп)/;

/** Whether a heading or a sheet's name says that the figures under it are the store's own business. */
export function isPrivate(text: string): boolean {
  return splitIntoWords(text).some((word) => PRIVATE_WORD.test(word) || PRIVATE_STEM.test(word));
}

/** Looks a word up among lists that are each written as "one, another". */
export function createLookup<Meaning extends string>(
  lists: Partial<Record<Meaning, string>>,
): (word: string) => Meaning | undefined {
  const pairs = Object.entries(lists) as [Meaning, string][];
  const meanings = new Map(
    pairs.flatMap(([meaning, list]) => list.split(",").map((word) => [normalizeKey(word), meaning])),
  );
  return (word) => meanings.get(normalizeKey(word));
}

/** The words of schema.org, Google, Wix and WooCommerce, and those that people type. */
export const stockNamed = createLookup<Stock>({
  in_stock: `in stock, available, unlimited, limited availability, low stock, online only, in store only, en stock,
    disponible, auf Lager, lieferbar, sofort lieferbar, verfügbar, vorrätig, disponibile, disponível, em estoque,
    op voorraad, i lager, på lager, dostępny, в наличии, 在庫あり`,
  sold_out: `out of stock, out, oos, sold out, sold, unavailable, not available, not in stock, no stock, discontinued, épuisé, rupture,
    en rupture, rupture de stock, indisponible, agotado, sin stock, no disponible, ausverkauft, nicht lieferbar,
    nicht auf Lager, nicht verfügbar, esaurito, non disponibile, esgotado, indisponível, uitverkocht, slut, brak,
    нет в наличии, 在庫なし`,
  backorder: "backorder, backordered, on backorder, preorder, presale, available for order, précommande, vorbestellung",
  made_to_order: "made to order, sur commande, bajo pedido, auf Bestellung, su ordinazione, sob encomenda, под заказ",
});

/** For an API's yes or no. Undefined when it gave neither. */
export function stockFlagged(isInStock: boolean | null | undefined): Stock | undefined {
  if (typeof isInStock !== "boolean") return undefined;
  return isInStock ? "in_stock" : "sold_out";
}

export function parseCurrency(code: string): string | null {
  const bare = normalizeKey(code).toUpperCase();
  return CURRENCIES.has(bare) ? bare : null;
}

/** A name that its platform stores as HTML, with entities such as &#8217;. */
export function decodeEntities(name: string): string {
  return /&#?\w+;|<\/|<br/.test(name) ? descriptionLines(name).join(" ") : name;
}

/** The last step of "Clothing > Hoodies". */
export function lastCategory(category: string): string | null {
  return category.split(">").at(-1)?.trim() || null;
}

export function splitList(cell: string, separator: string | RegExp = ","): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Only a whole address or a rooted path: a bare file name would make a broken link or picture. */
export function parseLink(text: string): string | null {
  if (text.startsWith("//")) return `https:${text}`;
  if (/^www\./i.test(text)) return `https://${text}`;
  return /^(?:https?:\/)?\//i.test(text) ? text : null;
}

/** An id for a product that has none, made from its name. */
export function slugify(title: string): string {
  return splitIntoWords(title.slice(0, 200).toLowerCase()).join("-").normalize().slice(0, 200);
}

/** Undefined for "N/A", for zeros, and for a number that a spreadsheet has rounded to 2.00123E+12. */
export function readBarcode(written = ""): string | undefined {
  // A spreadsheet may have added a ".0", or marks between the thousands.
  const code = written.replace(/^'|[.,]0{1,2}$|[.,'’](?=\d{3}(?!\d))|[\s-]/g, "");
  return /^[A-Z\d]{6,40}$/i.test(code) && /[1-9]/.test(code) ? code : undefined;
}

/** Lower case, no accents, and one space between words. */
export function plainWords(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Takes patterns parted by commas, and finds any of them as whole words. Chinese and Japanese have no spaces. */
export function compileWordList(list: string): RegExp {
  const patterns = list.split(",").map((pattern) => pattern.trim());
  const whole = patterns.map((pattern) => (/[\u3040-\u9fff]/.test(pattern) ? pattern : `(?:^| )${pattern}(?: |$)`));
  return new RegExp(whole.join("|"), "u");
}
