// A backup is a store's folder like any other, with its state in SQLite wherever that was kept. Serving it restores it.

import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import Database from "better-sqlite3";
import { errorMessage, InputError } from "../input-error.ts";
import { storeFile } from "../sources/database.ts";
import { copyToSqlite } from "../state/copy.ts";
import { openState, stateFile } from "../state/open.ts";
import { CONFIG_FILE } from "./config.ts";
import type { Shop } from "./open.ts";
import { SECRET_FILE } from "./secret.ts";

/** It is written under another name first, so a folder with this name is always a whole backup. Gives its files. */
export async function createBackup(shop: Shop, target: string): Promise<string[]> {
  if (existsSync(target) && readdirSync(target).length > 0) {
    throw new InputError(
      "not_empty",
      `${target} is not empty, and a backup never writes over anything. Name a new folder.`,
    );
  }
  const draft = join(dirname(resolve(target)), `.${basename(resolve(target))}.${process.pid}.partial`);
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    await copyStoreInto(draft, shop);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw new InputError("backup_failed", `No backup was made in ${target}: ${errorMessage(error)}`, { cause: error });
  }
  return readdirSync(target);
}

async function copyStoreInto(draft: string, { folder, state, log }: Shop): Promise<void> {
  snapshotSqlite(storeFile(folder), storeFile(draft));
  if (state.isShared) {
    const { db } = await openState(draft, undefined, log);
    await copyToSqlite(state.db, db).finally(() => db.destroy());
  } else {
    snapshotSqlite(stateFile(folder), stateFile(draft));
  }
  for (const name of [CONFIG_FILE, SECRET_FILE]) {
    if (existsSync(join(folder, name))) copyFileSync(join(folder, name), join(draft, name));
  }
}

/** One read transaction, which holds up no writer. */
function snapshotSqlite(from: string, to: string): void {
  const database = new Database(from, { readonly: true });
  try {
    database.prepare("VACUUM INTO ?").run(to);
  } finally {
    database.close();
  }
}
