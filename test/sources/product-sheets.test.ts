import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { storeFile } from "../../server/db/store.ts";
import { syncSources } from "../../server/sources/sync/sync.ts";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { serveSite } from "../support/storefronts.ts";

const CSV = { "content-type": "text/csv" };
const sheet = (text, flags) => imported("sheet.csv", text, flags);

test.each([
  "Item #,Product Name,Our Cost,Retail Price (USD),Qty on hand\nM1,Mug,4.00,12.50,3",
  "Art.-Nr.;Bezeichnung;EK-Preis;VK-Preis inkl. MwSt.;Bestand\nM1;Mug;4,00;12,50 €;3",
  "Réf.;Désignation;Prix d'achat HT;Prix de vente TTC;Quantité\nM1;Mug;4,00;12,5;3",
  "Código,Nombre del producto,Precio mayorista,Precio,Existencias\nM1,Mug,4,12.50,3",
  "Артикул\tНаименование\tЦена оптовая\tЦена, руб.\tОстаток\nM1\tMug\t4\t12,50\t3",
  "商品コード,商品名,原価,価格,在庫数\nM1,Mug,4,12.5,3",
  "Code,Description,Trade price,RRP (ex GST),In stock\nM1,Mug,4, $12.50 ,yes",
  "Spring list\nAcme Ltd,,,May\n\nSKU,Name,Net price,Price each,Stock\n,,$,$,-\nM1,Mug,4,12.50 each,3\nTotal,,4,12.50,3",
  'SKU, Name, Wholesale, Price, Stock\nM1, "Mug", 4, "12.50", 3',
])("the selling price is found, and never the cost: %j", async (text) => {
  const { products, warnings } = await sheet(text);
  expect(warnings).toEqual([]);
  expect(products).toMatchObject([
    {
      id: "M1",
      title: "Mug",
      lines: [],
      variants: [{ sku: "M1", priceE4: 125_000, formerPriceE4: null, stock: "in_stock" }],
    },
  ]);
});

test.each([
  ["Name,Price (USD),Price (EUR)", '--column "price=Price (USD)" or --column "price=Price (EUR)"'],
  ["Name,Price,Price", '--column "price=#2" or --column "price=#3"'],
  ["Name,Cost,Your price", "no column that is known to hold selling prices"],
  ["Name,Cost,Wholesale price", "no column that is known to hold selling prices"],
  ["Name,Price (dealer),Jobber price", "no column that is known to hold selling prices"],
  ["Thing,Blurb,Wert", "its columns are Thing, Blurb, Wert."],
  ["Thing,Price,Stock", "--column title=NAME"],
  ["Description,Price,SKU,Image", "--column title=NAME"],
  ["Name,Email,Price", "is not an export that can be read"],
])("%s is not guessed at", async (header, question) => {
  await expect(sheet(`${header}\nMug,4,5`)).rejects.toThrow(question);
});

test("the merchant's choices are kept for the next reading of that file, and a mistyped one is refused", async () => {
  const store = emptyStore();
  const files = (price) => ({ "p.csv": `Thing;Price USD;Price EUR\nRug;1;${price}` });
  const choices = { columns: { title: "thing", price: "Price EUR" }, decimalMark: "," };
  await store.importFiles(files("1.250"), choices);

  await store.importFiles(files("2.500"));

  expect(store.products()).toMatchObject([{ title: "Rug", currency: "EUR", variants: [{ priceE4: 25_000_000 }] }]);
  await expect(store.importFiles(files("3"), { columns: { brand: "Maker" } })).rejects.toThrow(
    'No file has a column "Maker"',
  );
  await expect(store.importFiles(files("3"), { columns: { cost: "Thing" } })).rejects.toThrow('has no field "cost"');
});

test.each([
  ["1.250 KWD", 1.25],
  ["1.250 JPY", 1250],
  ['"$1,250"', 1250],
  ['"R$ 1.234,56"', 1234.56],
  ["CHF 1'234.50", 1234.5],
  ['"129,- kr"', 129],
  ["1.250E+01", 12.5],
  ["P.O.A.", null],
  ["0", null],
])("the price %s is %s", async (cell, price) => {
  expect(pricesOf((await sheet(`Name,Price\nRug,${cell}`)).products)).toEqual({ rug: [price] });
});

