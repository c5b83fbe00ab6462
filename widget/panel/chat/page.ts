// What the server is told of the page.

import type { Look } from "../../mount.ts";

const MAX_LENGTH = 2000;
/** Those by which the server knows a product's page. Any other could hold a shopper's email. */
const PRODUCT_PARAMETER = /^(?:product|p|variant|products?_id|id_product|productid|pid|id)=/;

export function pageAddress(): string {
  const parameters = location.search.slice(1).split("&");
  const query = parameters.filter((parameter) => PRODUCT_PARAMETER.test(parameter)).join("&");
  return `${location.origin}${location.pathname}${query && `?${query}`}`.slice(0, MAX_LENGTH);
}

/** Undefined when the page names no language, or writes it in a way that Intl would refuse. */
export function pageLocale({ lang }: Look): string | undefined {
  try {
    return Intl.getCanonicalLocales((lang || document.documentElement.lang).trim().replace(/_/g, "-"))[0];
  } catch {
    return undefined;
  }
}
