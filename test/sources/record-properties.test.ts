// What shoppers see follows from which sources there are, and not from how they came to be there.

import fc from "fast-check";
import { expect, test } from "vitest";
import { csv, openRecords, saveFile } from "../support/records.ts";
import { tempFolder } from "../support/shop.ts";

const RUNS = { seed: 16, numRuns: 12 };
const pick = (...values) => fc.constantFrom(...values);
const rowsOf = (...cells) => fc.uniqueArray(fc.tuple(...cells), { minLength: 1, maxLength: 3, selector: ([id]) => id });
const tableOf = (header, ...cells) => rowsOf(...cells).map((rows) => csv(header, ...rows.map((row) => row.join(","))));
const fileOf = (names, content) => fc.record({ name: pick(...names), day: fc.integer({ min: 1, max: 4 }), content });

// Few names, ids and days, so that files collide and tie in every way.
const [NUMBERS, STATUS] = [pick("1", "2"), pick("active", "active", "draft")];
const anyFile = fc.oneof(
  fileOf(
    ["list.csv", "list (1).csv", "list (2).csv", "sale.csv"],
    tableOf(
      "ID,Name,Price,Brand,Status",
      pick("1", "2", "J"),
      pick("Jug", "Tall Jug", "Oar"),
      pick("4", "5", "x5"),
      pick("", "Kiln"),
      STATUS,
    ),
  ),
  fileOf(
    ["words.csv"],
    tableOf("SKU,Name,Price,Description", pick("1", "J"), pick("Jug", "Oar"), pick(""), pick("Blue.", "Red.")),
  ),
  fileOf(
    ["web.csv", "web (1).csv", "fair.csv"],
    tableOf(
      "Order Number,Email,Status,Item,Total",
      NUMBERS,
      pick("a@example.com", "b@example.com"),
      pick("Processing", "Shipped", "Refunded"),
      pick("Jug", "Oar"),
      pick("5", "9"),
    ),
  ),
  fileOf(["tracking.csv", "parcels.csv"], tableOf("Order Number,Tracking Number", NUMBERS, pick("T1", "T2"))),
  fileOf(
    ["returns.md", "returns (1).md", "help.md"],
    fc
      .tuple(pick("", "---\nurl: /returns\n---\n"), pick(10, 30))
      .map(([head, days]) => `${head}# Returns\n\nWithin ${days} days.`),
  ),
);
const anyFiles = fc.uniqueArray(anyFile, { minLength: 4, maxLength: 7, selector: ({ name }) => name });

/** An order's id is left out: it goes to whichever order had the number first, and no shopper sees it. */
function readShown({ store }) {
  const orders = store.lists(
    `SELECT source, as_of, record, (SELECT count(*) FROM order_contacts WHERE order_id = id),
       (SELECT group_concat(key) FROM order_numbers WHERE order_id = id) FROM orders ORDER BY 1, 3`,
  );
  return {
    orders,
    products: store.lists("SELECT id, source, record FROM products ORDER BY id"),
    passages: store.lists("SELECT source, record FROM passages ORDER BY rowid"),
    unmatched: store.lists("SELECT * FROM unmatched_orders"),
    vocabulary: store.lists("SELECT * FROM vocabulary"),
  };
}

const readProofs = (records) =>
  ["1", "2"].flatMap((number) => ["a", "b"].map((name) => ({ ...records.open(number, `${name}@example.com`), id: 0 })));

function saveAll(files) {
  const folder = tempFolder();
  return files.map(({ name, day, content }) => saveFile(folder, name, day, content));
}

async function importEach(records, paths) {
  for (const path of paths) {
    await records.importPaths([path]).catch((error) => expect(error.code).toBe("no_good_rows"));
  }
  return { ...readShown(records), proofs: readProofs(records) };
}

test("any order of the same imports gives the same store", async () => {
  const shuffled = anyFiles.chain((files) => {
    const places = files.map((_, index) => index);
    return fc.tuple(fc.constant(files), fc.shuffledSubarray(places, { minLength: files.length }));
  });
  const holds = fc.asyncProperty(shuffled, async ([files, order]) => {
    const paths = saveAll(files);
    const reordered = order.map((index) => paths[index]);

    expect(await importEach(await openRecords(), reordered)).toEqual(await importEach(await openRecords(), paths));
  });
  await fc.assert(holds, RUNS);
});

test("a source that is added at any point, and then removed, changes nothing", async () => {
  const holds = fc.asyncProperty(anyFiles, fc.nat(), async (files, place) => {
    const paths = saveAll(files);
    const extra = paths[place % paths.length];
    const records = await openRecords();
    await importEach(records, paths);

    if (records.source(extra)) await records.remove(extra);

    const others = paths.filter((path) => path !== extra);
    expect(await importEach(records, [])).toEqual(await importEach(await openRecords(), others));
  });
  await fc.assert(holds, RUNS);
});
