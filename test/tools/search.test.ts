import { expect, test } from "vitest";
import { readFilters } from "../../tools/catalog/filters.ts";
import { feed, PRODUCTS } from "../support/fixtures.ts";
import { idsOf, openShop } from "../support/shop.ts";

const MORE = [
  { id: "cafe", title: "Café Crème Glass", price: "7" },
  { id: "tee", title: "Men's T-Shirt", price: "15" },
  { id: "bank", title: "Power Bank", price: "30" },
  { id: "pack", title: "Day Backpack" },
  { id: "yunomi", title: "陶器の湯呑み", price: "9" },
];
const files = { "feed.json": feed({ products: [...PRODUCTS, ...MORE] }) };

test("search finds what is meant, and never pads with what is not", async () => {
  const shop = await openShop({ files });
  const expected = {
    mugs: ["camp-mug", "harbor-mug"],
    "harbor mug": ["harbor-mug"],
    "12oz mug in navy": ["harbor-mug"],
    "hm-white-12": ["harbor-mug"],
    hoddie: ["summit-hoodie"],
    sweatshirt: ["summit-hoodie"],
    "cafe creme": ["cafe"],
    "mens tshirts": ["tee"],
    powerbank: ["bank"],
    "back pack": ["pack"],
    湯呑み: ["yunomi"],
    "mugs under $15": ["harbor-mug"],
    "mugs under $1": [],
    "bottles in stock": [],
    "navy kayak": [],
    '16" OR mug* NEAR(': [],
  };
  const found = {};
  for (const query of Object.keys(expected)) found[query] = idsOf(await shop.search(query)).sort();
  expect(found).toEqual(expected);
});

test("results can be sorted by price, and a price filter uses the price at the quantity asked for", async () => {
  const shop = await openShop({ files });
  expect(idsOf(await shop.search("cheapest mug"))).toEqual(["harbor-mug", "camp-mug"]);
  expect(idsOf(await shop.search("most expensive mug"))).toEqual(["camp-mug", "harbor-mug"]);
  expect(idsOf(await shop.search("totes under $5"))).toEqual([]);
  expect(idsOf(await shop.search("300 of the totes under $5"))).toEqual(["market-tote"]);
});

test("what a record does not say is null on its card, and never free or in stock", async () => {
  const [card] = await (await openShop({ files })).search("backpack");
  expect(card).toEqual({ id: "pack", title: "Day Backpack", url: null, image: null, price: null, available: null });
});

test("only http and https addresses reach a card", async () => {
  const products = [{ id: "a", title: "Mug", url: "javascript:alert(1)", image: "data:image/svg+xml,<svg/>" }];
  const [card] = await (await openShop({ files: { "feed.json": feed({ products }) } })).search("mug");
  expect(card).toMatchObject({ url: null, image: null });
});

test.each([
  ["mugs under $1,200.50", { maxPriceE4: 12_004_999 }],
  ["below 12,50 €", { maxPriceE4: 124_999 }],
  ["between 5 and 10 dollars", { minPriceE4: 50_000, maxPriceE4: 100_000 }],
  ["bottles under 20 oz", { maxPriceE4: undefined, quantity: undefined }],
  ["1,000 pens", { quantity: 1000 }],
  ["I need 12 oz mugs", { quantity: undefined }],
  ["case for 13 inch laptops", { quantity: undefined }],
])("the filters in %j", (text, filters) => {
  expect(readFilters(text, (await catalogWith(["Plastic Chair", "Non-stick Pan", "Mug"])).catalog)).toMatchObject(filters);
});
