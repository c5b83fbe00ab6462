// Finds questions that are about the same thing, by the words that they share.

import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf } from "../../../tools/text/terms.ts";

/** They say that something is wanted, and not what. */
const ASKING = new Set(termsOf("sell carry stock offer sale buy available find"));

/** Judges two questions by how many terms they share, and how many the shorter and the longer have. */
type Likeness = (shared: number, fewer: number, more: number) => boolean;

export const isSame: Likeness = (shared, _, more) => shared >= 0.8 * more;

/** "Red kayaks" is like "kayak". "Ship mugs to Canada" is not like "ship mugs to Mexico". */
export const isAlike: Likeness = (shared, fewer, more) =>
  isSame(shared, fewer, more) || (shared === fewer && 2 * shared >= more);

/** A question of nothing but filler is like only itself. */
export function subjectOf(question: string): string[] {
  const terms = contentTermsOf(question).filter((term) => !ASKING.has(term));
  return terms.length > 0 ? [...new Set(terms)] : [question.toLowerCase()];
}

/** Items by the terms of their subjects, so that a question is not compared with every other word by word. */
export class Subjects<Item> {
  private readonly entries: { item: Item; size: number }[] = [];
  private readonly byTerm = new Map<string, number[]>();

  add(subject: string[], item: Item): void {
    for (const term of subject) {
      const places = this.byTerm.get(term) ?? [];
      places.push(this.entries.length);
      this.byTerm.set(term, places);
    }
    this.entries.push({ item, size: subject.length });
  }

  /** The earliest that is like this subject. */
  find(subject: string[], isLike: Likeness): Item | undefined {
    const shared = new Uint16Array(this.entries.length);
    for (const term of subject) {
      for (const place of this.byTerm.get(term) ?? []) shared[place] = (shared[place] ?? 0) + 1;
    }
    const { length } = subject;
    return this.entries.find(({ size }, place) =>
      isLike(shared[place] ?? 0, Math.min(size, length), Math.max(size, length)),
    )?.item;
  }
}
