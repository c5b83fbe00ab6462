import { type Facts, isInARecord } from "./facts.ts";
import { areHarmless } from "./open-words.ts";
import { withSensesSettled } from "./senses.ts";
import { withNamesMarked } from "./subjects.ts";
import { isEveryday } from "./vocabulary.ts";

/** For a courtesy or a question: each word is an everyday one, on one of `lists`, in a record, or harmless. */
export function isAllKnown(text: string, shown: Facts[], lists: Set<string>[], isAsking = false): boolean {
  const words = withSensesSettled(text, shown).split(" ").filter(Boolean);
  const isKnown = (word: string): boolean =>
    word === "CHAT" || isEveryday(word) || lists.some((list) => list.has(word));
  const unlisted = words.filter((word, index) => !isKnown(word) && !isInARecord(words, index, shown));
  return areHarmless(unlisted, withNamesMarked(words, shown), isAsking);
}
