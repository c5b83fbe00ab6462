// The first half of an import: every source is read to its end before the database is locked, so that a slow
// site or a long file keeps no other writer waiting.

import type { Entry, Kind, Source } from "./entries.ts";
import type { Spool } from "./spool.ts";

export interface GatheredReading {
  kind: Kind;
  name: string;
  note?: string;
  count: number;
  entries: Iterable<Entry>;
}

export interface Gathered {
  source: Source;
  readings: GatheredReading[];
}

export async function gather(source: Source, spool: Spool<Entry>, onEntry: (done: number) => void): Promise<Gathered> {
  const readings: GatheredReading[] = [];
  let done = 0;
  for await (const { kind, name = source.name, note, entries } of source.read()) {
    const key = `${readings.length} ${source.id}`;
    const before = done;
    for await (const entry of entries) {
      spool.add(key, entry);
      onEntry(++done);
    }
    readings.push({ kind, name, note, count: done - before, entries: spool.values(key) });
  }
  return { source, readings };
}
