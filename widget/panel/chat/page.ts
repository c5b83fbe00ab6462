// What the server is told of the page.

import type { Look } from "../../mount.ts";

const MAX_LENGTH = 2000;
/** How WordPress names a product without pretty permalinks. Any other parameter could hold a shopper's email. */
const PRODUCT_PARAMETER = /[?&]((?:product|p)=[^&]+)/;

export function pageAddress(): string {
  const product = PRODUCT_PARAMETER.exec(location.search)?.[1];
  return `${location.origin}${location.pathname}${product ? `?${product}` : ""}`.slice(0, MAX_LENGTH);
}

/** Undefined when the page names no language, or writes it in a way that Intl would refuse. */
export function pageLocale({ lang }: Look): string | undefined {
  try {
    return Intl.getCanonicalLocales((lang || document.documentElement.lang).trim().replace(/_/g, "-"))[0];
  } catch {
    return undefined;
  }
}
