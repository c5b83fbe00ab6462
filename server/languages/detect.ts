// Tells a message's language from the words that it shares with each language's examples and fixed lines.

import { LANGUAGES, type Language } from "../../tools/answer.ts";
import { fold } from "../../tools/text/terms.ts";
import { EXAMPLES } from "./examples.ts";
import { TABLES } from "./wording.ts";

const SCRIPTS: [Language, RegExp][] = [
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ["ar", /\p{sc=Arabic}/u],
];

function splitWords(text: string): string[] {
  return fold(text.replace(/\{\w+\}/g, " ").replace(/['’](?=\p{L}{3})/gu, " ")).match(/\p{L}+|[¿¡]/gu) ?? [];
}

const VOCABULARIES = LANGUAGES.map((language) => {
  const examples = EXAMPLES.filter((example) => example.language === language).map(({ text }) => text);
  const lines = Object.values(TABLES[language] ?? {});
  return { language, words: new Set([...examples, ...lines].flatMap(splitWords)) };
});

/** Undefined when the message leaves it open, as a product's name or a number does. */
export function detectLanguage(message: string): Language | undefined {
  const script = SCRIPTS.find(([, letters]) => letters.test(message));
  if (script) return script[0];
  const words = [...new Set(splitWords(message))];
  const [first, second] = VOCABULARIES.map(({ language, words: known }) => ({
    language,
    count: words.filter((word) => known.has(word)).length,
  })).sort((a, b) => b.count - a.count);
  if (!first || !second || first.count === second.count) return undefined;
  // English names a great many products, so one English word says nothing of the shopper.
  const isWholeMessage = first.count === words.length && first.language !== "en";
  return isWholeMessage || (first.count >= 2 && 2 * first.count >= words.length) ? first.language : undefined;
}
