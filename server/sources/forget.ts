// Takes a person's email and phones off their orders. Triggers keep them off: see the store migration 006-forgotten.ts.

import type { StoreReader } from "../../tools/store.ts";
import { isBusy } from "../db/sqlite.ts";
import { openStoreForWriting } from "../db/store.ts";
import { changeRecords } from "./records/derive.ts";
import { eraseContacts } from "./records/listings.ts";
import { stripIdSuffix } from "./records/orders.ts";
import { queueOrder, type Run } from "./records/run.ts";

export interface Forgotten {
  hash: string;
  /** ISO 8601. An order that is placed later can be proved like any other. */
  at: string;
}

/** East of Greenwich an export dates today's order tomorrow, so one that was already loaded counts whatever its date. */
const THEIR_ORDERS = `
  SELECT id, hash FROM order_contacts JOIN orders ON id = order_id
  WHERE hash = :hash
    AND min(coalesce(julianday(record ->> 'placedAt'), 0), julianday(as_of)) <= julianday(:at)`;

export function ordersToForget(store: StoreReader, forgotten: Forgotten): string[] {
  return store.all<{ id: string }>(THEIR_ORDERS, forgotten).map(({ id }) => id);
}

/** When each person was forgotten, as far as this store database knows. */
export function readForgottenContacts(store: StoreReader): Map<string, string> {
  return new Map(store.all<Forgotten>("SELECT hash, at FROM forgotten_contacts").map(({ hash, at }) => [hash, at]));
}

/** False if an import holds the database for longer than `waitMs`, during which this thread does nothing else. */
export async function unlinkOrders(folder: string, forgotten: Forgotten, waitMs: number): Promise<boolean> {
  const database = await openStoreForWriting(folder);
  try {
    database.pragma(`busy_timeout = ${waitMs}`);
    database.pragma("secure_delete = ON");
    changeRecords(database, (run) => {
      run.execute("INSERT OR REPLACE INTO forgotten_contacts VALUES (:hash, :at)", forgotten);
      for (const id of ordersToForget(run, forgotten)) {
        run.execute("INSERT OR IGNORE INTO forgotten_orders VALUES (?, ?)", id, forgotten.hash);
        // Deriving the order again takes the hashes off each source's own record of it.
        queueOrder(run, stripIdSuffix(id));
      }
      eraseOutdatedContacts(run, forgotten);
    });
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

/** An older export may have them on an order whose email has since been changed. */
function eraseOutdatedContacts(run: Run, forgotten: Forgotten): void {
  const rows = run.lists<[string, string]>(
    `SELECT source, number FROM listed_orders WHERE instr(record, :hash) > 0
       AND coalesce(julianday(record ->> '$.order.placedAt'), 0) <= julianday(:at)`,
    forgotten,
  );
  for (const [source, number] of rows) {
    eraseContacts(run, source, number);
    queueOrder(run, number);
  }
}
