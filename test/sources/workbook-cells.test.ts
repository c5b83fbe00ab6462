import { expect, test } from "vitest";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { openShop, partOf } from "../support/shop.ts";
import { xlsx } from "./office-files.ts";

const HEADER = ["Name", "Price"];

test.each([
  [7.3451, "[$£-809]#,##0.00", 7.35, "GBP"],
  [1249.499, "#,##0.00\\ [$€-407]", 1249.5, "EUR"],
  [1250.4, '#,##0 "zł"', 1250, "PLN"],
  [1250, "#,##0", 1250, null],
  [1.25, "0.000", 1.25, null],
  [4.005, "[$CHF]\\ 0.00", 4.01, "CHF"],
  [9.999, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', 10, null],
  [0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', null, null],
  [2.5, "# ?/?", 2.5, null],
  [2.5, "0;0;0;0;0;0", 2.5, null],
])("%d in the format %s is the price that Excel shows", async (value, format, price, currency) => {
  const { products } = await imported("a.xlsx", xlsx([HEADER, ["Tray", [value, format]]]));

  expect([pricesOf(products), products[0].currency]).toEqual([{ tray: [price] }, currency]);
});

test("an order's number and phone are as their formats show them, and a long number keeps its digits", async () => {
  const rows = [
    ["Order No", "Phone", "Tracking", "Order date"],
    [
      [77, '"W-"000000'],
      [2025550177, "\\(000\\) 000\\-0000"],
      [794612345678, "0.00E+00"],
      [46357.75, "d/m/yy h:mm"],
    ],
  ];
  const shop = await openShop({ files: { "orders.xlsx": xlsx(rows) } });

  const { order } = partOf(await shop.ask({ order: { number: "W-000077", phone: "+1 202 555 0177" } }), "order");

  expect(order).toMatchObject({ number: "W-000077", placedAt: "2026-12-01", shipments: [{ number: "794612345678" }] });
});

test("a workbook that counts from 1904 gives the same day", async () => {
  const rows = [
    ["Order No", "Email", "Date"],
    [1, "a@example.com", [46357 - 1462, "yyyy-mm-dd"]],
  ];

  const { orders } = await imported("a.xlsx", xlsx(rows, { properties: 'date1904="1"' }));

  expect(orders[0].placedAt).toBe("2026-12-01");
});

test("text is read without its phonetic guide, and a formula as its result", async () => {
  const name = '<c t="inlineStr"><is><r><t>湯</t></r><r><t>のみ</t></r><rPh><t>ユ</t></rPh></is></c>';

  const { products } = await imported("a.xlsx", xlsx([HEADER, [{ xml: name }, { xml: "<c><f>2*3</f><v>6</v></c>" }]]));

  expect(products).toMatchObject([{ title: "湯のみ", variants: [{ priceE4: 60_000 }] }]);
});

test("a row that has been hidden takes its product off show, and the report names it", async () => {
  const store = emptyStore();
  const rows = [HEADER, ["Tray", 4], ["Bowl", 5], ["Jug", 6]];
  await store.importFiles({ "a.xlsx": xlsx(rows) });

  const [{ warnings }] = await store.importFiles({ "a.xlsx": xlsx(rows, { hidden: [3] }) });

  expect(pricesOf(store.products())).toEqual({ tray: [4], jug: [6] });
  expect(warnings).toEqual([expect.stringContaining("1 hidden row left out (3)")]);
  await expect(imported("a.xlsx", xlsx(rows, { hidden: [2, 3, 4] }))).rejects.toThrow("3 hidden rows");
});

test("the sizes under a hidden product do not join the one above it", async () => {
  const rows = [
    ["Name", "Size", "Price"],
    ["Tray", "S", 4],
    ["Bowl", "S", 5],
    ["", "L", 6],
  ];

  const { products } = await imported("a.xlsx", xlsx(rows, { hidden: [3] }));

  expect(pricesOf(products)).toEqual({ tray: [4] });
});

test("a hidden column can take a product off show, and gives no price or words until it is named", async () => {
  const rows = [
    ["Name", "Price", "Sale price", "Description", "Material", "100+", "Status"],
    ["Tray", 9, 4, "Seconds from Acme", "Tin", 2, "active"],
    ["Bowl", 8, 3, "", "", 1, "draft"],
  ];
  const hiding = (min) => xlsx(rows, { columns: `<col min="${min}" max="16384" hidden="1"/>` });

  const { products, note } = await imported("a.xlsx", hiding(3));

  expect(products).toMatchObject([{ title: "Tray", lines: [], variants: [{ priceE4: 90_000, breaks: [] }] }]);
  expect(note).toContain("Not read: Sale price (hidden), Description (hidden)");
  await expect(imported("a.xlsx", hiding(2))).rejects.toThrow("Price (hidden)");
  expect(pricesOf((await imported("a.xlsx", hiding(2), { columns: { price: "Price" } })).products)).toEqual({
    tray: [9],
  });
});

test("a hidden column of a sheet that was saved as a page gives no price either", async () => {
  const row = (name, price, sale) => `<tr><td>${name}<td>${price}<td style="display:none">${sale}`;

  const { products } = await imported(
    "a.xls",
    `<table>${row("Name", "Price", "Sale price")}${row("Tray", 9, 4)}</table>`,
  );

  expect(pricesOf(products)).toEqual({ tray: [9] });
});
