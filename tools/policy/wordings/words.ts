import { fold, isFiller, termsOf, wordList } from "../../text/terms.ts";

const ELISION = /(?<!\p{L})(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’](?=\p{L}{2}|[aày])/giu;
const WORD = /[\p{L}\p{M}]+|\d+|[$€£₹%]/gu;
const TEXT_SPEAK = new Map([
  ["u", "you"],
  ["ur", "your"],
  ["r", "are"],
  ["til", "until"],
]);
const FRENCH_FILLER = `
  ai au aux avec avez avoir bonjour ca ce ces cest cette comment dans de des dois du elle elles en est et etre faire fait
  faut il ils je la le les leur lui ma mais mes moi mon ne nos notre nous ont ou par pas peut peux plus possible pour puis
  que quel quelle quelles quels qui quoi sa se sera ses si son sont suis sur tu un une va vais veux vos votre vous y`;
const SPANISH_FILLER = "al como con del el es esta hay hola las lo los mi mis para por puedo quiero su sus tienen una";
const GERMAN_FILLER = `
  auch auf bei das dem den der ein eine einen es fur gibt ich ihr ihre ist kann mein meine meinen mit nicht oder sie sind
  und von wenn wie wir wird zu`;
const FILLER_LANGUAGES = new Map(
  Object.entries({ fr: FRENCH_FILLER, es: SPANISH_FILLER, de: GERMAN_FILLER }).flatMap(([language, list]) =>
    wordList(list).map((word) => [word, language] as const),
  ),
);

/** Every word in order, as the phrases are written. "L'adresse" gives "adresse", and "won't" gives "wont". */
export function plainWords(text: string): string[] {
  const words = fold(text.replace(ELISION, "")).match(WORD) ?? [];
  return words.map((word) => TEXT_SPEAK.get(word) ?? word);
}

/** None for a word that names nothing, and several in a script without spaces. */
export function termsOfWord(word: string): string[] {
  return isFiller(word) || FILLER_LANGUAGES.has(word) || /^[a-z]$/.test(word) ? [] : termsOf(word);
}

/** Told by the small words. Undefined when they are too few to tell. */
export function languageOf(words: string[]): string | undefined {
  const votes = new Map<string, number>();
  for (const word of words) {
    const language = FILLER_LANGUAGES.get(word) ?? (isFiller(word) ? "en" : undefined);
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 0) * 1.5 ? first[0] : undefined;
}
