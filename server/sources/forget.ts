// Takes a person's email and phones off their orders. Triggers keep them off: see the store migration 006-forgotten.ts.

import type { StoreReader } from "../../tools/store.ts";
import { isBusy } from "../db/sqlite.ts";
import { openStoreForWriting } from "../db/store.ts";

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
    const unlink = database.transaction(() => {
      database.prepare("INSERT OR REPLACE INTO forgotten_contacts VALUES (:hash, :at)").run(forgotten);
      const insert = database.prepare("INSERT OR IGNORE INTO forgotten_orders VALUES (:id, :hash)");
      for (const order of database.prepare(THEIR_ORDERS).all(forgotten)) insert.run(order);
    });
    unlink.immediate();
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}
