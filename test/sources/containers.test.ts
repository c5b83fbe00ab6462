import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { importUploads } from "../../server/sources/import.ts";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { tempFolder, writeFiles } from "../support/shop.ts";
import { zip } from "./office-files.ts";

const MUGS = "Name,Price\nMug,4.00\n";

function workbook(sheets) {
  const cell = (value) => (value instanceof Date ? { value, format: "dd/mm/yyyy" } : value);
  const all = Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cell)) }));
  return writeExcelFile(all).toBuffer();
}

function edited(bytes, path, edit) {
  const parts = unzipSync(bytes);
  return zip({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) });
}

/** Says in the zip's directory that its first file unpacks to this size. */
function claiming(bytes, size) {
  bytes.writeUInt32LE(size, bytes.indexOf("PK\u0001\u0002") + 24);
  return bytes;
}

test("each sheet of a workbook is read for what it is, but not a hidden one or one of costs", async () => {
  const priced = (name, price) => [
    ["Name", "Price"],
    [name, price],
  ];
  const bytes = await workbook({
    About: [["Ask Sam before you edit this"]],
    Pens: [
      ["Spring list"],
      [],
      ["SKU", "Name", "Price", "Active"],
      [1001, "Pen", 1.255, true],
      [1002, "Old", 2, false],
    ],
    Mugs: priced("Mug", 0.1 + 0.2),
    "Wholesale prices": priced("Mug", 0.01),
    Next: priced("Secret", 9),
    Orders: [
      ["Order number", "Email", "Date"],
      [7, "a@example.com", new Date("2026-02-01")],
    ],
  });
  const withHidden = edited(bytes, "xl/workbook.xml", (xml) =>
    xml.replace('name="Next"', 'name="Next" state="hidden"'),
  );

  const { products, orders, note } = await imported("book.xlsx", withHidden);

  expect(pricesOf(products)).toEqual({ 1001: [1.255], mug: [0.3] });
  expect(orders).toMatchObject([{ number: "7", placedAt: "2026-02-01" }]);
  expect(note).toMatch(/Sheets left out: "About".*"Wholesale prices".*"Next"/);
});

test("sheets that use the same ids keep their own products, and one with only a header is passed over", async () => {
  const header = ["ID", "Name", "Price"];
  const bytes = await workbook({ Mugs: [header, [1, "Mug", 4]], Pens: [header, [1, "Pen", 2]], Caps: [header] });
  expect(pricesOf((await imported("book.xlsx", bytes)).products)).toEqual({ 1: [4], "1~pen": [2] });
});

test("a small workbook that spans a vast grid is refused", async () => {
  const far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>';
  const bytes = edited(await workbook({ A: [["Name", "Price"]] }), "xl/worksheets/sheet1.xml", (xml) =>
    xml.replace("</sheetData>", far),
  );
  await expect(imported("book.xlsx", bytes)).rejects.toThrow("spans more than the limit of 5,000,000 cells");
});

test("a zip is read like a folder: what is no export is named and left out, and a file that has left it is dropped", async () => {
  const store = emptyStore();
  const others = {
    "__MACOSX/._a.csv": "\0\0",
    "logo.png": "\0\0",
    "terms.pdf": "%PDF",
    "people.csv": "Name,Email\nOne,a@example.com",
  };
  const pens = await workbook({
    A: [
      ["Name", "Price"],
      ["Pen", 1],
    ],
  });

  const [{ warnings }] = await store.importFiles({ "all.zip": zip({ "a.csv": MUGS, "more/b.xlsx": pens, ...others }) });
  expect(pricesOf(store.products())).toEqual({ mug: [4], pen: [1] });
  expect(warnings).toEqual([
    expect.stringMatching(/left out.*all\.zip\/people\.csv/),
    expect.stringMatching(/left out.*terms\.pdf/),
  ]);

  await store.importFiles({ "all.zip": zip({ "a.csv": MUGS, ...others }) });
  expect(pricesOf(store.products())).toEqual({ mug: [4] });
});

test("a folder's file that was an export and no longer reads stops the import", async () => {
  const store = emptyStore();
  const folder = tempFolder({ "a.csv": MUGS, "b.csv": "Name,Price\nPen,1" });
  await store.importPaths([folder]);
  writeFiles(folder, { "b.csv": "Error,Code\nTimeout,504" });

  await expect(store.importPaths([folder])).rejects.toThrow("its columns are Error, Code");

  expect(store.products()).toHaveLength(2);
});

test("an upload is read from memory, and its question comes as data", async () => {
  const { options, products } = emptyStore();
  const uploads = [{ name: "p.zip", bytes: zip({ "p.csv": "Name,Price USD,Price EUR\nMug,4,5" }) }];

  const error = await importUploads(uploads, options).catch((thrown) => thrown);
  await importUploads(uploads, { ...options, columns: { price: "Price EUR" } });

  expect(error.cause.question).toMatchObject({
    file: "p.zip/p.csv",
    field: "price",
    candidates: ["Price USD", "Price EUR"],
  });
  expect(pricesOf(products())).toEqual({ mug: [5] });
});

const FEED = "<rss><item><id>1</id><title>Mug</title><price>4 USD</price></item>";

test.each(
  [
    ["a.zip", claiming(zip({ "a.csv": MUGS }), 2 ** 31), "unpacks to over the limit of 1024 MB"],
    ["a.zip", claiming(zip({ "a.csv": MUGS.repeat(1000) }), 10), "cannot be unpacked"],
    ["a.zip", zip({ "a.csv": MUGS }).subarray(0, 40), "cannot be unpacked"],
    ["a.zip", zip({ "b.zip": zip({ "a.csv": MUGS }) }), "is a zip in a zip"],
    ["a.xlsx", claiming(zip({ "xl/workbook.xml": "<workbook/>" }), 2 ** 28), "unpacks to over the limit of 100 MB"],
    ["a.xlsx", zip({ "xl/workbook.xml": "<workbook/>" }), /could not be read as a workbook|has no sheet/],
    ["a.ods", zip({ mimetype: "spreadsheet", "content.xml": "<a/>" }), "Save it as one of those"],
    ["a.xml", `<!DOCTYPE rss [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>${FEED}</rss>`, "declares XML entities"],
    ["a.xml", FEED + "<a>".repeat(200), "nests more than 100 elements"],
    ["a.xml", `${FEED}\n<item><id>2`, "line 2, is not valid XML, or was cut short"],
    ["a.xml", "<rss><item><title>A blog post</title></item></rss>", "not a kind of file that can be imported"],
    ["a.json", `{"products":${"[".repeat(200)}`, "nests more than 100 deep"],
    ["a.json", '{"products":[{"handle":"a","title":"A","variants":[]},{"han', "is not valid JSON, or was cut short"],
    ["a.csv", "Name;Preis;Ver\ufffdffentlicht\nEntwurf;4;nein", "has lost characters"],
  ].map(([name, content, cause]) => ({ name, content, cause })),
)("$name is refused: $cause", async ({ name, content, cause }) => {
  await expect(imported(name, content)).rejects.toThrow(cause);
});

test("a link in a folder that leads nowhere is named, and the folder is not said to be missing", async () => {
  const folder = tempFolder({ "mugs.csv": MUGS });
  symlinkSync("gone.csv", join(folder, "pens.csv"));

  await expect(emptyStore().importPaths([folder])).rejects.toThrow(/pens\.csv does not exist\./);
});
