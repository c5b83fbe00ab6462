import { describe, expect, test } from "vitest";
import { atTime } from "../../tools/catalog/pricing.ts";
import { feed } from "../support/fixtures.ts";
import { emptyStore, imported, pricesOf } from "../support/imports.ts";
import { openShop } from "../support/shop.ts";

const WOO = "ID,Type,Name,Published,Visibility in catalog";
const MAGENTO = "sku,attribute_set_code,name,product_online,price";
const PRESTASHOP = "Product ID;Active (0/1);Name *;Price tax included";
const BIGCOMMERCE = "Item,ID,Name,Price";
const WOO_JSON = { id: 1, name: "Tray", permalink: "/tray", price: "20", regular_price: "20" };

function pageWith(offer) {
  const data = JSON.stringify({ "@type": "Product", name: "Tray", offers: { price: 20, ...offer } });
  return `<html><script type="application/ld+json">${data}</script></html>`;
}

describe("a sale from 10 to 20 January", () => {
  const DATES = "2027-01-10,2027-01-20";
  const FILES = {
    "sheet.csv": `Name,Price,Sale price,Sale starts,Sale ends\nTray,20,15,${DATES}`,
    "discount.csv": `Name,Price,Discount %,Discount from,Discount to\nTray,20,25,${DATES}`,
    "woo.csv": `${WOO},Regular price,Sale price,Date sale price starts,Date sale price ends\n1,simple,Tray,1,visible,20,15,${DATES}`,
    "woo.json": JSON.stringify([
      {
        ...WOO_JSON,
        sale_price: "15",
        date_on_sale_from_gmt: "2027-01-10T00:00:00",
        date_on_sale_to_gmt: "2027-01-20T23:59:59",
      },
    ]),
    "google.xml": `<rss><item><id>1</id><title>Tray</title><price>20 USD</price><sale_price>15 USD</sale_price>
      <sale_price_effective_date>2027-01-10T00:00Z/2027-01-20T23:59Z</sale_price_effective_date></item></rss>`,
    "magento.csv": `${MAGENTO},special_price,special_price_from_date,special_price_to_date\nT,Default,Tray,1,20,15,1/10/27,1/20/27`,
    "prestashop.csv": `${PRESTASHOP};Discount amount;Discount from (yyyy-mm-dd);Discount to (yyyy-mm-dd)\n1;1;Tray;20;5;2027-01-10;2027-01-20`,
    "page.html": pageWith({
      priceSpecification: {
        priceType: "https://schema.org/SalePrice",
        price: 15,
        validFrom: "2027-01-10",
        validThrough: "2027-01-20",
      },
    }),
  };

  test.each(Object.keys(FILES))("in %s starts and ends with no new import", async (name) => {
    const { products } = await imported(name, FILES[name]);

    const prices = ["2027-01-09", "2027-01-15", "2027-01-21"].map(
      (day) => atTime(products[0], Date.parse(day)).variants[0],
    );

    expect(prices).toMatchObject([
      { priceE4: 200_000, formerPriceE4: null },
      { priceE4: 150_000, formerPriceE4: 200_000 },
      { priceE4: 200_000, formerPriceE4: null },
    ]);
  });

  test.each(["2026-12-15", "2027-01-15"])(
    "has both its prices within search's bounds when imported on %s",
    async (now) => {
      const shop = await openShop({ files: { "sheet.csv": FILES["sheet.csv"] }, now });

      const bounds = shop.store.get("SELECT floor_price_e4 AS floor, top_price_e4 AS top FROM product_facts");

      expect(bounds).toEqual({ floor: 150_000, top: 200_000 });
    },
  );
});

