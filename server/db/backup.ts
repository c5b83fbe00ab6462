// A backup is a store's folder like any other, with its state in SQLite wherever that was kept. Serving it restores it.
// It has the store's secret, which would open the secrets entered in the console, so those are left out.

import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import Database from "better-sqlite3";
import { CONFIG_FILE } from "../config/read.ts";
import { LEFT_OUT } from "../config/sealing.ts";
import { SECRET_FILE } from "../config/secret.ts";
import { errorMessage, InputError } from "../errors.ts";
import { copyToSqlite } from "./copy-state.ts";
import { openSqliteState, type State, stateFile } from "./state.ts";
import { storeFile } from "./store.ts";

/** It is written under another name first, so a folder with this name is always a whole backup. Returns its files. */
export async function createBackup(folder: string, state: State, target: string): Promise<string[]> {
  if (existsSync(target) && readdirSync(target).length > 0) {
    throw new InputError(
      "not_empty",
      `${target} is not empty, and a backup never writes over anything. Name a new folder.`,
    );
  }
  const draft = join(dirname(resolve(target)), `.${basename(resolve(target))}.${process.pid}.partial`);
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    await copyStoreInto(draft, folder, state);
    renameSync(draft, target);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    throw new InputError("backup_failed", `No backup was made in ${target}: ${errorMessage(error)}`, { cause: error });
  }
  return readdirSync(target);
}

async function copyStoreInto(draft: string, folder: string, state: State): Promise<void> {
  snapshotSqlite(storeFile(folder), storeFile(draft));
  if (state.isShared) {
    const { db } = await openSqliteState(stateFile(draft));
    await copyToSqlite(state.db, db).finally(() => db.destroy());
  } else {
    snapshotSqlite(stateFile(folder), stateFile(draft));
  }
  leaveOutSecrets(stateFile(draft));
  for (const name of [CONFIG_FILE, SECRET_FILE]) {
    if (existsSync(join(folder, name))) copyFileSync(join(folder, name), join(draft, name));
  }
}

function leaveOutSecrets(file: string): void {
  const database = new Database(file);
  try {
    database.function("without_secrets", (json: string) =>
      JSON.stringify(JSON.parse(json), (key, value) => (key === "sealed" ? LEFT_OUT : value)),
    );
    const update = "UPDATE settings SET value = without_secrets(value) WHERE value != without_secrets(value)";
    // The old values stay in the file's free space until it is rebuilt.
    if (database.prepare(update).run().changes > 0) database.exec("VACUUM");
  } finally {
    database.close();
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
