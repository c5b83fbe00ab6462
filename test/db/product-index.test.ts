import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openSqlite } from "../../server/db/sqlite.ts";
import { STORE_MIGRATIONS, storeFile } from "../../server/db/store.ts";
import { catalogAfter, catalogWith } from "../support/catalog.ts";
import { feed } from "../support/fixtures.ts";

const words = fc.array(fc.constantFrom("mug", "pen", "navy", "steel", "lid"), { minLength: 1, maxLength: 3 });
const text = words.map((some) => some.join(" "));
const product = fc.record({ id: fc.constantFrom(..."abcde"), title: text, tags: words, description: text });
const catalogs = fc.sample(fc.uniqueArray(product, { selector: ({ id }) => id, minLength: 1 }), {
  seed: 1,
  numRuns: 8,
});

const indexOf = (store) => ({
  vocabulary: store.all("SELECT * FROM vocabulary ORDER BY term"),
  texts: store.all("SELECT id, title, labels, body FROM product_texts JOIN product_facts USING (rowid) ORDER BY id"),
});

test("after any run of imports, the index is what one import of the last would make", async () => {
  const { importer, store } = await catalogWith(["Kayak"]);
  for (const products of catalogs) {
    await importer.importFiles({ "feed.json": feed({ products }) });
    expect(indexOf(store)).toEqual(indexOf((await catalogWith(products)).store));
  }
  const database = new Database(storeFile(importer.options.folder));
  for (const index of ["product_names", "product_terms"]) {
    expect(() => database.exec(`INSERT INTO ${index} (${index}, rank) VALUES ('integrity-check', 1)`)).not.toThrow();
  }
  database.close();
});

test("a folder from the first release is indexed again from its records when it is opened", async () => {
  const { importer } = await catalogWith([
    { id: "bolt", title: 'Smørre Bolt ½"', url: "/shop/bolts/half", price: "2" },
  ]);
  const [record] = importer.products();
  const { search, catalog } = await catalogAfter(async ({ options }) => {
    const old = await openSqlite(storeFile(options.folder), { "001_records": STORE_MIGRATIONS["001_records"] });
    old.prepare("INSERT INTO products VALUES (1, 'bolt', 'feed', 'run', 'bolts/half', ?)").run(JSON.stringify(record));
    old.close();
  });
  expect(search("smorre 1/2 in. under $3")).toEqual(["bolt"]);
  expect(catalog.atPage("/shop/bolts/half/")?.id).toBe("bolt");
});