test.each([
  ["Price,Discount", "19.99,15%", 16.99],
  ["Price,Discount (%)", "20,12.5", 17.5],
  ["Price,Discount", "20,-$3", 17],
  ["Price,Discount amount", "20,2.50", 17.5],
  ["Price,SalePrice", "20,18", 18],
  ["MRP,Price,Discount", "25,20,20%", 20],
  ["Price,Was,Discount", "20,25,20%", 20],
  ["List price,Discount,Net price", "20,40%,12", 20],
  ["Price", "12.345678", 12.3457],
  ["Price", "9.99995", 10],
  ["Price", "75¢", 0.75],
])("under %s, the cells %s are a price of %d", async (header, cells, price) => {
  const { products, warnings } = await imported("a.csv", `Name,${header}\nTray,${cells}`);

  expect([pricesOf(products), warnings]).toEqual([{ tray: [price] }, []]);
});

test.each([
  ["Discount", "5"],
  ["Discount %", "0.2"],
  ["Discount", "120%"],
])("a %s of %s is not guessed at", async (header, cell) => {
  const { products, warnings } = await imported("a.csv", `Name,Price,${header}\nTray,20,${cell}`);

  expect([pricesOf(products), warnings]).toEqual([{ tray: [20] }, [expect.stringContaining("was not applied")]]);
});

test("a page's SalePrice is the price, whichever of its prices comes first", async () => {
  const priceSpecification = [{ priceType: "SalePrice", price: 15 }, { price: 20 }];

  const { products } = await imported("a.html", pageWith({ price: undefined, priceSpecification }));

  expect(products[0].variants).toMatchObject([{ priceE4: 150_000, formerPriceE4: 200_000 }]);
});

describe("a cell with several prices", () => {
  test.each([
    ["Name,Price,Sale price\nTray,$10 - $15,9", [9]],
    ["Name,Price,Sale price\nTray,9,7.50 / 8.50", [9]],
    ['Name,Price,Regular price\nTray,"10.00, 12.00",12', [12]],
    ["Name,Price,MSRP\nTray,10 to 12,30", [null]],
    ["Name,Price,50+,100+\nTray,3.10-2.40,3.10,2.40", [null]],
    ["Handle,Title,Variant Price,Variant Compare At Price\ntray,Tray,9,12.00;14.00", [9]],
    [`${WOO},Regular price,Parent\n1,variable,Tray,1,visible,10|12,\n2,variation,S,1,visible,10,id:1`, [10]],
  ])("does not lose the product of %j", async (csv, prices) => {
    const { products, warnings } = await imported("a.csv", csv);

    expect(Object.values(pricesOf(products))).toEqual([prices]);
    expect(warnings).toEqual([expect.stringMatching(/row 2: .* other prices are used/)]);
  });

  test("is a bad row where nothing else prices the product", async () => {
    const { products, warnings } = await imported("a.csv", "Name,Price\nTray,$10 - $15\nJug,4");

    expect([pricesOf(products), warnings]).toEqual([{ jug: [4] }, [expect.stringContaining("row 2 was skipped")]]);
  });
});

describe("a barcode", () => {
  const CODE = "4006381333931";
  const FILES = {
    "sheet.csv": `Name,Price,EAN\nTray,20,${CODE}`,
    "shopify.csv": `Handle,Title,Variant Price,Variant Barcode\ntray,Tray,20,'${CODE}`,
    "shopify.json": JSON.stringify([{ handle: "tray", title: "Tray", variants: [{ price: "20", barcode: CODE }] }]),
    "woo.csv": `${WOO},Regular price,"GTIN, UPC, EAN, or ISBN"\n1,simple,Tray,1,visible,20,${CODE}`,
    "woo.json": JSON.stringify([{ ...WOO_JSON, global_unique_id: CODE }]),
    "google.xml": `<rss><item><id>1</id><title>Tray</title><price>20 USD</price><g:gtin>${CODE}</g:gtin></item></rss>`,
    "magento.csv": `${MAGENTO},additional_attributes\nT,Default,Tray,1,20,"color=Red,ean=${CODE}"`,
    "prestashop.csv": `${PRESTASHOP};EAN13\n1;1;Tray;20;${CODE}`,
    "bigcommerce.csv": `${BIGCOMMERCE},UPC/EAN\nProduct,1,Tray,20,${CODE}`,
    "page.html": pageWith({ gtin13: CODE }),
    "feed.json": feed({ products: [{ id: "tray", title: "Tray", barcode: CODE }] }),
  };

  test.each(Object.keys(FILES))("in %s is read", async (name) => {
    expect((await imported(name, FILES[name])).products[0].variants[0].barcode).toBe(CODE);
  });

  test("is read though a spreadsheet has grouped its digits", async () => {
    const { products } = await imported("a.csv", "Name;Price;EAN\nTray;20;4.006.381.333.931,00");

    expect(products[0].variants[0].barcode).toBe(CODE);
  });

  test("finds its product, with or without a leading zero, unless a spreadsheet has rounded it", async () => {
    const shop = await openShop({ files: { "a.csv": `${FILES["sheet.csv"]}\nJug,4,36000291452\nCup,3,4.00638E+12` } });
    const titles = async (query) => (await shop.search(query)).map(({ title }) => title);

    expect(await titles(CODE)).toEqual(["Tray"]);
    expect([await titles("036000291452"), await titles("0036000291452")]).toEqual([["Jug"], ["Jug"]]);
    expect(await titles("4.00638E+12")).toEqual([]);
  });
});

