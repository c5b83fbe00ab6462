import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { feed, PRODUCTS } from "../support/fixtures.ts";
import { emptyStore, imported } from "../support/imports.ts";
import { cardsOf, openShop, partOf } from "../support/shop.ts";

const manual = readFileSync(new URL("../../docs/feed.md", import.meta.url), "utf8");
const example = /```json\n([\s\S]+?)```/.exec(manual)[1];

function emptyFieldsOf(value, path = "") {
  if (value === null || value?.length === 0) return [path];
  return typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => emptyFieldsOf(inner, `${path}.${key}`))
    : [];
}

test("the manual's example imports, and fills every field that we hold", async () => {
  const shop = await openShop({ files: {} });

  const summaries = await shop.importFiles({ "feed.json": example });

  expect(summaries).toMatchObject([
    { kind: "catalog", products: 1, variants: 2, warnings: [] },
    { kind: "orders", orders: 1, warnings: [] },
    { kind: "policy", passages: 1, warnings: [] },
  ]);
  const records = shop.store.all("SELECT record FROM products UNION ALL SELECT record FROM orders");
  expect(emptyFieldsOf(records.map(({ record }) => JSON.parse(record)))).toEqual([]);
  expect(partOf(await shop.ask("can I return it?"), "quote").url).toContain("https://shop.example.com/pages/returns#");
});

test("a variant with its own price does not take the product's breaks", async () => {
  const variants = [{ options: { Size: "M" } }, { options: { Size: "XL" }, price: 9 }];
  const products = [
    {
      id: "tee",
      title: "Plain Tee",
      breaks: [
        { quantity: 50, price: 5 },
        { quantity: 10, price: 6 },
      ],
      variants,
    },
  ];
  const shop = await openShop({ files: { "feed.json": feed({ products }) } });
  expect(cardsOf(await shop.ask("50 of the plain tee in M"))[0].estimate.total.amount).toBe("250.00");
  expect(cardsOf(await shop.ask("in XL"))[0].estimate.total.amount).toBe("450.00");
});

test("a bad record is skipped by name, and the one that it would have replaced stays", async () => {
  const page = (body) => ({ title: "Returns", format: "text", body });
  const shop = await openShop({
    files: { "feed.json": feed({ products: [{ id: "mug", title: "Mug", price: "10" }], pages: [page("30 days.")] }) },
  });
  const products = [
    { id: "pen", title: "Pen" },
    { id: "mug", title: "Mug", price: "ten" },
    { id: "pen", title: "Other" },
    null,
  ];
  const pages = [page(""), { ...page("Free."), title: "Shipping" }];

  const summaries = await shop.importFiles({ "feed.json": feed({ products, pages }) });

  expect(summaries.flatMap(({ warnings }) => warnings)).toEqual([
    expect.stringContaining('feed.json, product 2 (mug) was skipped: price: "ten" is not an amount'),
    expect.stringContaining("product 3 (pen) was skipped: an earlier product has the same id"),
    expect.stringContaining("product 4 was skipped"),
    expect.stringContaining("page 1 (Returns) was skipped: body"),
  ]);
  expect(await shop.search("mug")).toMatchObject([{ price: { amount: "10.00" } }]);
  expect(partOf(await shop.ask("returns?"), "quote").text).toBe("30 days.");
});

test("values may be spelled as a site's database gives them", async () => {
  const order = { number: 7, email: "a@example.com", status: " Shipped", placedAt: "2026-12-01 09:30:00+0200" };
  const orders = [{ ...order, items: [{ title: "Mug", quantity: "2" }] }];
  const shop = await openShop({ files: { "feed.json": feed({ orders }) } });
  expect(partOf(await shop.ask({ order }), "order").order).toMatchObject({
    status: "shipped",
    placedAt: "2026-12-01T07:30:00.000Z",
    items: [{ quantity: 2 }],
  });
});

test("overlong text is cut, not refused", async () => {
  const products = [{ id: "mug", title: `Mug ${"😀".repeat(1000)}`, description: "word ".repeat(100_000) }];
  const [{ title }] = await (await openShop({ files: { "feed.json": feed({ products }) } })).search("mug");
  expect([title.length, title.isWellFormed()]).toEqual([300, true]);
});

test("a list that is null is one that is not there", async () => {
  const { products, others } = await imported("feed.json", feed({ products: PRODUCTS, orders: null, pages: null }));

  expect([products.length, others]).toEqual([PRODUCTS.length, []]);
});

test.each([
  ["a feed", (product) => feed({ products: [{ id: "mug", ...product }] }), { title: "Mug" }, { published: false }],
  [
    "WooCommerce's Store API",
    (product) => JSON.stringify([{ id: 1, name: "", prices: { currency_minor_unit: 2 }, ...product }]),
    { name: "Mug" },
    { is_password_protected: true },
  ],
])("a product that %s takes off show goes, whatever else is wrong with it", async (_, fileOf, shown, nameless) => {
  const store = emptyStore();
  expect(await store.importFiles({ "a.json": fileOf(shown) })).toMatchObject([{ products: 1 }]);

  expect(await store.importFiles({ "a.json": fileOf(nameless) })).toMatchObject([{ skipped: 1, warnings: [] }]);
  expect(store.products()).toEqual([]);
});
