import { expect, test } from "vitest";
import { readFilters } from "../../tools/catalog/filters.ts";
import { catalogWith } from "../support/catalog.ts";
import { feed, PRODUCTS } from "../support/fixtures.ts";
import { cardsOf, idsOf, openShop } from "../support/shop.ts";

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
  ["I don't want to spend more than $7", { maxPriceE4: 70_000 }],
  ["nothing over 40 euros", { maxPriceE4: 400_000 }],
  ["not cheap, over $40", { minPriceE4: 400_000, maxPriceE4: undefined }],
  ["I can spend about $8", { maxPriceE4: 80_000 }],
  ["budget like 50", { maxPriceE4: 500_000, quantity: undefined }],
  ["under a dollar each", { maxPriceE4: 9_999 }],
  ["prizes, around 25 each", { maxPriceE4: 250_000, quantity: undefined }],
  ["need 80, maybe 2.50 per person", { maxPriceE4: 25_000, quantity: 80 }],
  ["around 25 of each", { maxPriceE4: undefined, quantity: 25 }],
  ["Unter 20 €", { maxPriceE4: 199_999 }],
  ["$10未満", { maxPriceE4: 100_000 }],
  ["for men over 50", { minPriceE4: undefined }],
  ["a gift for my 16 yr old", { quantity: undefined }],
  ["what's the price of 250 with a logo", { quantity: 250, imprintColors: 1 }],
  ["250 without our logo", { quantity: 250, imprintColors: 0 }],
  ["250 blank", { quantity: 250, imprintColors: 0 }],
  ["blank notebook for sketches", { imprintColors: undefined }],
  ["250 with a red, white and blue logo", { quantity: 250, imprintColors: 3, options: undefined }],
  [
    "40 black and 60 xl",
    {
      split: [
        { options: ["black"], quantity: 40 },
        { options: ["xl"], quantity: 60 },
      ],
    },
  ],
  ["boots size 7.5", { options: ["7.5"], quantity: undefined }],
  ["a chair, not plastic", { exclude: ["plastic"] }],
  ["a mug that isn't black or white", { exclude: ["black", "white"] }],
  ["non-stick pan", { exclude: undefined }],
  ["not sure which mug", { exclude: undefined }],
  ["what is on sale", { onSale: true }],
  ["1,000 pens", { quantity: 1000 }],
  ["I need 12 oz mugs", { quantity: undefined }],
  ["case for 13 inch laptops", { quantity: undefined }],
])("the filters in %j", async (text, filters) => {
  expect(readFilters(text, (await catalogWith(["Plastic Chair", "Non-stick Pan", "Mug"])).catalog)).toMatchObject(
    filters,
  );
});

test("a barcode finds its product in a search and in a chat, where other long numbers are still masked", async () => {
  const csv = "Title,Price,Barcode\nFennel Soap,4.00,2001234567893\nNettle Soap,4.00,2001234567800\n";
  const shop = await openShop({ files: { "products.csv": csv } });

  expect((await shop.search("2001234567893")).map(({ title }) => title)).toEqual(["Fennel Soap"]);
  expect(cardsOf(await shop.ask("do you have 2001234567893?")).map(({ title }) => title)).toEqual(["Fennel Soap"]);
  await shop.ask("do you have 2001234567894?");
  expect((await shop.rows("turns")).at(-1).message).toBe("do you have [number]?");
});

test("a sale ends by itself, with no new import", async () => {
  const csv =
    "ID,Type,Name,Published,Regular price,Sale price,Date sale price ends\n7,simple,Tin Mug,1,20,10,2026-12-20\n";
  const shop = await openShop({ files: { "products.csv": csv } });
  const prices = async (query) =>
    (await shop.search(query)).map(({ price, formerPrice }) => [price.amount, formerPrice?.amount]);
  expect(await prices("mugs on sale")).toEqual([["10.00", "20.00"]]);

  shop.passMinutes(7 * 24 * 60);

  expect([await prices("mug"), await prices("mugs on sale"), await prices("mugs under $15")]).toEqual([
    [["20.00", undefined]],
    [],
    [],
  ]);
});
