// One sync at a time for each store database. The lock is SQLite's own on a file, so it ends with its process,
// however that ends.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { isBusy } from "../../db/sqlite.ts";

const POLL_MS = 100;

/** Gives the function that releases it, or null if another sync still has it after `patienceMs`. */
export async function takeSyncLock(folder: string, patienceMs: number): Promise<(() => void) | null> {
  const deadline = Date.now() + patienceMs;
  const lock = new Database(join(folder, "sync.lock"), { timeout: 0 });
  while (!tryToTake(lock)) {
    if (Date.now() >= deadline) {
      lock.close();
      return null;
    }
    await sleep(POLL_MS);
  }
  return () => lock.close();
}

function tryToTake(lock: Database.Database): boolean {
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  }
}
