import { expect, test } from "vitest";
import { openSqlite } from "../../server/db/sqlite.ts";
import { STORE_MIGRATIONS, storeFile } from "../../server/db/store.ts";
import { createProduct, createVariant } from "../../server/sources/entries.ts";
import { onDay, openRecords } from "../support/records.ts";
import { tempFolder } from "../support/shop.ts";

const jugAt = (priceE4) =>
  JSON.stringify(createProduct({ id: "jug", title: "Jug", variants: [createVariant({ priceE4 })] }));

test("a product that two sources listed before each kept its own records is still listed by both", async () => {
  const folder = tempFolder();
  const released = Object.entries(STORE_MIGRATIONS).filter(([name]) => name < "007");
  const old = await openSqlite(storeFile(folder), Object.fromEntries(released));
  old.prepare("INSERT INTO sources VALUES ('/a.csv', 0, ?), ('upload:b.csv', 0, ?)").run(onDay(2), onDay(9));
  old.prepare("INSERT INTO earlier_listings VALUES ('jug', '/a.csv', 'run', ?)").run(jugAt(10_000));
  old.prepare("INSERT INTO products VALUES (1, 'jug', 'upload:b.csv', 'run', NULL, ?)").run(jugAt(20_000));
  old.close();

  const records = await openRecords(folder);
  expect(records.prices()).toEqual({ jug: [2] });

  await records.remove("b.csv");
  expect(records.prices()).toEqual({ jug: [1] });
});
