import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openSqlite } from "../../server/db/sqlite.ts";
import { openStoreForWriting, STORE_MIGRATIONS, storeFile } from "../../server/db/store.ts";
import { toSourceId } from "../../server/sources/crawl/addresses.ts";
import { tempFolder } from "../support/shop.ts";

test("a token that an earlier release stored in a source's id is erased, and the source keeps its records", async () => {
  const [folder, address] = [tempFolder(), "https://shop.example.com/all.zip?token=hunter2"];
  const earlier = Object.fromEntries(Object.entries(STORE_MIGRATIONS).filter(([name]) => name < "007"));
  const old = await openSqlite(storeFile(folder), earlier);
  old.pragma("secure_delete = ON");
  old.prepare("INSERT INTO syncs VALUES (?, NULL, NULL, '[]', '{}')").run(address);
  old.prepare("INSERT INTO sources VALUES (?, 0, '2026-12-01')").run(`${address}/a.csv`);
  old
    .prepare("INSERT INTO products (id, source, run, record) VALUES ('mug', ?, 'r', ?)")
    .run(`${address}/a.csv`, '{"title":"Mug"}');
  old.close();

  const database = await openStoreForWriting(folder);
  const sources = database.prepare("SELECT source FROM listed_products JOIN sources USING (source)").pluck().all();
  database.close();

  expect(sources).toEqual([`${toSourceId(new URL(address))}/a.csv`]);
  expect(readFileSync(storeFile(folder)).includes("hunter2")).toBe(false);
});
