import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { imported, pricesOf } from "../support/imports.ts";
import { cardsOf, openShop } from "../support/shop.ts";

function csv(records, delimiter = ",") {
  return stringify(records, { header: true, columns: [...new Set(records.flatMap(Object.keys))], delimiter });
}

const offersIn = ({ variants }) =>
  variants.map(({ options, priceE4, stock }) => [options.map(({ value }) => value).join(), priceE4 / 10_000, stock]);

describe("a Magento export", () => {
  const row = (sku, name, fields) => ({
    ...{ sku, store_view_code: "", product_type: "simple", name, product_online: "1", visibility: "Catalog, Search" },
    ...{ price: "30.000000", qty: "3.0000", is_in_stock: "1", ...fields },
  });
  const child = (sku, fields) => row(sku, `Wren Smock ${sku}`, { visibility: "Not Visible Individually", ...fields });
  const ROWS = [
    { sku: "WS", store_view_code: "fr", name: "Blouse Wren" },
    row("WS", "Wren Smock", {
      ...{ product_type: "configurable", price: "", qty: "0.0000", url_key: "wren-smock", base_image: "/w/s/ws.jpg" },
      categories: "Default Category,Default Category/Workwear/Smocks",
      additional_attributes: "material=Linen|Cotton,cost=11.20,supplier=Mill, Ltd,manufacturer=Wren",
      configurable_variations: "sku=G,color=Green|sku=K,color=Khaki|sku=N,color=Navy",
    }),
    child("G", { product_online: "1.0" }),
    child("K", { price: "34.504132", qty: "0.0000", is_in_stock: "0" }),
    child("N", { product_online: "2" }),
    child("ORPHAN"),
    row("OFF", "Old Smock", { product_online: "2" }),
    row("PEG", "Oak Peg", { price: "2", qty: "-1.0000", allow_backorders: "1" }),
    row("KIT", "Peg Kit", { product_type: "grouped", price: "", associated_skus: "PEG=2.0000" }),
    row("BOX", "Gift Box", { product_type: "bundle", special_price: "80" }),
  ];

  test.each([ROWS, ROWS.toReversed()].map((rows) => ({ rows })))(
    "joins variants to their product (%#)",
    async ({ rows }) => {
      const { products, skipped, warnings } = await imported("a.csv", csv(rows));
      const smock = products.find(({ id }) => id === "wren-smock");

      expect(pricesOf(products)).toEqual({ "wren-smock": [30, 34.5], PEG: [2], KIT: [2], BOX: [24] });
      expect(offersIn(smock)).toEqual([
        ["Green", 30, "in_stock"],
        ["Khaki", 34.5, "sold_out"],
      ]);
      expect(smock).toMatchObject({ title: "Wren Smock", brand: "Wren", category: "Smocks", url: "/wren-smock.html" });
      expect([smock.lines, smock.image]).toEqual([["Material: Linen, Cotton"], "/media/catalog/product/w/s/ws.jpg"]);
      expect(offersIn(products.find(({ id }) => id === "KIT"))).toEqual([["Oak Peg", 2, "backorder"]]);
      expect([skipped, warnings]).toEqual([2, []]);
    },
  );

  test("answers for one colour", async () => {
    const shop = await openShop({ files: { "a.csv": csv(ROWS) } });

    const cards = cardsOf(await shop.ask("wren smock in green"));

    expect(cards).toMatchObject([{ title: "Wren Smock", price: { amount: "30.00" } }]);
    expect(JSON.stringify(cards)).toMatch(/"Green"[^}]*"in_stock"/);
  });

  test("names a variant that the file lacks", async () => {
    const { warnings } = await imported("a.csv", csv(ROWS.filter(({ sku }) => sku !== "K")));

    expect(warnings).toEqual([expect.stringContaining("its variant K is not in the file")]);
  });
});

describe("a PrestaShop export", () => {
  const row = (id, name, fields) => ({
    ...{
      "Product ID": id,
      "Active (0/1)": "1",
      "Name *": name,
      "Price tax excluded": "50",
      "Price tax included": "60",
    },
    ...{ "Wholesale price": "17.77", Quantity: "2", Visibility: "both", "URL rewritten": "x", ...fields },
  });

  test("gives prices with tax and discounts, and leaves out what is inactive or visible nowhere", async () => {
    const facts = {
      "Categories (x,y,z...)": "Home,Lamps",
      "Feature(Name:Value:Position)": "Material:Oak:1,Height:40 cm:2",
    };
    const rows = [
      row(1, "Dune Lamp", { "Discount percent": "15", ...facts }),
      row(2, "Reed Mat", { "Price tax included": "8.264463", Quantity: "0", Visibility: "search" }),
      row(3, "Old Lamp", { "Active (0/1)": "0" }),
      row(4, "Spare Part", { Visibility: "none" }),
      row(5, "Altar", { "Show price (0 = No, 1 = Yes)": "0" }),
    ];

    const { products, warnings, note } = await imported("a.csv", csv(rows, ";"));

    expect([pricesOf(products), warnings]).toEqual([{ 1: [51], 2: [8.26], 5: [null] }, []]);
    expect(products[0]).toMatchObject({ category: "Lamps", lines: ["Material: Oak", "Height: 40 cm"] });
    expect(products.map(({ variants }) => variants[0])).toMatchObject([
      { formerPriceE4: 600_000 },
      { stock: "sold_out" },
      {},
    ]);
    expect(note).toContain("PrestaShop");
  });

  test("is read from the back office's list too", async () => {
    const header =
      'Product ID;Image;Name;Reference;Category;"Price (tax excl.)";"Price (tax incl.)";Quantity;Status;Position';

    const { products } = await imported(
      "a.csv",
      `${header}\n7;;Dune Lamp;DL;Lamps;50.000000;€60.00;2;1;\n8;;Old;O;Lamps;5;6;2;0;`,
    );

    expect([pricesOf(products), products[0].currency]).toEqual([{ 7: [60] }, "EUR"]);
  });

  test("is known with spaces around its headers", async () => {
    const { products } = await imported(
      "a.csv",
      "Product ID; Active (0/1); Name *; Price tax included; Visibility \n1;1;Mat;8.264463;both",
    );

    expect(pricesOf(products)).toEqual({ 1: [8.26] });
  });

  test("says so when its only prices are before tax", async () => {
    const { warnings } = await imported("a.csv", "Product ID;Active (0/1);Name *;Price tax excluded\n1;1;Lamp;50");

    expect(warnings).toEqual([expect.stringContaining("before tax")]);
  });
});