test.each([
  ["12.000", "with --decimal point or --decimal comma"],
  ["10-15", "is not an amount"],
  ["#REF!", "is not an amount"],
  ["3 for 10", "is not an amount"],
  ["4.50/kg", "is not an amount"],
])("the price %s is not guessed at", async (cell, cause) => {
  const { products, warnings } = await sheet(`Name,Price\nRug,${cell}\nPen,2`);
  expect([pricesOf(products), warnings]).toEqual([{ pen: [2] }, [expect.stringContaining(cause)]]);
});

test.each([
  "SKU,Name,Price 50,Price 250,Cost 50,Cost 250\nT,Tote,6.10,5.40,1,1",
  "SKU,Name,50-249,250+\nT,Tote,6.10,5.40",
  "SKU,Name,50,250,500\nT,Tote,6.10,5.40,call",
  "SKU;Name;ab 50 Stück;ab 250 Stück\nT;Tote;6,10;5,40",
  "SKU,Name,Qty1,Qty2,Prc1,Prc2,Net1,Net2\nT,Tote,50,250,6.10,5.40,1,1",
  "SKU,Name,Min qty,Price\nT,Tote,250,5.40\nT,Tote,50,6.10",
  ",,List,,Net cost,\nSKU,Name,50,250,50,250\nT,Tote,6.10,5.40,1,1",
])("quantity breaks are read from %j", async (text) => {
  const breaks = [
    { quantity: 50, priceE4: 61_000 },
    { quantity: 250, priceE4: 54_000 },
  ];
  expect((await sheet(text)).products).toMatchObject([{ minimumQuantity: 50, variants: [{ priceE4: null, breaks }] }]);
});

test.each(["38,40,42", "Price 1,Price 2,Price 3", "Price 2025,Qty 2024,Qty 2025"])(
  "%s are not quantity breaks",
  async (headers) => {
    const { products } = await sheet(`Name,Price,${headers}\nBoot,90,3,2,1`);
    expect(products[0].variants).toMatchObject([{ priceE4: 900_000, breaks: [] }]);
  },
);

test("drafts are left out, and so is a row whose status could mean draft", async () => {
  const rows = ["Mug,1,Active,yes,", "Pen,1,Draft,yes,", "Cap,1,,no,", "Hat,1,,,x", "Jug,1,Soon,,", "Tin,1,Sold out,,"];
  const { products, skipped, warnings } = await sheet(["Name,Price,Status,Visible,Discontinued", ...rows].join("\n"));
  expect(products).toMatchObject([{ id: "mug" }, { id: "tin", variants: [{ stock: "sold_out" }] }]);
  expect([skipped, warnings]).toEqual([4, [expect.stringContaining('the Status "Soon" is neither active nor draft')]]);
});

test.each([
  ["Published on website", "yes", "no"],
  ["Product Visible?", "Y", "N"],
  ["product_online", "1", "2"],
  ["post_status", "publish", "draft"],
  ["Hide from store", "", "x"],
])("a column headed %s keeps a product out", async (header, shown, hidden) => {
  const { products } = await sheet(
    `SKU,Type,Name,Price,${header}\nM,simple,Mug,4,${shown}\nS,simple,Secret,4,${hidden}`,
  );
  expect(pricesOf(products)).toEqual({ M: [4] });
});

test("a tax or a unit column is not taken for the product's own, and a column can be refused", async () => {
  const text = "Tax code,Unit name,Tax status,Product,Price (tax incl.),Status\nT1,box,none,Mug,4,inactive";
  expect(pricesOf((await sheet(text, { columns: { status: "none" } })).products)).toEqual({ mug: [4] });
});

test("a draft's other rows are drafts too, though they repeat its name and not its status", async () => {
  const { products } = await sheet("Parent SKU,Name,Size,Price,Status\nT,Tee,S,5,draft\nT,Tee,M,5,\nC,Cap,,3,");
  expect(pricesOf(products)).toEqual({ C: [3] });
});

test("only facts for shoppers become description lines, and the summary names what was not read", async () => {
  const { products, note } = await sheet(
    'Name,Price,Material,"Width\n(cm)",Sizes,Notes,Material cost,Supplier,Setup charge,Lead time (days)\nTee,9,Cotton,50,"S, M",Slow seller,3,Acme,$45 per color,7',
  );
  expect(products).toMatchObject([
    {
      lines: ["Material: Cotton", "Width (cm): 50", "Size: S, M"],
      leadTime: "7 days",
      charges: [{ priceE4: 450_000, per: "color" }],
    },
  ]);
  expect(note).toContain("Not read: Notes, Material cost, Supplier.");
});

