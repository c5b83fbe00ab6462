// Imports sources only if they say something that they did not say last time.

import type { Entry, Reading, Source } from "../entries.ts";
import { type ImportOptions, importFrom, type Report } from "../import.ts";
import type { Cursor } from "./cursor.ts";

const DIGEST_LENGTH = 12;

interface Changes {
  cursor: Cursor;
  /** The source lists changes, and asks a little further back than it must. What it repeats is left out. */
  dropsRepeats: boolean;
  beforeWriting(): void;
}

/** Stops an import after the reading and before the writing. */
class NothingNew extends Error {}

/** Null when nothing was new. */
export async function importChanges(
  sources: Source[],
  options: ImportOptions,
  changes: Changes,
): Promise<Report | null> {
  const { cursor, dropsRepeats, beforeWriting } = changes;
  const earlier = new Set(cursor.digests);
  const digests = new Set<string>();
  let hasNew = false;

  async function* noted(entries: Reading["entries"]): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      // Keyed, since an order's entry has its email.
      const digest = options.hash("secret", JSON.stringify(entry)).slice(0, DIGEST_LENGTH);
      digests.add(digest);
      hasNew ||= !earlier.has(digest);
      if (!dropsRepeats || !earlier.has(digest)) yield entry;
    }
  }

  async function* read(source: Source): AsyncGenerator<Reading> {
    for await (const reading of source.read()) yield { ...reading, entries: noted(reading.entries) };
    if (source !== sources.at(-1)) return;
    const isSame = !hasNew && (dropsRepeats || digests.size === cursor.digests?.length);
    cursor.digests = [...digests];
    if (isSame) throw new NothingNew();
    beforeWriting();
  }

  // Not a copy, since a source says only after its reading whether that was whole.
  const watched = sources.map((source): Source => Object.assign(Object.create(source), { read: () => read(source) }));
  return importFrom(watched, options).catch((error: unknown) => {
    if (error instanceof NothingNew) return null;
    throw error;
  });
}
