// An input's files, as sources.

import { InputError } from "../../errors.ts";
import type { Context } from "../choices.ts";
import { readFile } from "../detect.ts";
import type { Reading, Source } from "../entries.ts";
import { inspectContents } from "./contents.ts";
import type { SourceFile } from "./file.ts";
import type { Input } from "./inputs.ts";

/** Faults that say "this is no export", not "this export is damaged". */
const NOT_AN_EXPORT = new Set(["unknown_format", "unknown_columns", "not_text", "no_text"]);

export function sourcesOf(input: Input, contextFor: (file: SourceFile) => Context): Source[] {
  return input.files.map((file) => {
    const source: Source = { id: file.id, name: file.name, isFile: true, times: file.times, read };
    async function* read(): AsyncGenerator<Reading> {
      try {
        yield* readFile(file, contextFor(file));
        source.contents = await inspectContents(file);
      } catch (error) {
        // A folder of exports may also hold a list of customers or a brochure.
        if (!input.prefix || !(error instanceof InputError) || !NOT_AN_EXPORT.has(error.code)) throw error;
        source.passedOver = error;
      }
    }
    return source;
  });
}
