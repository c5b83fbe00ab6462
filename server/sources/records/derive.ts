// Brings what shoppers see into line with what the sources list. The work follows what changed, not the store's size.

import type Database from "better-sqlite3";
import { finishIndex } from "../../db/product-index.ts";
import { type Changes, emptyChanges } from "./changes.ts";
import { readKnownSources } from "./freshness.ts";
import { loadProductMarks, readMarks } from "./marks.ts";
import { deriveOrders } from "./orders.ts";
import { derivePassages } from "./passages.ts";
import { deriveProducts } from "./products.ts";
import { type Run, startRun } from "./run.ts";

const BATCH_SIZE = 2000;

/** Works off the run's queues. The search index is left to the caller, since a preview has no use for it. */
export function derive(run: Run): Changes {
  const sources = readKnownSources(run);
  const changes = emptyChanges();
  const marks = {
    findHidden: loadProductMarks(run, "hidden_product"),
    findFeatured: loadProductMarks(run, "featured_product"),
  };
  for (const key of drain(run, "stale_products")) deriveProducts(run, { sources, ...marks }, key, changes.products);
  const assignments = readMarks(run, "assigned_sheet");
  for (const number of drain(run, "stale_orders")) deriveOrders(run, { sources, assignments }, number, changes);
  if (run.hasStalePages) derivePassages(run, sources, changes.passages);
  run.hasStalePages = false;
  return changes;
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
