// Real stores' files, read in place from FLOORWALKER_SAMPLES. CONTRIBUTING.md says where they come from.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toCard } from "../../tools/catalog/card.ts";
import { joinBlocks } from "../../tools/policy/records.ts";
import { floorwalkerJson } from "../support/cli.ts";
import { emptyStore } from "../support/imports.ts";
import { helpfulModel } from "../support/models.ts";
import { cardsOf, openShop, partOf, tempFolder } from "../support/shop.ts";
import { startStandIn } from "../support/stand-in.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, ...path);
const read = (...path) => readFileSync(sample(...path), "utf8");
const expectedIn = (folder) => JSON.parse(read(folder, "expected.json")).files;
const STATUSES = { fulfilled: "shipped", unfulfilled: /pending|processing/, "on-hold": "on_hold" };
const collapsed = (text) => text.replace(/\s+/g, " ");

test.each(["direct", "claude"])(
  "a catalog, its orders and its pages go into an empty folder and answer in %s mode",
  async (mode) => {
    const environment = mode === "claude" ? (await startStandIn(helpfulModel)).environment : {};
    const dir = ["--dir", tempFolder()];
    const files = [
      sample("catalogs", "shopify-apparel.csv"),
      sample("orders", "shopify-activewear.csv"),
      sample("policies", "lzx"),
    ];
    const ask = (question) => floorwalkerJson(["ask", question, ...dir], environment);

    const summaries = await floorwalkerJson(["import", ...files, ...dir]);

    expect(summaries.map(({ kind }) => kind)).toEqual(["catalog", "orders", "policy", "policy"]);
    const product = await ask("do you have a blue shirt?");
    expect(cardsOf(product)[0]).toMatchObject({ id: "ocean-blue-shirt", price: { amount: "50.00" } });
    const policy = await ask("do you offer exchanges?");
    expect(read("policies", "lzx", "refund-policy.md").replaceAll("**", "")).toContain(partOf(policy, "quote").text);
    expect(partOf(policy, "quote").heading).toBe("Exchanges");
    expect([product.at(-1).mode, policy.at(-1).mode]).toEqual([mode, mode]);
    expect(partOf(await ask("where is order 1411? customer1@example.com"), "order").order.status).toBe("processing");
    expect(partOf(await ask("where is order 1411? customer2@example.com"), "order")).toBeUndefined();
  },
);

test.each(expectedIn("catalogs"))("$file has the counts and prices that a separate script found", async (expected) => {
  const store = emptyStore();

  const summaries = await store.importPaths([sample("catalogs", expected.file)]);

  expect(summaries).toMatchObject([
    {
      products: expected.published,
      variants: expected.publishedVariants,
      unpriced: expected.published - expected.publishedWithPrice,
      skipped: expected.products - expected.published,
      // One store's own text already has a character that was lost.
      warnings: read("catalogs", expected.file).includes("\ufffd")
        ? [expect.stringContaining("could not be read")]
        : [],
    },
  ]);
  const products = store.products();
  expect(products).toHaveLength(expected.published);
  for (const { id, handle = id, title, lowestPrice, variants } of expected.spot) {
    const product = products.find((one) => (handle ? one.id === handle : one.title === title));
    const { price } = toCard({ ...product, url: null, currency: "USD" });
    expect([product.title, price.amount, product.variants.length]).toEqual([title, lowestPrice, variants]);
  }
  expect(
    products.filter(({ id, title }) => id === expected.notShown?.id || title === expected.notShown?.title),
  ).toEqual([]);
});

test.each(expectedIn("orders"))("$file has the orders that a separate script found", async (expected) => {
  const shop = await openShop({ files: {} });

  const { summaries } = await shop.importPaths([sample("orders", expected.file)]);

  expect(summaries[0]).toMatchObject({ orders: expected.orders, warnings: [] });
  expect(summaries[0].unprovable).toBeLessThanOrEqual(expected.orders - expected.ordersWithEmail);
  const orders = shop.store.all("SELECT record FROM orders").map(({ record }) => JSON.parse(record));
  expect(orders.flatMap(({ items }) => items)).toHaveLength(expected.lineItems);
  for (const { number, email, items, quantity, status, cancelled = false } of expected.spot) {
    const order = email
      ? partOf(await shop.ask({ order: { number, email } }), "order").order
      : orders.find((one) => one.number === number);
    const units = order.items.reduce((sum, item) => sum + item.quantity, 0);
    expect([order.number, order.items.length, units]).toEqual([number, items, quantity]);
    expect(order.status).toMatch(cancelled ? "cancelled" : (STATUSES[status] ?? status));
  }
});

const stores = readdirSync(sample("policies"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
const questions = ["questions.jsonl", "questions.fr.jsonl"].flatMap((file) =>
  read("policies", file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

test.each(stores.map(({ name }) => name))(
  "the pages of %s import, and every labelled answer is in a passage word for word",
  async (store) => {
    const shop = await openShop({ files: {} });

    await shop.importPaths([sample("policies", store)]);

    const texts = shop.store
      .all("SELECT record FROM passages")
      .map(({ record }) => collapsed(joinBlocks(JSON.parse(record).blocks)));
    const isLost = ({ answers }) =>
      answers.length > 0 && !answers.some((answer) => texts.some((text) => text.includes(answer)));
    expect(texts.length).toBeGreaterThan(3);
    expect(questions.filter((question) => question.store === store && isLost(question))).toEqual([]);
  },
);
