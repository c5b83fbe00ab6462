// What the server is told of the page.

import type { Look } from "../../mount.ts";

const MAX_LENGTH = 2000;

/** The query string is left out: it can hold a shopper's email. */
export function pageAddress(): string {
  return (location.origin + location.pathname).slice(0, MAX_LENGTH);
}

/** Undefined when the page names no language, or writes it in a way that Intl would refuse. */
export function pageLocale({ lang }: Look): string | undefined {
  try {
    return Intl.getCanonicalLocales((lang || document.documentElement.lang).trim().replace(/_/g, "-"))[0];
  } catch {
    return undefined;
  }
}
