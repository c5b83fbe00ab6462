// A site can answer, and give its policy pages, while it refuses its list of products. That sync has failed.

import type { Entry, Kind, Reading, Source } from "../entries.ts";
import type { Holdings } from "./holdings.ts";

/** Gives the same source, which calls `onFailure` at the end of a reading that could not get at one kind of record. */
export function watchForFailure(source: Source, before: Holdings, onFailure: (cause: string) => void): Source {
  const causes: Partial<Record<Kind, string>> = {};
  const lastWarnings: Partial<Record<Kind, string>> = {};
  const found = new Set<Kind>();

  async function* watched({ kind, entries }: Reading): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      if (entry.type !== "warning") found.add(kind);
      else if (entry.isFailure) causes[kind] ??= entry.text;
      else lastWarnings[kind] = entry.text;
      yield entry;
    }
  }

  function findCause(kind: Kind): string | undefined {
    const isAllLost = !found.has(kind) && (kind === "catalog" ? before.products : before.passages) > 0;
    return causes[kind] ?? (isAllLost ? lastWarnings[kind] : undefined);
  }

  async function* read(): AsyncGenerator<Reading> {
    for await (const reading of source.read()) yield { ...reading, entries: watched(reading) };
    const cause = source.keeps?.map(findCause).find(Boolean);
    if (cause) onFailure(cause);
  }

  // Not a copy, since a source says only after its reading whether that was whole.
  return Object.assign(Object.create(source), { read });
}
