// Uploads and marks are decided in the state database, which instances may share. Each instance brings its own store
// database into line with it. Every step can be repeated, so one that a crash cut short is finished later.

import type { StoreReader } from "../../../tools/store.ts";
import type { State } from "../../db/state.ts";
import { openStoreForWriting, toStoreReader } from "../../db/store.ts";
import { type ImportOptions, importFrom } from "../import.ts";
import { changeRecords } from "../records/derive.ts";
import { readKnownSources } from "../records/freshness.ts";
import type { Mark, MarkKind } from "../records/marks.ts";
import { productKey } from "../records/match-products.ts";
import { queueOrders, queueProduct, type Run } from "../records/run.ts";
import { queueCopies, removeSources } from "../records/sources.ts";
import { listPublished, readBatch } from "../uploads.ts";

interface Backlog {
  marks: Mark[];
  /** Marks that are new, changed or withdrawn. */
  changedMarks: Mark[];
  removedSources: string[];
  batches: string[];
}

type CatchUpOptions = Pick<ImportOptions, "folder" | "hash" | "onProgress">;

/** Each of these touches one record. */
const SMALL_MARKS: MarkKind[] = ["hidden_product", "featured_product", "hidden_passage"];
const MAX_SMALL_MARKS = 50;

/** How much there is to do. What is `small` is over in a moment, whatever the size of the store. */
export async function measureBacklog(state: State, store: StoreReader): Promise<"none" | "small" | "large"> {
  const { changedMarks, removedSources, batches } = await readBacklog(state, store);
  if (removedSources.length + batches.length > 0 || changedMarks.length > MAX_SMALL_MARKS) return "large";
  if (changedMarks.length === 0) return "none";
  return changedMarks.every(({ kind }) => SMALL_MARKS.includes(kind)) ? "small" : "large";
}

export async function catchUp(state: State, options: CatchUpOptions): Promise<void> {
  const database = await openStoreForWriting(options.folder);
  try {
    const { marks, changedMarks, removedSources, batches } = await readBacklog(state, toStoreReader(database));
    // Marks go first, so that a new instance never shows what the merchant has hidden.
    changeRecords(database, (run) => {
      run.execute("DELETE FROM marks");
      for (const mark of marks) run.execute("INSERT INTO marks VALUES (:kind, :target, :value)", mark);
      for (const mark of changedMarks) queueMarked(run, mark);
      removeSources(run, removedSources);
      queueCopies(run, removedSources);
    });
    for (const batch of batches) {
      const stored = await readBatch(state.db, batch);
      if (stored) await importFrom(stored.sources, { ...options, ...stored.options, accept: true });
    }
  } finally {
    database.close();
  }
}

async function readBacklog({ db }: State, store: StoreReader): Promise<Backlog> {
  const marks = (await db.selectFrom("marks").selectAll().execute()) as Mark[];
  const published = await listPublished(db);
  const copied = store.all<Mark>("SELECT * FROM marks");
  const loadedAt = new Map(store.lists<[string, string]>("SELECT source, loaded_at FROM sources"));
  const isToRemove = ({ kind, target, value }: Mark): boolean =>
    kind === "removed_source" && loadedAt.has(target) && (loadedAt.get(target) as string) <= value;
  return {
    marks,
    changedMarks: [...findMissing(marks, copied), ...findMissing(copied, marks)],
    removedSources: marks.filter(isToRemove).map(({ target }) => target),
    batches: [...new Set(published.filter(({ source }) => !loadedAt.has(source)).map(({ batch }) => batch))],
  };
}

function findMissing(marks: Mark[], among: Mark[]): Mark[] {
  const toText = ({ kind, target, value }: Mark): string => JSON.stringify([kind, target, value]);
  const present = new Set(among.map(toText));
  return marks.filter((mark) => !present.has(toText(mark)));
}

function queueMarked(run: Run, { kind, target }: Mark): void {
  if (kind === "hidden_product" || kind === "featured_product") queueProduct(run, productKey(target));
  else if (kind === "hidden_passage") run.hasStalePages = true;
  else if (kind === "assigned_sheet") {
    const copies = [...readKnownSources(run).values()].filter(({ series }) => series === target);
    for (const { id } of copies) queueOrders(run, "source = ?", id);
  } else {
    // A file was accepted or removed. A sync of its folder then reads it again, though nothing in it has changed.
    run.execute("UPDATE syncs SET cursor = json_remove(cursor, '$.digests') WHERE instr(?, source) = 1", target);
  }
}
