// Example messages, which are all that the local planner knows of how shoppers put things.

import { LANGUAGES, type Language } from "../../tools/answer.ts";
import { readSections } from "../../tools/text/word-lists.ts";
import ar from "./examples/ar.txt?raw";
import de from "./examples/de.txt?raw";
import en from "./examples/en.txt?raw";
import es from "./examples/es.txt?raw";
import fr from "./examples/fr.txt?raw";
import ja from "./examples/ja.txt?raw";
import pt from "./examples/pt.txt?raw";

export const INTENTS = [
  "search",
  "browse",
  "more",
  "cheaper",
  /** Something about a product that its description would say. */
  "fact",
  /** Its price, stock or options, which its card has. */
  "card",
  "compare",
  "sizing",
  "buy",
  "policy",
  /** Something has gone wrong with what they bought. */
  "problem",
  "order",
  /** A refund, a cancellation or a change. */
  "action",
  "person",
  /** A yes is wanted on the passage just quoted. */
  "confirm",
  "greeting",
  "thanks",
  "about",
  "off_topic",
] as const;

export type Intent = (typeof INTENTS)[number];

export interface Example {
  text: string;
  intent: Intent;
  language: Language;
}

const FILES: Record<Language, string> = { en, es, fr, de, pt, ja, ar };

export const EXAMPLES: Example[] = LANGUAGES.flatMap((language) => {
  const sections = readSections(FILES[language]);
  return INTENTS.flatMap((intent) => {
    const texts = sections.get(intent)?.split(/ \| |\n/) ?? [];
    return texts.map((text) => ({ text, intent, language }));
  });
});
