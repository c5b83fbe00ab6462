// Chooses the fixed wording for a page's language.

import { ar } from "./ar.ts";
import { de } from "./de.ts";
import { en } from "./en.ts";
import { es } from "./es.ts";
import { fr } from "./fr.ts";
import { ja } from "./ja.ts";
import { pt } from "./pt.ts";

export const TABLES: Record<string, Wording> = { en, es, fr, de, pt, ja, ar };

/** A language has only the plural forms that it uses. */
export type Wording = typeof en & { [Form in Intl.LDMLPluralRule as `colors_${Form}`]?: string };

/** What the merchant's config says in place of the shipped lines. */
interface WordingOverrides {
  widget: { label?: string; greeting?: string };
  /** By language tag, in lower case. */
  wording?: Record<string, Partial<Wording>>;
}

/** The tags that have wording: those shipped, and those that the merchant has written lines for. */
export function listLanguages(config: WordingOverrides): string[] {
  return [...new Set([...Object.keys(TABLES), ...Object.keys(config.wording ?? {})])];
}

/** The tags that apply to a page's `lang`, widest first: "pt" and then "pt-br". English when none does. */
function matchingTags(config: WordingOverrides, lang: string | undefined): string[] {
  const asked = `${lang?.trim().toLowerCase().replaceAll("_", "-")}-`;
  const tags = listLanguages(config).filter((tag) => asked.startsWith(`${tag}-`));
  return tags.length > 0 ? tags.sort((a, b) => a.length - b.length) : ["en"];
}

export function resolveLanguage(config: WordingOverrides, lang: string | undefined): string {
  return matchingTags(config, lang).at(-1) ?? "en";
}

/** The fixed wording for a page's `lang`, with the merchant's own lines over it. */
export function resolveWording(config: WordingOverrides, lang: string | undefined): Wording {
  const tags = matchingTags(config, lang);
  const { label, greeting } = config.widget;
  const shipped = tags.map((tag) => TABLES[tag]).findLast(Boolean) ?? en;
  return Object.assign(
    { ...shipped },
    label && { launcher: label },
    greeting && { greeting, greeting_product: greeting },
    ...tags.map((tag) => config.wording?.[tag]),
  );
}

/** Puts values in the place of a line's `{names}`. */
export function fillPlaceholders(line: string, values: Record<string, string | number | undefined>): string {
  return line.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}
