import { expect, test } from "vitest";
import { cardsOf, openShop } from "../support/shop.ts";

const OLD_HEADER =
  "Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,Image Src,Cost per item,Status";
const NEW_HEADER =
  "URL handle,Title,Description,Published on online store,Option1 name,Option1 value,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Compare-at price,Product image URL,Cost per item,Status";
const ROWS = [
  'linen-shirt,Café Shirt,"<p>Soft &amp; light.</p><p hidden>Old copy</p><script>x()</script>",true,Size,S,shopify,3,deny,1240.50,1300.00,https://cdn.example.com/a.jpg,77.77,active',
  "linen-shirt,,,,,M,shopify,0,deny,1250.00,,,77.77,",
  "linen-shirt,,,,,L,shopify,-2,continue,1250.00,,,77.77,",
  "linen-shirt,,,,,,,,,,,https://cdn.example.com/b.jpg,,",
  "gift-wrap,Gift Wrap,,true,Title,Default Title,,0,deny,0.00,,,,active",
  "next-season,Secret Shirt,,true,Title,Default Title,,,deny,10.00,,,,draft",
  "staff-only,Staff Shirt,,false,Title,Default Title,,,deny,10.00,,,,active",
];
const CLEAN = [OLD_HEADER, ...ROWS].join("\n");
const withSemicolons = CLEAN.replace("&amp;", "&#38").replaceAll(",", ";");

const SAVED_AS = {
  "the older headers": CLEAN,
  "the newer headers": [NEW_HEADER, ...ROWS].join("\n"),
  "Windows line ends and a byte-order mark": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}\r\n`,
  "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
  "UTF-16 with tabs": Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
  "semicolons and decimal commas": `sep=;\n${withSemicolons.replace(/(\d)\.(\d\d)/g, "$1,$2")}`,
  "currency signs and thousands": CLEAN.replace(/,1(\d{3}\.\d\d)/g, ',"$$1,$1"'),
  "a title, blank rows and a shouted header": `Products, spring\n\n${OLD_HEADER.toUpperCase()}\n,,,\n${ROWS.join("\n\n")}`,
  "sorted rows": [OLD_HEADER, ROWS[3], ROWS[4], ROWS[0], ROWS[5], ROWS[1], ROWS[6], ROWS[2]].join("\n"),
  "two exports pasted together": [OLD_HEADER, ...ROWS.slice(0, 4), OLD_HEADER, ...ROWS.slice(4)].join("\n"),
};

test.each(Object.keys(SAVED_AS))("a product export reads the same with %s", async (way) => {
  const shop = await openShop({ files: {} });

  const summaries = await shop.importFiles({ "products.csv": SAVED_AS[way] });

  expect(summaries).toMatchObject([{ kind: "catalog", products: 2, variants: 4, skipped: 2, warnings: [] }]);
  const stock = [
    ["S", "in_stock"],
    ["M", "sold_out"],
    ["L", "backorder"],
  ].map(([value, state]) => ({ value, stock: state }));
  expect(cardsOf(await shop.ask({ click: { type: "product", id: "linen-shirt" } }))).toMatchObject([
    {
      title: "Café Shirt",
      url: "https://shop.example.com/products/linen-shirt",
      image: "https://cdn.example.com/a.jpg",
      price: { amount: "1240.50", currency: "USD" },
      formerPrice: { amount: "1300.00" },
      details: ["Soft & light."],
      options: [{ name: "Size", values: stock }],
    },
  ]);
  expect(await shop.search("gift wrap")).toMatchObject([{ price: null, available: true }]);
});

test("cost prices and unpublished products never enter the database", async () => {
  const shop = await openShop({ files: { "products.csv": CLEAN } });
  const stored = JSON.stringify(
    ["products", "product_terms", "product_facts"].map((table) => shop.store.all(`SELECT * FROM ${table}`)),
  );
  expect(stored).toContain("Café Shirt");
  expect(stored).not.toMatch(/7777|77\.77|secret|staff/i);
});

test("the export has no currency, so the store's applies", async () => {
  const files = { "products.csv": "Handle,Title,Variant Price\ncup,Cup,1500.00" };
  const shop = await openShop({ files, config: { store: { currency: "JPY" } } });
  expect(await shop.search("cup")).toMatchObject([
    { price: { amount: "1500", currency: "JPY" }, url: null, available: null },
  ]);
});

test.each([
  ["mug,Mug,abc,active", 'the price "abc" is not an amount such as 12.50'],
  ["mug,Mug,-5.00,active", 'the price "-5.00" is not an amount'],
  ["mug,,12.00,active", "the product mug has no name"],
  [",Mug,12.00,active", "its Handle is empty"],
  ["mug,Mug, large,12.00,active", "it has 5 cells where the header has 4"],
  ['jug,"Jug,5.00,active\nmug,Mug 5",12.00,active', "a stray quotation mark has run it together with the next row"],
  ["mug,Mug,1", "it has 3 cells where the header has 4"],
])("the bad row %j is skipped with its place and cause, and the earlier record stays", async (row, cause) => {
  const csv = (...rows) => ({ "products.csv": ["Handle,Title,Variant Price,Status", ...rows].join("\n") });
  const shop = await openShop({ files: csv("mug,Mug,10.00,active", "pen,Pen,1.00,active") });

  const [summary] = await shop.importFiles(csv("pen,Pen,2.00,active", "", row, "cap,Cap,3.00,active"));

  expect(summary.warnings).toEqual([expect.stringContaining(`products.csv, row 4 was skipped: ${cause}`)]);
  expect(await shop.search("mug")).toMatchObject([{ price: { amount: "10.00" } }]);
  expect(await shop.search("pen")).toMatchObject([{ price: { amount: "2.00" } }]);
});

test("one bad variant leaves a stored product whole, and a new one with its good variants", async () => {
  const header = "Handle,Title,Option1 Value,Variant Price";
  const shop = await openShop({ files: { "p.csv": `${header}\ntee,Tee,S,5.00\ntee,,M,6.00` } });

  await shop.importFiles({ "p.csv": `${header}\ntee,Tee,S,oops\ntee,,M,7.00\ncap,Cap,S,oops\ncap,,M,8.00` });

  expect(await shop.search("tee")).toMatchObject([{ price: { amount: "5.00" } }]);
  expect(await shop.search("cap")).toMatchObject([{ price: { amount: "8.00" } }]);
});

test("an amount that could be read two ways is settled by the file's others, or not guessed", async () => {
  const shop = await openShop({ files: {} });
  const priceBeside = async (other) => {
    const [{ warnings }] = await shop.importFiles({ "p.csv": `Handle;Title;Price\nrug;Rug;1,250\npen;Pen;${other}` });
    return warnings[0] ?? (await shop.search("rug"))[0].price.amount;
  };
  expect(await priceBeside("2.50")).toBe("1250.00");
  expect(await priceBeside("2,50")).toBe("1.25");
  expect(await priceBeside("2")).toContain("could have a decimal comma or a thousands comma");
});

test("a file that has lost a character says where", async () => {
  const shop = await openShop({ files: {} });
  const [{ warnings }] = await shop.importFiles({ "products.csv": Buffer.from(CLEAN, "latin1").toString() });
  expect(warnings).toEqual([expect.stringMatching(/line 2 .* Save the file as UTF-8/)]);
});
