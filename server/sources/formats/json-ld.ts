// The product that a page is about, and its offers, from its schema.org JSON-LD.

import { unescape as unescapePath } from "node:querystring";
import { stripVTControlCharacters } from "node:util";
import type { Option, Product, Sale, Variant } from "../../../tools/catalog/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { createProduct, createVariant } from "../entries.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { decodeEntities, lastCategory, normalizeKey, parseCurrency, stockNamed } from "../words.ts";
import { isObject, text } from "./json.ts";
import { descriptionLines } from "./pages/description.ts";
import { type Element, find, findAll, findOwnAddresses, parseHtml, rawText } from "./pages/dom.ts";
import { applySale, datedSale, type Prices } from "./prices.ts";
import { parseDate } from "./table/dates.ts";
import { parseAmount } from "./table/values.ts";

const PRODUCT = /^(?:Product|ProductGroup|ProductModel|IndividualProduct|Book|Vehicle|Car)$/i;

/** Null when the page is not one product's own. */
export function readProductPage(html: string, url?: string): Product | null {
  if (!/ld\+json/i.test(html)) return null;
  const root = parseHtml(url ?? "The page", html);
  const address = resolve(findOwnAddresses(root)[0] ?? "", url) ?? url;
  const nodes = findOwnNodes(root, address);
  const main = nodes.find((node) => node.hasVariant) ?? nodes.find((node) => node.offers) ?? nodes[0];
  if (!main) return null;
  const title = readName(main);
  const offered = findOfferNodes(nodes).flatMap((node) => readOffers(node, title));
  // A page may offer the same thing in several currencies, and a product has one.
  const currency = offered.find((one) => one.currency)?.currency ?? null;
  const variants = offered.filter((one) => (one.currency ?? currency) === currency).map(({ variant }) => variant);
  const link = address ?? resolve(readValue(main.url)) ?? undefined;
  const first = (field: string, ...inner: string[]): string =>
    [main, ...nodes, ...toNodes(main.hasVariant)].map((node) => readValue(node[field], ...inner)).find(Boolean) ?? "";
  return createProduct({
    id: cut(readHandle(link) || first("productGroupID") || first("sku") || title, MAX_ID_LENGTH),
    title,
    lines: descriptionLines(first("description")),
    brand: decodeEntities(first("brand", "name")) || null,
    category: lastCategory(decodeEntities(first("category", "name"))),
    url: link ?? null,
    image: resolve(first("image", "url", "contentUrl"), link),
    currency,
    variants: variants.map((variant) => normalizeVariant(variant, variants, link)),
  });
}

function readName(node: LinkedNode): string {
  return decodeEntities(readValue(node.name)).replace(/\s+/g, " ");
}

