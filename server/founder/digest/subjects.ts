import type { Subject } from "../../ask/likeness.ts";

/** Items by the terms of their subjects, so that a question is not compared with every other word by word. */
export class SubjectIndex<Item> {
  private readonly entries: { item: Item; subject: Subject }[] = [];
  private readonly byTerm = new Map<string, number[]>();

  add(subject: Subject, item: Item): void {
    for (const term of subject) {
      const places = this.byTerm.get(term) ?? [];
      places.push(this.entries.length);
      this.byTerm.set(term, places);
    }
    this.entries.push({ item, subject });
  }

  /** The earliest that is like this subject. Only those that share more than half of the shorter one's terms are tried. */
  find(subject: Subject, isLike: (a: Subject, b: Subject) => boolean): Item | undefined {
    const shared = new Uint16Array(this.entries.length);
    for (const term of subject) {
      for (const place of this.byTerm.get(term) ?? []) shared[place] = (shared[place] ?? 0) + 1;
    }
    const found = this.entries.find((other, place) => {
      const isNear = 2 * (shared[place] ?? 0) > Math.min(subject.size, other.subject.size);
      return isNear && isLike(subject, other.subject);
    });
    return found?.item;
  }
}