test("rows of one name are variants when options tell them apart, and otherwise products of their own", async () => {
  const { products } = await sheet("Name,Size,Price\nTee,S,5\n,M,6\nPrint,,10\nTee,L,7\nPrint,,20");
  expect(pricesOf(products)).toEqual({ tee: [5, 6, 7], print: [10], "print~2": [20] });
});

test("a heading between products is named and passed over, and a product with only a name is kept", async () => {
  const { products, warnings } = await sheet("Name,Price,Stock\nDRINKWARE,,\nMug,4,1\nCustom order,,");
  expect(pricesOf(products)).toEqual({ mug: [4], "custom-order": [null] });
  expect(warnings).toEqual([expect.stringContaining("row 2 has only one cell filled")]);
});

test("a text file is a sheet when it opens with a header, and a page when a sentence only looks like one", async () => {
  expect(await imported("a.txt", "Name, Cost, Price\nMug, 1, 4")).toMatchObject({ kind: "catalog" });
  const privacy = "Privacy\n\nWe keep your name, email, phone, order number, items, and nothing else.\n\nAsk us.";
  expect(await imported("a.txt", privacy)).toMatchObject({ kind: "policy" });
});

test("Etsy's listings keep their paragraphs, tags and variations", async () => {
  const { products } = await sheet(
    'TITLE,DESCRIPTION,PRICE,CURRENCY_CODE,QUANTITY,TAGS,IMAGE1,VARIATION 1 TYPE,VARIATION 1 NAME,VARIATION 1 VALUES,SKU\nOak Spoon,"Oil & wax.\n\nHand wash.",18,GBP,2,"wooden_spoon,gift",https://img.example.com/1.jpg,,Length,"20 cm,30 cm",',
  );
  expect(products).toMatchObject([
    {
      id: "oak-spoon",
      currency: "GBP",
      lines: ["Oil & wax.", "Hand wash.", "Length: 20 cm,30 cm"],
      tags: ["wooden spoon", "gift"],
      image: "https://img.example.com/1.jpg",
    },
  ]);
});

test("Wix's variants take their product's price, with its surcharge and discount", async () => {
  const { products, skipped } = await sheet(
    [
      "handleId,fieldType,name,productImageUrl,price,surcharge,visible,discountMode,discountValue,inventory,cost,productOptionName1,productOptionDescription1",
      "p1,Product,Scarf,a.jpg;b.jpg,20.0,,true,PERCENT,10.0,InStock,7,Color,#f00:Red;#00f:Blue",
      "p1,Variant,,,,5.0,true,,,3,7,,#f00:Red",
      "p1,Variant,,,,-2.0,false,,,3,7,,#00f:Blue",
      "p2,Product,Secret,,20.0,,false,PERCENT,0.0,InStock,7,,",
    ].join("\n"),
  );
  expect([skipped, products[0].image]).toEqual([1, "https://static.wixstatic.com/media/a.jpg"]);
  expect(products[0].variants).toMatchObject([
    { options: [{ name: "Color", value: "Red" }], priceE4: 225_000, formerPriceE4: 250_000, stock: "in_stock" },
    { priceE4: 162_000, stock: "sold_out" },
  ]);
});

test("Squarespace's later rows belong to the product above, and a sale price counts only when it is on", async () => {
  const { products, skipped } = await sheet(
    [
      "Product ID [Non Editable],Product Page,Product URL,Title,Option Name 1,Option Value 1,Price,Sale Price,On Sale,Stock,Visible",
      "a1,shop,posy,Posy,Size,Small,10.00,4.00,No,Unlimited,Yes",
      ",,,,Size,Large,20.00,15.00,Yes,0,",
      "a2,shop,secret,Secret,,,5.00,0.00,No,1,No",
      ",,,,,,6.00,0.00,No,1,",
    ].join("\n"),
  );
  expect([pricesOf(products), skipped, products[0].url]).toEqual([{ posy: [10, 15] }, 1, "/shop/p/posy"]);
});

const item = (size, more) =>
  `<item><g:id>t-${size}</g:id><g:item_group_id>t</g:item_group_id><title>Tee &amp; Co - ${size}</title>
   <g:shipping><g:price>1.00 EUR</g:price></g:shipping><g:price>20.00 EUR</g:price><g:size>${size}</g:size>
   <g:cost_of_goods_sold>3.00 EUR</g:cost_of_goods_sold><g:availability>in stock</g:availability>
   <description><![CDATA[<p>Soft.</p>]]></description><g:sale_price>15.00 EUR</g:sale_price>${more}</item>`;