/** Nodes of one name are one product's sizes or colors. With several names, the page must say which is its own. */
function findOwnNodes(root: Element, address: string | undefined): LinkedNode[] {
  const all = findProducts(root);
  const names = new Set(all.map(readName));
  const path = address && resolve(address)?.replace(/[?#].*/, "");
  const isHere = (node: LinkedNode): boolean =>
    [node, ...toNodes(node.offers)].some((one) => resolve(readValue(one.url), address)?.replace(/[?#].*/, "") === path);
  const h1 = find(root, "h1");
  const heading = h1 && normalizeKey(rawText(h1));
  const own =
    names.size === 1 ? all[0] : (all.find(isHere) ?? all.find((node) => normalizeKey(readName(node)) === heading));
  const nodes = all.filter((node) => own && (readName(node) === readName(own) || isHere(node) || node.isVariantOf));
  // A review widget can put a Product with only a name and a rating on every page of a site.
  return nodes.some((node) => node.offers || node.hasVariant || node.sku) ? nodes : [];
}

/** A theme and a plugin often both describe the product, so an offer that repeats another's SKU is left out. */
function findOfferNodes(nodes: LinkedNode[]): LinkedNode[] {
  const variants = nodes.flatMap((node) => toNodes(node.hasVariant)).filter((node) => node.offers);
  if (variants.length > 0) return variants;
  const sellers = nodes.filter((node) => node.offers);
  const fullest = sellers.find((node) => toNodes(node.offers).length > 1);
  if (fullest) return [fullest];
  const identify = (node: LinkedNode): string =>
    ["sku", "id", "gtin", "gtin8", "gtin13", "color", "size"].map((field) => readValue(node[field], "name")).join("");
  const distinct = new Map(sellers.filter(identify).map((node) => [identify(node), node]));
  return distinct.size > 0 ? [...distinct.values()] : [...sellers, ...nodes].slice(0, 1);
}

/** What every variant has alike, such as "Option: the product's own name", is no choice. */
function normalizeVariant(variant: Variant, all: Variant[], base: string | undefined): Variant {
  const options = variant.options.filter(({ name }) => name !== "Option" || all.length > 1);
  return { ...variant, options, image: all.length > 1 ? resolve(variant.image ?? "", base) : null };
}

function resolve(address: string, base?: string): string | null {
  const url = address ? URL.parse(address.replace(/^\/\//, "https://"), base) : null;
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

/** Under /products/ the last step is the platform's handle. Elsewhere only the whole path is sure to be unique. */
function readHandle(link: string | undefined): string {
  if (!link) return "";
  const { pathname, search } = new URL(link);
  const handle = /\/products?\/([^/]+)\/?$/.exec(pathname)?.[1];
  return unescapePath(handle ?? pathname.replace(/^\/|\/$/g, "") + search);
}

interface Offered {
  variant: Variant;
  currency: string | null;
}

const FORMER_PRICE = /^(?:ListPrice|StrikethroughPrice|MSRP|SRP)$/i;
const BARCODES = ["gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn"];
const OPTIONS = { color: "Color", size: "Size", material: "Material", pattern: "Pattern" };

function readOffers(product: LinkedNode, title: string): Offered[] {
  // An AggregateOffer gives its currency and availability to the offers inside it.
  const offers = toNodes(product.offers).flatMap((offer) => {
    const { priceCurrency, availability } = offer;
    const inner = toNodes(offer.offers).map((one) => ({ priceCurrency, availability, ...one }));
    return inner.length > 0 ? inner : [offer];
  });
  return (offers.length > 0 ? offers : [{}]).map((offer) => toOffered(offer, product, title));
}

function toOffered(offer: LinkedNode, product: LinkedNode, title: string): Offered {
  const item = { ...product, ...toNodes(offer.itemOffered)[0] };
  const specifications = toNodes(offer.priceSpecification);
  const former = specifications.find((one) => FORMER_PRICE.test(readTerm(one.priceType)));
  // The others are a member's price, or the price of a kilogram.
  const forAnyone = specifications.filter((one) => one !== former && !one.validForMemberTier && !one.referenceQuantity);
  const reduced = forAnyone.find((one) => /^SalePrice$/i.test(readTerm(one.priceType)));
  const current = forAnyone.find((one) => one !== reduced) ?? reduced;
  const currency = parseCurrency(readValue(offer.priceCurrency) || readValue(current?.priceCurrency));
  const priceE4 = [offer.price, offer.lowPrice, current?.price].map((one) => readPrice(one, currency)).find(Boolean);
  const variant = createVariant({
    sku: readValue(offer.sku) || readValue(item.sku),
    barcode: BARCODES.map((field) => readValue(offer[field]) || readValue(item[field])).find(Boolean),
    options: readOptions(item, readValue(offer.name) || readValue(item.name), title),
    ...withSale({ priceE4: priceE4 ?? null, formerPriceE4: readPrice(former?.price, currency) }, reduced, currency),
    stock: stockNamed(readTerm(offer.availability ?? offer.Availability)) ?? "unknown",
    image: readValue(item.image, "url", "contentUrl"),
  });
  return { variant, currency };
}

/** An offer's own price may be the regular one or, beside a list price, the sale's. */
function withSale(stated: Sale["regular"], reduced: LinkedNode | undefined, currency: string | null): Prices {
  const saleE4 = readPrice(reduced?.price, currency);
  if (!reduced || !saleE4) return stated;
  const regularE4 = (stated.priceE4 === saleE4 && stated.formerPriceE4) || stated.priceE4;
  const startsAt = parseDate(readValue(reduced.validFrom)) ?? null;
  const endsAt = parseDate(readValue(reduced.validThrough)) ?? null;
  const sale = datedSale({ priceE4: regularE4, formerPriceE4: null }, saleE4, { startsAt, endsAt });
  // A page is read with no clock, so a sale that has dates is left for `atTime` to apply.
  return sale ? { ...stated, sale } : applySale(regularE4, saleE4);
}

function readPrice(value: unknown, currency: string | null): number | null {
  return parseAmount(typeof value === "number" ? value.toFixed(4) : readValue(value), currency);
}

function readOptions(item: LinkedNode, name: string, title: string): Option[] {
  const options = Object.entries(OPTIONS)
    .map(([field, name]) => ({ name, value: decodeEntities(readValue(item[field], "name")) }))
    .filter(({ value }) => value);
  if (options.length > 0) return options;
  // "Harbor Mug - Navy", beside "Harbor Mug - White".
  const value = decodeEntities(name)
    .replace(title, "")
    .replace(/^[\s,:|/–—-]+/, "");
  return value && !/^default title$/i.test(value) ? [{ name: "Option", value }] : [];
}

// The schema.org nodes of a page, and their values in the several shapes that JSON-LD allows.

type LinkedNode = Record<string, unknown>;

/** Where a page's own subject may sit. "Related" and "also bought" lists are under other keys. */
const HOLDERS = ["@graph", "mainEntity", "about", "object"];
const MAX_DEPTH = 8;

/** Wix capitalises Offers and Availability. */
function findProducts(root: Element): LinkedNode[] {
  return findAll(root, "script[type*='ld+json']")
    .flatMap((script) => flattenNodes(parseBlock(rawText(script)), 0))
    .filter((node) => [node["@type"]].flat().some((type) => PRODUCT.test(readTerm(type))) && readName(node))
    .map((node) => ({ ...node, offers: node.offers ?? node.Offers }));
}

/** Themes wrap the JSON in CDATA or a comment, and print descriptions into it with their line breaks. */
function parseBlock(source: string): unknown {
  const start = source.replace("<![CDATA[", " ".repeat(9)).search(/[[{]/);
  const bare = source.slice(start).replace("]]>", "");
  const end = Math.max(bare.lastIndexOf("}"), bare.lastIndexOf("]"));
  try {
    return JSON.parse(stripVTControlCharacters(bare.slice(0, end + 1)).replace(/\p{Cc}/gu, " "));
  } catch {
    return null;
  }
}

function flattenNodes(value: unknown, depth: number): LinkedNode[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((inner) => flattenNodes(inner, depth + 1));
  return isObject(value) ? [value, ...HOLDERS.flatMap((key) => flattenNodes(value[key], depth + 1))] : [];
}

/** "InStock", from that or from "https://schema.org/InStock". */
function readTerm(value: unknown): string {
  return readValue(value, "@id").split(/[/:#]/).at(-1) ?? "";
}

function toNodes(value: unknown): LinkedNode[] {
  return [value].flat(2).filter(isObject);
}

/** The first value, whether it is text or a node with one of these fields. */
function readValue(value: unknown, ...fields: string[]): string {
  const [first] = [value].flat();
  if (!isObject(first)) return text.parse(first);
  return [...fields, "@value"].map((field) => text.parse(first[field])).find(Boolean) ?? "";
}
