// Tells whether an address is a product's page. Stores reach one page by many addresses.

import { webAddress } from "../store.ts";

const LOCALE = /^[a-z]{2}(?:[-_][a-z]{2,4})?$/;
/** The step before a product's slug, on the common platforms and in their translations. */
const PRODUCT_STEP = /^(?:products?|product-page|produits?|produkte?|productos?|prodott[oi]|produtos?|item|p)$/;
/** A post or a category may have the very slug that a product has. */
const OTHER_STEP = /^(?:blogs?|news|posts?|articles?|pages?|search|collections?|brands?)$|categor|(?:^|-)tag/;
/** Shops that run from one script name the product in the query. */
const ID_PARAMETERS = ["product_id", "products_id", "id_product", "productid", "pid", "item_id", "item", "sku", "id"];
const SCRIPT = /\.(?:php|aspx?|jsp)$|^(?:product|item|detail)\w*\.html?$/;

export interface Page {
  /** The last step of the path, or the parameter that stands for it. Every address of one page has the same. */
  key: string;
  /** The steps before it, without a leading locale. */
  steps: string[];
  variant: string | null;
}

export function parsePage(url: string): Page | null {
  const address = webAddress(url, "https://store.invalid");
  if (!address) return null;
  const { pathname, searchParams } = new URL(address);
  const steps = pathname.split("/").map(plainStep).filter(Boolean);
  if (/^(?:index\.\w+|p)$/.test(steps.at(-1) ?? "")) steps.pop();
  const variant = searchParams.get("variant");
  const [slug, post] = [searchParams.get("product"), searchParams.get("p")];
  const path = LOCALE.test(steps[0] ?? "") ? steps.slice(1) : steps;

  // WordPress may live in a folder. Deeper than that, ?p= is the page number of a list.
  const mayBeWordPress = path.length === 0 || (path.length === 1 && pathname.endsWith("/"));
  if (mayBeWordPress && slug) return { key: plainStep(slug), steps: ["product"], variant };
  if (mayBeWordPress && post) return { key: `?p=${post}`, steps: path, variant };
  const isScript = path.length === 0 || [SCRIPT, PRODUCT_STEP].some((kind) => kind.test(path.at(-1) ?? ""));
  const name = isScript && ID_PARAMETERS.find((parameter) => searchParams.get(parameter));
  if (name) return { key: `?${name}=${searchParams.get(name)}`, steps: path, variant };
  const key = path.at(-1);
  return key ? { key, steps: path.slice(0, -1), variant } : null;
}

export function pageKey(url: string): string | null {
  return parsePage(url)?.key ?? null;
}

function plainStep(step: string): string {
  // URLSearchParams decodes what it can of a broken escape, where decodeURIComponent would throw.
  const decoded = new URLSearchParams(`step=${step.replace(/[+&]/g, encodeURIComponent)}`).get("step") ?? step;
  return decoded.normalize("NFC").toLowerCase();
}

/** By its address alone. A Shopify collection may be called anything, and a blog or a category may be called "products". */
export function isAProductPage({ steps }: Page): boolean {
  const isInACollection = steps.at(-3) === "collections";
  return PRODUCT_STEP.test(steps.at(-1) ?? "") && (isInACollection || !OTHER_STEP.test(steps.at(-2) ?? ""));
}

/** For two pages with one key: 0 when they are different pages, and more the surer it is that they are one. */
export function scorePageLikeness(visited: Page, stored: Page): number {
  if (visited.steps.join("/") === stored.steps.join("/")) return visited.variant === stored.variant ? 3 : 2;
  if (visited.key.startsWith("?")) return 0;
  if (isAProductPage(visited)) return 1;
  if (visited.steps.some((step) => OTHER_STEP.test(step))) return 0;
  // WooCommerce and Magento may put the product's categories in its path.
  const hasSameBase = stored.steps.length > 0 && visited.steps[0] === stored.steps[0];
  return hasSameBase || /\.html?$/.test(visited.key) ? 1 : 0;
}