describe("a product that is withdrawn", () => {
  test.each([
    ["SKU,Name,Price,Status", "T,Tray,20,active", "T,Tray,20,Withdrawn", 0],
    ["SKU,Name,Price,Status", "T,Tray,20,active", "T,Tray,20,Held by legal", 1],
    ["SKU,Name,Price,Web status", "T,Tray,20,live", "T,Tray,20,Held by legal", 1],
    ["SKU,Name,Price,Status", "T,Tray,20,active", "T,,,draft", 0],
    ["Handle,Title,Variant Price,Status", "tray,Tray,20,active", "tray,Tray,20,recalled", 1],
    [`${WOO},Regular price`, "1,simple,Tray,1,visible,20", "1,simple,Tray,trash,visible,20", 1],
    ["handleId,fieldType,name,price,visible", "t,Product,Tray,20,true", "t,Product,Tray,20,later", 1],
    ["Product Page,Product URL,Title,Price,Visible", "shop,tray,Tray,20,Yes", "shop,tray,Tray,20,later", 1],
    [MAGENTO, "T,Default,Tray,1,20", "T,Default,Tray,7,20", 1],
    [PRESTASHOP, "1;1;Tray;20", "1;later;Tray;20", 1],
    [`${BIGCOMMERCE},Is Visible`, "Product,1,Tray,20,TRUE", "Product,1,Tray,20,later", 1],
  ])("goes off show under %s, when %s becomes %s", async (header, before, after, warningCount) => {
    const store = emptyStore();
    await store.importFiles({ "a.csv": `${header}\n${before}\n` });
    expect(store.products()).toHaveLength(1);

    const [{ skipped, warnings }] = await store.importFiles({ "a.csv": `${header}\n${after}\n` });

    expect([store.products(), skipped]).toEqual([[], 1]);
    expect(warnings).toEqual(Array(warningCount).fill(expect.stringContaining("row 2 is not shown")));
  });
});

describe("a terminal's colour codes", () => {
  const NAME = "\u001b[1;32mSlate\u001b[0m Tray";
  const FILES = {
    "a.csv": `Name,Price,Description,Brand\n${NAME},\u001b[1m20\u001b[0m,<p>${NAME} set</p>,${NAME}`,
    "a.json": JSON.stringify([
      { handle: "slate-tray", title: NAME, body_html: `${NAME} set`, vendor: NAME, variants: [] },
    ]),
    "feed.json": feed({ products: [{ id: "slate-tray", title: NAME, description: `${NAME} set`, brand: NAME }] }),
  };

  test.each(Object.keys(FILES))("leave nothing behind in %s", async (name) => {
    const { products } = await imported(name, FILES[name]);

    expect(products).toMatchObject([
      { id: "slate-tray", title: "Slate Tray", lines: ["Slate Tray set"], brand: "Slate Tray" },
    ]);
  });
});
