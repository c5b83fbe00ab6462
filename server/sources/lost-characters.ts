// Text that has lost characters is read all the same, and the merchant is told where the first is.

import type { Entry, Reading } from "./entries.ts";

export class LostCharacters {
  #line = 1;
  #firstLostOn?: number;

  #note(chunk: string): void {
    const [before = "", after] = chunk.split("\ufffd", 2);
    this.#line += before.split("\n").length - 1;
    if (after !== undefined) this.#firstLostOn ??= this.#line;
  }

  async *noting(text: AsyncIterable<string>): AsyncGenerator<string> {
    for await (const chunk of text) {
      this.#note(chunk);
      yield chunk;
    }
  }

  async *withWarning(entries: Reading["entries"]): AsyncGenerator<Entry> {
    yield* entries;
    if (!this.#firstLostOn) return;
    const advice = "Save the file as UTF-8 and import it again.";
    yield { type: "warning", text: `line ${this.#firstLostOn} has a character that could not be read. ${advice}` };
  }
}
