// A store's folder whose files have ages, with all that a shopper could be shown from it.

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { readConfig } from "../../server/config/read.ts";
import { emailHashes } from "../../server/config/secret.ts";
import { openResources } from "../../server/setup/services.ts";
import { removeSource } from "../../server/sources/decisions.ts";
import { importSources } from "../../server/sources/import.ts";
import { listSources } from "../../server/sources/source-list.ts";
import { catchUp } from "../../server/sources/sync/catch-up.ts";
import { matchOrder, readOrder } from "../../tools/orders/queries.ts";
import { joinBlocks } from "../../tools/policy/records.ts";
import { pricesOf } from "./imports.ts";
import { tempFolder, writeFiles } from "./shop.ts";

const NOW = Date.parse("2026-12-30T12:00:00Z");

export const onDay = (day) => new Date(Date.UTC(2026, 11, day, 9)).toISOString();
export const csv = (...lines) => `${lines.join("\n")}\n`;

/** Writes a file that was saved on this day of December, and gives its path. */
export function saveFile(folder, name, day, content) {
  const [path] = writeFiles(folder, { [name]: content });
  utimesSync(path, new Date(onDay(day)), new Date(onDay(day)));
  return path;
}

export async function openRecords(folder = tempFolder()) {
  let now = NOW;
  const resources = await openResources({ path: folder, config: readConfig(folder), environment: {} }, () => now);
  onTestFinished(() => resources.close());
  const { store, state, hash } = resources;
  const exports = join(folder, "exports");
  const recordsIn = (table) =>
    store.all(`SELECT record FROM ${table} ORDER BY id`).map((row) => JSON.parse(row.record));
  const source = (name) => listSources(resources).find((one) => one.name === name || one.id === name);
  function importPaths(paths, flags) {
    now += 60_000;
    return importSources(paths, { folder, hash, now, ...flags });
  }
  async function decide(decision) {
    await state.durableTransaction(decision);
    await catchUp(state, resources);
  }
  return {
    ...resources,
    exports,
    importPaths,
    decide,
    source,
    add: (name, day, content, flags) => importPaths([saveFile(exports, name, day, content)], flags),
    remove: (name) => decide(removeSource(resources, source(name))),
    products: () => recordsIn("products"),
    titles: () =>
      recordsIn("products")
        .map(({ title }) => title)
        .sort(),
    prices: () => pricesOf(recordsIn("products")),
    quotable: () => recordsIn("passages").map(({ blocks }) => joinBlocks(blocks)),
    /** The order that this number and email prove, if any. */
    open(number, email) {
      const id = matchOrder(store, number, emailHashes(email, hash));
      return id && readOrder(store, id);
    },
  };
}
