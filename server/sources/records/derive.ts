// Brings what shoppers see into line with what the sources list. The work follows what changed, not the store's size.

import type Database from "better-sqlite3";
import { finishIndex } from "../../db/product-index.ts";
import { type Changes, emptyChanges } from "./changes.ts";
import { type KnownSources, readKnownSources } from "./freshness.ts";
import { loadProductMarks, type MarkFinder, readMarks } from "./marks.ts";
import { deriveOrders } from "./orders.ts";
import { derivePassages } from "./passages.ts";
import { deriveProducts } from "./products.ts";
import { type Run, startRun } from "./run.ts";

const BATCH_SIZE = 2000;

/** What deriving reads once, and the changes that it counts. */
export interface Derivation {
  run: Run;
  sources: KnownSources;
  findHidden: MarkFinder;
  findFeatured: MarkFinder;
  assignments: Map<string, string>;
  changes: Changes;
}

/** Works off the run's queues. The search index is left to the caller, since a preview has no use for it. */
export function derive(run: Run): Changes {
  const derivation: Derivation = {
    run,
    sources: readKnownSources(run),
    findHidden: loadProductMarks(run, "hidden_product"),
    findFeatured: loadProductMarks(run, "featured_product"),
    assignments: readMarks(run, "assigned_sheet"),
    changes: emptyChanges(),
  };
  for (const key of drain(run, "stale_products")) deriveProducts(derivation, key);
  for (const number of drain(run, "stale_orders")) deriveOrders(derivation, number);
  if (run.hasStalePages) derivePassages(derivation);
  run.hasStalePages = false;
  return derivation.changes;
}

/** Makes a change to the sources' records, and all that follows from it, in one transaction. */
export function changeRecords(database: Database.Database, change: (run: Run) => void): Changes {
  const transaction = database.transaction(() => {
    const run = startRun(database);
    change(run);
    const changes = derive(run);
    finishIndex(database);
    return changes;
  });
  return transaction.immediate();
}

function* drain(run: Run, queue: string): Generator<string> {
  const sql = `SELECT rowid, key FROM ${queue} WHERE rowid > ? ORDER BY rowid LIMIT ${BATCH_SIZE}`;
  let last = 0;
  for (let rows = run.lists<[number, string]>(sql, last); rows.length > 0; rows = run.lists(sql, last)) {
    for (const [rowid, key] of rows) {
      last = rowid;
      yield key;
    }
  }
  run.execute(`DELETE FROM ${queue}`);
}