const ENDED = "2026-11-01T00:00+0100/2026-11-30T23:59+0100";
const GOOGLE = {
  "feed.xml": `\n<?xml version="1.0"?><rss><channel><title>Shop&nbsp;</title>${item("S", "")}
    ${item("M", `<g:sale_price_effective_date>${ENDED}</g:sale_price_effective_date>`)}</channel></rss>`,
  "feed.txt": [
    "id\titem group id\ttitle\tdescription\tprice\tsale_price\tsale_price_effective_date\tsize\tavailability\tbrand\tcondition",
    't-S\tt\tTee & Co - S\tSoft.\t20.00 EUR\t15.00 EUR\t\tS\tin_stock\t"Acme\tnew',
    `t-M\tt\tTee & Co - M\tSoft.\t20.00 EUR\t15.00 EUR\t${ENDED}\tM\tin_stock\tAcme 5"\tnew`,
  ].join("\n"),
};

test.each(Object.keys(GOOGLE))(
  "a Google feed's items are grouped, with the sale only in its dates: %s",
  async (name) => {
    const { products, warnings } = await imported(name, GOOGLE[name]);
    expect([pricesOf(products), warnings]).toEqual([{ t: [15, 20] }, []]);
    expect(products[0]).toMatchObject({
      title: "Tee & Co",
      currency: "EUR",
      lines: ["Soft."],
      variants: [{ sku: "t-S" }, { stock: "in_stock" }],
    });
  },
);

test("a list of flat JSON records is a sheet too", async () => {
  const records = [
    { sku: "M1", productName: "Mug", price: 1.255, cost: 1, active: true },
    { sku: "M2", productName: "Old", active: false },
  ];
  expect(pricesOf((await imported("p.json", JSON.stringify({ data: { items: records } }))).products)).toEqual({
    M1: [1.255],
  });
});

test.each(["x", "✓", "checked", "TRUE"])(
  "where some products are ticked with %s, a blank is unpublished",
  async (tick) => {
    const rows = [`mug,Mug,S,12,${tick}`, "mug,Mug,L,14,", "next,Next season,S,9,"];
    const { products, skipped } = await imported("a.csv", ["Handle,Name,Size,Price,Live", ...rows].join("\n"));

    expect(pricesOf(products)).toEqual({ mug: [12, 14] });
    expect(skipped).toBe(1);
  },
);

test("a till's own words for a product that is not online keep it from shoppers", async () => {
  const rows = ["Mug,12,visible,✓", "Staff mug,4,hidden,✓", "Catering,90,unavailable,✓", "Cup,8,visible,✗"];
  const read = await imported("a.csv", ["Item Name,Price,Square Online Item Visibility,Active?", ...rows].join("\n"));

  expect(pricesOf(read.products)).toEqual({ mug: [12] });
  expect(read).toMatchObject({ skipped: 3, warnings: [] });
});

test.each(["Sale starts,Sale ends", "special_price_from_date,special_price_to_date"])(
  "a sale price counts only within %s",
  async (dates) => {
    const rows = ["Over,20,15,1/5/24,2/15/24", "On,20,15,12/1/26,", "Coming,20,15,1/2/27,"];
    const { products } = await imported("a.csv", [`Name,Price,Sale price,${dates}`, ...rows].join("\n"));

    expect(pricesOf(products)).toEqual({ over: [20], on: [15], coming: [20] });
  },
);

test.each([
  ["Thing,,,How much\nMug,blue,big,12.50\nBowl,red,small,9.00", "Thing, How much"],
  ["Thing,How much,Left\nMug,twelve,many,\nBowl,9.00,3,\nCup,9.00,3,", "Thing, How much, Left"],
  ["Thing,Kind,Ask\nMug,Product,$12.50\nBowl,Item,$9.00", "Thing, Kind, Ask"],
])("a record is never taken for the header of %j", async (csv, columns) => {
  await expect(imported("a.csv", csv)).rejects.toThrow(`its columns are ${columns}.`);
});

test("a feed's item that is archived or staged is left out", async () => {
  const item = (id, more) => `<item><g:id>${id}</g:id><title>Mug</title><g:price>5 USD</g:price>${more}</item>`;
  const items = [
    item("a", ""),
    item("b", "<g:status>archived</g:status>"),
    item("c", "<visibility>staging</visibility>"),
  ];

  expect(pricesOf((await imported("a.xml", `<rss>${items.join("")}</rss>`)).products)).toEqual({ a: [5] });
});

