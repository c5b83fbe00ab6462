// A site in several languages has a copy of each page under /fr/, /de-at/ and so on. Only the home page's is read.

import type { Home } from "./home.ts";

const languageNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

export function inHomeLanguage<Item extends { url: string }>(items: Item[], home: Home): Item[] {
  const prefixes = items.map(({ url }) => prefixOf(url));
  const chosen =
    prefixOf(home.url) ?? bestOf([...prefixes, ...home.links.map(({ url }) => prefixOf(url))], home.language || "en");
  return items.filter((_, index) => prefixes[index] === undefined || prefixes[index] === chosen);
}

function bestOf(prefixes: (string | undefined)[], language: string): string | undefined {
  const own = [language, language.slice(0, 2)].find((one) => prefixes.includes(one));
  const hasUnprefixed = prefixes.filter((prefix) => prefix === undefined).length > 1;
  if (own || hasUnprefixed) return own;
  return prefixes.find((prefix) => prefix?.startsWith(language.slice(0, 2))) ?? prefixes.find(Boolean);
}

function prefixOf(url: string): string | undefined {
  const [, prefix, language] = /^\/(([a-z]{2})(?:[-_][a-z]{2,4})?)(?:\/|$)/i.exec(new URL(url).pathname) ?? [];
  return language && languageNames.of(language) ? prefix?.toLowerCase().replace("_", "-") : undefined;
}
