import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { joinBlocks } from "../../tools/policy/records.ts";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { openShop, partOf, tempFolder } from "../support/shop.ts";
import { docx, paragraph, pdf, run } from "./office-files.ts";

async function passagesIn(name, bytes) {
  const shop = await openShop({ files: { [name]: bytes } });
  const records = shop.store.all("SELECT record FROM passages ORDER BY rowid").map(({ record }) => JSON.parse(record));
  return {
    shop,
    records,
    texts: Object.fromEntries(records.map(({ heading, blocks }) => [heading, joinBlocks(blocks)])),
  };
}

const margins = (page) => [
  ["Quill and Kiln, terms for shoppers", 810, 8],
  [`Page ${page} of 2`, 30, 8],
];
const POLICY_PDF = pdf([
  [
    ...margins(1),
    ["Store policies", 760, 20],
    ["Returns", 720, 14],
    ["Unused goods may be sent back within 21 days of delivery, in the box that they", 700],
    ["came in. Postage is £3.", 688],
    ["Gift wrapping", 664],
    ["We wrap any parcel in brown paper, and add a card with your own words if you", 652],
  ],
  [
    ...margins(2),
    ["ask for one.", 760],
    ["Delivery", 730, 14],
    ...[
      ["Zone", 710],
      ["Days", 710, 10, 200],
      ["Islands", 696],
      ["6", 696, 10, 200],
    ],
  ],
]);

test("a PDF is cut at its headings, with its lines joined and without its headers and footers", async () => {
  const { shop, records, texts } = await passagesIn("terms.pdf", POLICY_PDF);

  expect(records[0].page).toBe("Store policies");
  expect(texts).toEqual({
    Returns: "Unused goods may be sent back within 21 days of delivery, in the box that they came in. Postage is £3.",
    "Gift wrapping": "We wrap any parcel in brown paper, and add a card with your own words if you ask for one.",
    Delivery: "Zone\tDays\nIslands\t6",
  });
  expect(partOf(await shop.ask("what is your returns policy?"), "quote").text).toBe(texts.Returns);
});

test("a Word document is read without its hidden and deleted text, and a rule keeps its footnote", async () => {
  const deleted = "<w:del><w:r><w:delText>Or 90.</w:delText></w:r></w:del>";
  const body = [
    paragraph(run("Returns"), "Heading2"),
    paragraph(`${run("You have 21 days.")}<w:r><w:footnoteReference w:id="1"/></w:r>${deleted}`),
    paragraph(run("Staff may allow 60.", "<w:vanish/>")),
    paragraph(run("Delivery", "<w:b/>")),
    paragraph(run("Parcels leave daily.", '<w:vanish w:val="0"/>')),
  ];

  const { records, texts } = await passagesIn("terms.docx", docx(body.join(""), paragraph(run("Not for clay."))));

  expect(texts.Returns).toBe("You have 21 days.[1]");
  expect(texts.Delivery).toMatch(/^Parcels leave daily/);
  expect(records[0].limits).toMatchObject([{ kind: "footnote", blocks: [{ text: "Not for clay." }] }]);
});

test("a price list in a Word document is read as products, without its costs", async () => {
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;
  const list = docx(`<w:tbl>${row("Item", "Price", "Cost")}${row("Tray", "18", "4")}</w:tbl>`);

  const { products, passages } = await imported("list.docx", list);

  expect([pricesOf(products), passages]).toEqual([{ tray: [18] }, 0]);
});

const BUYERS = [1, 2, 3, 4].map((number) => `Buyer ${number}, buyer${number}@example.org`);
const REFUSED = [
  ["people.pdf", "lists 4 email addresses", pdf([BUYERS.map((line, index) => [line, 700 - index * 12])])],
  ["people.docx", "lists 4 email addresses", docx(BUYERS.map((line) => paragraph(run(line))).join(""))],
  [
    "slip.pdf",
    "invoice or packing slip",
    pdf([
      [
        ["Order #5521", 700],
        ["Ship to", 680],
        ["A buyer, Leeds", 668],
      ],
    ]),
  ],
  ["scan.pdf", "may be a scan", pdf([[]])],
  ["cut.pdf", "may be damaged or cut short", POLICY_PDF.subarray(0, 200)],
  ["cut.docx", "may be damaged or cut short", docx("<w:p><w:r")],
  ["long.pdf", "limit of 200 pages", pdf(Array.from({ length: 201 }, () => []))],
  ["large.pdf", "limit of 20 MB", Buffer.concat([POLICY_PDF, Buffer.alloc(20 * 2 ** 20, " ")])],
  ["large.docx", "unpacks to over the limit of 10 MB", docx(" ".repeat(10 * 2 ** 20))],
].map(([name, cause, bytes]) => ({ name, cause, bytes }));

test.each(REFUSED)("$name is refused: $cause", async ({ name, cause, bytes }) => {
  await expect(imported(name, bytes)).rejects.toThrow(cause);
});

test("a document that is refused does not stop the import of its folder", async () => {
  const files = Object.fromEntries(REFUSED.map(({ name, bytes }) => [name, bytes]));

  const summaries = await emptyStore().importPaths([tempFolder({ ...files, "terms.pdf": POLICY_PDF })]);

  expect(summaries).toMatchObject([{ passages: 3, warnings: { length: REFUSED.length } }]);
});

test("a PDF is read without words that are white on white, in no ink or blacked out", async () => {
  const page = [
    ...["q 0 0 0.4 rg 40 750 500 30 re f 1 g", ["Returns", 760, 20], "Q"],
    ...[["Send it back within 21 days.", 720], "q 1 g", ["Staff may allow 90.", 720, 10, 180], "Q"],
    ...["q 3 Tr", ["Never charge friends.", 708], "Q"],
    ...[["The code SECRET50 is gone.", 696], "q 0 g 92 692 55 14 re f Q"],
    ...[["A frame hides nothing.", 684], "q 40 680 300 14 re S 0 0 9 9 re W n 1 g 0 0 595 842 re f Q"],
  ];

  const { texts } = await passagesIn("terms.pdf", pdf([page]));

  expect(texts.Returns.replace(/\s/g, " ")).toBe(
    "Send it back within 21 days. The code is gone. A frame hides nothing.",
  );
});

test("a Word document is read even when its bytes could pass for UTF-16", async () => {
  const text = "You can return a mug within 30 days.";
  const uncompressed = zipSync(unzipSync(docx(paragraph(run(text)))), { level: 0, mtime: "2026-12-01" });

  const { texts } = await passagesIn("returns.docx", Buffer.from(uncompressed));

  expect(texts).toEqual({ returns: text });
});
