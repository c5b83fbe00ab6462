// The words of a policy page or a question, their language, and the country that they name.

import { fold, isFiller, toTerms } from "../text/terms.ts";
import { COMMON } from "../text/word-lists.ts";

const ELISION = /(?<!\p{L})(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’](?=\p{L}{2}|[aày])/giu;
const WORD = /[\p{L}\p{M}]+|\d+|[$€£₹%]/gu;
const TEXT_SPEAK = new Map(COMMON.phrases("text speak").map((pair) => pair.split(" ") as [string, string]));
const FILLER_LANGUAGES = new Map(
  ["fr", "es", "de"].flatMap((language) => COMMON.words(`${language} filler`).map((word) => [word, language] as const)),
);

const PLACE_LANGUAGES = ["en", "fr", "es", "de"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LONGEST_NAME = 3;
/** "Turkey" and "jersey" are places only after one of these. */
const LEADS_TO_A_PLACE = /^(?:to|in|from|for|the|our|my|a|au|aux|en|vers|nach)$/;

/** Node 20 has the property, and later versions the method. */
type ZonedLocale = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] | undefined };

let countries: Map<string, string> | undefined;

/** Every word in order, as the phrases are written. "L'adresse" gives "adresse", and "won't" gives "wont". */
export function plainWords(text: string): string[] {
  const words = fold(text.replace(ELISION, "")).match(WORD) ?? [];
  return words.map((word) => TEXT_SPEAK.get(word) ?? word);
}

/** None for a word that names nothing, and several in a script without spaces. */
export function wordToTerms(word: string): string[] {
  return isFiller(word) || FILLER_LANGUAGES.has(word) || /^[a-z]$/.test(word) ? [] : toTerms(word);
}

/** Told by the small words. Undefined when they are too few to tell. */
export function detectLanguage(words: string[]): string | undefined {
  const votes = new Map<string, number>();
  for (const word of words) {
    const language = FILLER_LANGUAGES.get(word) ?? (isFiller(word) ? "en" : undefined);
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 0) * 1.5 ? first[0] : undefined;
}

/** Each country and large city in the runtime's own locale data, with its country's English name. */
function readCountries(): Map<string, string> {
  const found = new Map([["uk", "United Kingdom"]]);
  const namers = PLACE_LANGUAGES.map(
    (language) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }),
  );
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    const names = namers.flatMap((namer) => namer.of(code) ?? []);
    const [english] = names;
    if (!english) continue;
    const locale: ZonedLocale = new Intl.Locale("und", { region: code });
    const cities = (locale.getTimeZones?.() ?? locale.timeZones ?? []).map((zone) => zone.replace(/.*\//, ""));
    for (const name of [...cities, ...names]) found.set(fold(name).replace(/[^a-z]+/g, " "), english);
  }
  for (const alsoAWord of ["christmas", "easter", "center", "wake", "reunion", "jersey"]) found.delete(alsoAWord);
  return found;
}

/** The country that a shopper says they are in, or want a parcel sent to. */
export function findCountry(words: string[]): string | undefined {
  countries ??= readCountries();
  for (const start of words.keys()) {
    if (!LEADS_TO_A_PLACE.test(words[start - 1] ?? "to")) continue;
    for (let length = LONGEST_NAME; length > 0; length--) {
      const country = countries.get(words.slice(start, start + length).join(" "));
      if (country) return country;
    }
  }
  return undefined;
}
