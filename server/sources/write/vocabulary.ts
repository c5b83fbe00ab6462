// Search looks up spellings in the vocabulary table, since scanning FTS5's own is too slow to do for each query.

import type Database from "better-sqlite3";
import type { ProductTexts } from "../../../tools/catalog/indexed.ts";
import type { Frequency } from "../../../tools/catalog/queries.ts";

const MAX_UNSAVED_TERMS = 100_000;

/** Gathers the changes to each term's counts, so that a common word is written once and not for every product. */
export class Vocabulary {
  readonly #prepared: (sql: string) => Database.Statement;
  readonly #changes = new Map<string, Frequency>();

  constructor(prepared: (sql: string) => Database.Statement) {
    this.#prepared = prepared;
  }

  count({ title, labels, body }: ProductTexts, step: 1 | -1): void {
    const seen = new Set([""]);
    for (const [field, text] of [title, labels, body].entries()) {
      for (const term of text.split(" ")) {
        if (seen.has(term)) continue;
        seen.add(term);
        const change = this.#changeOf(term);
        change.products += step;
        if (field <= 1) change.names += step;
        if (field === 0) change.titles += step;
      }
    }
  }

  saveIfLarge(): void {
    if (this.#changes.size > MAX_UNSAVED_TERMS) this.save();
  }

  save(): void {
    const add = this.#prepared(
      `INSERT INTO vocabulary VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET products = products + excluded.products, names = names + excluded.names, titles = titles + excluded.titles`,
    );
    const dropIfUnused = this.#prepared("DELETE FROM vocabulary WHERE term = ? AND products = 0");
    for (const [term, { products, names, titles }] of this.#changes) {
      add.run(term, products, names, titles);
      if (products <= 0) dropIfUnused.run(term);
    }
    this.#changes.clear();
  }

  #changeOf(term: string): Frequency {
    const known = this.#changes.get(term);
    if (known) return known;
    const change = { products: 0, names: 0, titles: 0 };
    this.#changes.set(term, change);
    return change;
  }
}
