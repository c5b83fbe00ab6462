// The names of countries and large cities, from the runtime's own locale data.

import { fold } from "../text/terms.ts";

const LANGUAGES = ["en", "fr", "es", "de"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LONGEST_NAME = 3;
/** "Turkey" and "jersey" are places only after one of these. */
const LEADS_TO_A_PLACE = /^(?:to|in|from|for|the|our|my|a|au|aux|en|vers|nach)$/;

/** Node 20 has the property, and later versions the method. */
type ZonedLocale = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] | undefined };

let countries: Map<string, string> | undefined;

/** Each name, with its country in English. */
function readCountries(): Map<string, string> {
  const found = new Map([["uk", "United Kingdom"]]);
  const namers = LANGUAGES.map((language) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }));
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
export function countryIn(words: string[]): string | undefined {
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