test("a JSON record is a draft even when no record before it has that field", async () => {
  const records = Array.from({ length: 201 }, (_, id) => ({
    id,
    name: "Mug",
    price: 5,
    draft: id === 200 || undefined,
  }));

  expect(await imported("a.json", JSON.stringify(records))).toMatchObject({ skipped: 1 });
});

test("a product whose name is only markup is skipped", async () => {
  const { products, warnings } = await imported("a.csv", "SKU,Name,Price\nm,Mug,5\nx,&nbsp;,5");

  expect(pricesOf(products)).toEqual({ m: [5] });
  expect(warnings).toEqual([expect.stringContaining("product x was skipped: it has no name")]);
});

test("a person's sheet with a Handle column is not taken for Shopify's", async () => {
  const csv = "Handle,Title,Price,Sale price,Hidden\nmug,Mug,12,9,\nnext,Next season,12,,yes";

  expect(pricesOf((await imported("a.csv", csv)).products)).toEqual({ mug: [9] });
});

test("a column that says what is not for shoppers keeps those products out", async () => {
  const csv = "Product,Price,Not for sale,Wholesale only,Don't list\nMug,12,,no,\nSample,1,Y,,\nCase,9,,x,\nOld,2,,,1";

  expect(pricesOf((await imported("a.csv", csv)).products)).toEqual({ mug: [12] });
});

test("tab-separated text whose cells end with a line break is a table, and never a page", async () => {
  const text = 'SKU\tName\t"Size\nnotes"\tPrice\tCost\nm\tMug\t"Big\n"\t12\t4\nc\tCup\t"Small\n"\t8\t3\n';

  expect(pricesOf((await imported("a.txt", text)).products)).toEqual({ m: [12], c: [8] });
  await expect(imported("a.txt", "Thing\tKind\tAsk\tPaid\nMug\n\nCup\nBowl\tred")).rejects.toThrow("no column");
});

test("a column that was chosen and has since been renamed is missed aloud, and used again when it is back", async () => {
  const store = emptyStore();
  const mugs = (header) => ({ "mugs.csv": `Name,Price,${header}\nMug,4.00,9.00` });
  const pens = { "pens.csv": "Name,Price\nPen,1.00" };
  await store.importFiles({ ...mugs("Web"), ...pens }, { columns: { price: "Web" } });

  expect(await store.importFiles({ ...pens, ...mugs("Site") })).toMatchObject([
    { warnings: [] },
    { warnings: [expect.stringMatching(/mugs\.csv: "Web" was chosen for its price, and is no longer a column/)] },
  ]);
  expect(await store.importFiles(mugs("Web"))).toMatchObject([{ warnings: [] }]);
  expect(pricesOf(store.products())).toEqual({ mug: [9], pen: [1] });
});

test("a stored choice whose column the file never had is not missed", async () => {
  const store = emptyStore();
  const pens = { "pens.csv": "Name,Price\nPen,1.00" };
  await store.importFiles(pens);
  const database = new Database(storeFile(store.options.folder));
  const { changes } = database.prepare("UPDATE column_choices SET choices = ?").run('{"columns":{"price":"Web"}}');
  database.close();

  expect(changes).toBe(1);
  expect(await store.importFiles(pens)).toMatchObject([{ warnings: [] }]);
});

test("the worker too misses a chosen column, in a sheet that it reads by its address", async () => {
  const [store, site] = [
    emptyStore(),
    await serveSite({ "/mugs.csv": { headers: CSV, body: "Name,Price,Web\nMug,4,9" } }),
  ];
  const address = `${site.url}/mugs.csv`;
  await store.importPaths([address], { columns: { price: "Web" } });
  site.routes["/mugs.csv"].body = "Name,Price,Site\nMug,4,9";

  const [{ warnings }] = await syncSources([address], { ...store.options, environment: {}, now: Date.now });

  expect(warnings).toEqual([expect.stringContaining('"Web" was chosen for its price')]);
});

test("a table of one column is told by its name, and one of none says so", async () => {
  await expect(sheet("Name\nMug\nJug\n")).rejects.toThrow(/selling prices; its columns are Name\./);
  expect((await sheet("Name\nMug\nJug\n", { columns: { price: "none" } })).unpriced).toBe(2);
  await expect(imported("list.json", "[1, 2, 3]")).rejects.toThrow(/list\.json has no named columns/);
});