describe("a BigCommerce export", () => {
  test("in the current layout has variants that take their product's prices unless they have their own", async () => {
    const options = (size) => `Type=Swatch|Name=Color|Value=Sand[#ddd4ba]Type=Rectangle|Name=Size|Value=${size}`;
    const product = { Item: "Product", Price: "40", "Sale Price": "32", "Cost Price": "13.13", "Is Visible": "TRUE" };
    const rows = [
      {
        ...product,
        ID: 11,
        Name: "Cove Towel",
        "Inventory Tracking": "variant",
        Categories: "23;18",
        "Product URL": "/cove/",
      },
      { Item: "Variant", ID: 12, SKU: "C-S", Options: options("S"), "Current Stock": "4" },
      { Item: "Variant", ID: 13, SKU: "C-L", Options: options("L"), Price: "48", "Current Stock": "0" },
      { Item: "Image", ID: 14, "Internal Image URL (Export)": "https://cdn.example.com/cove.jpg" },
      { ...product, ID: 12, Name: "Peg", "Sale Price": "0", "Inventory Tracking": "none", "Current Stock": "0" },
      { ...product, ID: 15, Name: "Next Towel", "Is Visible": "FALSE" },
      { Item: "Variant", ID: 16, SKU: "N-S", Options: options("S") },
    ];

    const { products, warnings } = await imported("a.csv", csv(rows));

    expect(products.map(offersIn)).toEqual([
      [
        ["Sand,S", 32, "in_stock"],
        ["Sand,L", 48, "sold_out"],
      ],
      [["", 40, "in_stock"]],
    ]);
    expect(products[0]).toMatchObject({ url: "/cove/", image: "https://cdn.example.com/cove.jpg", category: null });
    expect(warnings).toEqual([]);
  });

  test("in the Bulk Edit layout has its rules applied", async () => {
    const lines = [
      "Item Type,Product ID,Product Name,Product Code/SKU,Price,Allow Purchases?,Product Visible?,Track Inventory,Current Stock Level,Category",
      "Product,5,Cove Towel,C,40,Y,Y,by option,0,Bath/Towels;Gifts",
      ...["S", "M", "L"].map((size) => `  SKU,6,"[CS]Color=Sand:#ddd4ba,[RB]Size=${size}",C-${size},,,,,3,`),
      "  Rule,1,,C-M,[FIXED]44,N,Y,,,",
      "  Rule,2,[RB]Size=L,,[ADD]25%,Y,Y,,,",
    ];

    const { products } = await imported("a.csv", lines.join("\n"));

    expect(offersIn(products[0])).toEqual([
      ["Sand,S", 40, "in_stock"],
      ["Sand,M", 44, "sold_out"],
      ["Sand,L", 50, "in_stock"],
    ]);
    expect(products[0]).toMatchObject({ category: "Towels", tags: ["Gifts"] });
  });

  test("is not taken for a sheet that only shares its headers", async () => {
    const { note } = await imported("a.csv", "Item Type,Name,Price\nTowel,Cove,40\nProduct,Peg,2");

    expect(note).toContain("a sheet of products");
  });
});

test.each([
  [[6, 0], [{ title: "Cup", quantity: 6 }]],
  [
    [0, 0],
    [
      { title: "Cup", quantity: 9 },
      { title: "Lid", quantity: 2 },
    ],
  ],
])(
  "a Shopify order that was edited down to %j shows what is left, or else what it had",
  async ([cups, lids], items) => {
    const line_items = [
      { title: "Cup", quantity: 9, current_quantity: cups },
      { title: "Lid", quantity: 2, current_quantity: lids },
    ];

    const { orders } = await imported("a.json", JSON.stringify({ orders: [{ name: "#31", line_items }] }));

    expect(orders[0].items).toEqual(items);
  },
);

test("a Wix export keeps a variant whose type was retyped, and is refused without its names", async () => {
  const rows = ["p1,Product,Cap,9,Size,S;L", "p1,Variant.,,,,S", "p1,VARIANT,,,,L"].join("\n");
  const csvWith = (name) => `handleId,fieldType,${name},price,productOptionName1,productOptionDescription1\n${rows}\n`;

  expect((await imported("wix.csv", csvWith("name"))).products[0].variants).toHaveLength(2);
  await expect(imported("wix.csv", csvWith("other"))).rejects.toThrow("known to hold product names");
});
