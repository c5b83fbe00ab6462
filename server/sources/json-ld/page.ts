// The product that a page is about, from its schema.org JSON-LD.

import { unescape as unescapePath } from "node:querystring";
import type { Product, Variant } from "../../../tools/catalog/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { productWith } from "../blanks.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { descriptionLines } from "../pages/description.ts";
import { attribute, type Element, find, firstIn, parseHtml, rawText } from "../pages/dom.ts";
import { keyOf, leafOf, withoutEntities } from "../words.ts";
import { isA, type LinkedNode, nodesOf, nodesOn, textOf } from "./nodes.ts";
import { offersOf } from "./offers.ts";

const PRODUCT = /^(?:Product|ProductGroup|ProductModel|IndividualProduct|Book|Vehicle|Car)$/i;

/** Null when the page is not one product's own. */
export function productOnPage(html: string, url?: string): Product | null {
  if (!/ld\+json/i.test(html)) return null;
  const root = parseHtml(url ?? "The page", html);
  const address = resolve(canonicalOf(root), url) ?? url;
  const nodes = ownNodes(root, address);
  const main = nodes.find((node) => node.hasVariant) ?? nodes.find((node) => node.offers) ?? nodes[0];
  if (!main) return null;
  const title = nameOf(main);
  const offered = sellersAmong(nodes).flatMap((node) => offersOf(node, title));
  // A page may offer the same thing in several currencies, and a product has one.
  const currency = offered.find((one) => one.currency)?.currency ?? null;
  const variants = offered.filter((one) => (one.currency ?? currency) === currency).map(({ variant }) => variant);
  const link = address ?? resolve(textOf(main.url)) ?? undefined;
  const first = (field: string, ...inner: string[]): string =>
    [main, ...nodes, ...nodesOf(main.hasVariant)].map((node) => textOf(node[field], ...inner)).find(Boolean) ?? "";
  return productWith({
    id: cut(handleIn(link) || first("productGroupID") || first("sku") || title, MAX_ID_LENGTH),
    title,
    lines: descriptionLines(first("description")),
    brand: withoutEntities(first("brand", "name")) || null,
    category: leafOf(withoutEntities(first("category", "name"))),
    url: link ?? null,
    image: resolve(first("image", "url", "contentUrl"), link),
    currency,
    variants: variants.map((variant) => tidy(variant, variants, link)),
  });
}

function nameOf(node: LinkedNode): string {
  return withoutEntities(textOf(node.name)).replace(/\s+/g, " ");
}

/** Nodes of one name are one product's sizes or colors. With several names, the page must say which is its own. */
function ownNodes(root: Element, address: string | undefined): LinkedNode[] {
  const all = nodesOn(root).filter((node) => isA(node, PRODUCT) && nameOf(node));
  const names = new Set(all.map(nameOf));
  const path = address && resolve(address)?.replace(/[?#].*/, "");
  const isHere = (node: LinkedNode): boolean =>
    [node, ...nodesOf(node.offers)].some((one) => resolve(textOf(one.url), address)?.replace(/[?#].*/, "") === path);
  const h1 = firstIn(root, "h1");
  const heading = h1 && keyOf(rawText(h1));
  const own = names.size === 1 ? all[0] : (all.find(isHere) ?? all.find((node) => keyOf(nameOf(node)) === heading));
  const nodes = all.filter((node) => own && (nameOf(node) === nameOf(own) || isHere(node) || node.isVariantOf));
  // A review widget can put a Product with only a name and a rating on every page of a site.
  return nodes.some((node) => node.offers || node.Offers || node.hasVariant || node.sku) ? nodes : [];
}

/** A theme and a plugin often both describe the product, so an offer that repeats another's SKU is left out. */
function sellersAmong(nodes: LinkedNode[]): LinkedNode[] {
  const variants = nodes.flatMap((node) => nodesOf(node.hasVariant)).filter((node) => node.offers);
  if (variants.length > 0) return variants;
  const sellers = nodes.filter((node) => node.offers ?? node.Offers);
  const fullest = sellers.find((node) => nodesOf(node.offers).length > 1);
  if (fullest) return [fullest];
  const identityOf = (node: LinkedNode): string =>
    ["sku", "id", "gtin", "gtin8", "gtin13", "color", "size"].map((field) => textOf(node[field], "name")).join("");
  const distinct = new Map(sellers.filter(identityOf).map((node) => [identityOf(node), node]));
  return distinct.size > 0 ? [...distinct.values()] : [...sellers, ...nodes].slice(0, 1);
}

/** What every variant has alike, such as "Option: the product's own name", is no choice. */
function tidy(variant: Variant, all: Variant[], base: string | undefined): Variant {
  const options = variant.options.filter(({ name }) => name !== "Option" || all.length > 1);
  return { ...variant, options, image: all.length > 1 ? resolve(variant.image ?? "", base) : null };
}

function canonicalOf(root: Element): string {
  const link = find(root, (element) => element.tagName === "link" && attribute(element, "rel") === "canonical");
  const shared = find(root, (element) => attribute(element, "property") === "og:url");
  return (link && attribute(link, "href")) || (shared && attribute(shared, "content")) || "";
}

function resolve(address: string, base?: string): string | null {
  const url = address ? URL.parse(address.replace(/^\/\//, "https://"), base) : null;
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

/** Under /products/ the last step is the platform's handle. Elsewhere only the whole path is sure to be unique. */
function handleIn(link: string | undefined): string {
  if (!link) return "";
  const { pathname, search } = new URL(link);
  const handle = /\/products?\/([^/]+)\/?$/.exec(pathname)?.[1];
  return unescapePath(handle ?? pathname.replace(/^\/|\/$/g, "") + search);
}
