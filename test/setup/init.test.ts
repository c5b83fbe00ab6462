import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runInit } from "../../server/cli/init.ts";
import { readConfig } from "../../server/config/read.ts";
import { isSiteAddress, parseStoreAddress } from "../../server/setup/store-address.ts";
import { floorwalkerJson } from "../support/cli.ts";
import { feed, POLICY, PRODUCTS } from "../support/fixtures.ts";
import { cardsOf, openShop, partOf, tempFolder, writeFiles } from "../support/shop.ts";
import {
  page,
  servePlainStore,
  serveShopify,
  serveSite,
  serveWooCommerce,
  wooProduct,
} from "../support/storefronts.ts";

const configIn = (dir) => readFileSync(join(dir, "floorwalker.yaml"), "utf8");

async function init(inputs, options) {
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  await runInit(inputs, { yes: true, ...options });
  const [output] = printed.mock.lastCall;
  return options.json ? JSON.parse(output) : output;
}

test("an address alone gives a config, an answer and a tag, and a sync then follows the store", async () => {
  const [site, dir] = [await serveShopify(), join(tempFolder(), "new")];

  const result = await floorwalkerJson(["init", site.url, "--dir", dir, "--public-url", "ask.example.com"]);

  expect(result).toMatchObject({ platform: "shopify", holds: { products: 3, passages: 2 }, config: { isNew: true } });
  expect(result.tag).toBe('<script async src="https://ask.example.com/widget.js"></script>');
  expect(cardsOf(result.sample.parts)[0]).toMatchObject({ price: { amount: "19.50", currency: "CAD" } });
  expect(readConfig(dir)).toMatchObject({
    store: { name: "Wick & Ember", url: site.url, currency: "CAD" },
    sources: [site.url],
  });

  site.products[0].title = "Brass candlestick";
  await floorwalkerJson(["sync", "--dir", dir]);
  expect(cardsOf(await floorwalkerJson(["ask", "candlestick", "--dir", dir]))[0].id).toBe("item-1");
});

test("it says what it read, shows the answer, and leaves no trace of that in the digest", async () => {
  const [site, dir] = [await servePlainStore(), tempFolder()];

  const output = await init([site.url], { dir, question: "can I return it?" });

  expect(output).toMatch(/Quill & Kiln is a web site.\nRead 2 products and 2 policy passages. Prices are in GBP./);
  expect(output).toMatch(
    /A shopper asks: can I return it\?[\s\S]*within 30 days[\s\S]*widget.js[\s\S]*floorwalker serve/,
  );
  const shop = await openShop(dir, readConfig(dir), {});
  expect(await shop.state.db.selectFrom("turns").selectAll().execute()).toEqual([]);
  await shop.close();
});

test("a store in a folder of its site is listed as a site, with its currency and time zone", async () => {
  const site = await serveWooCommerce([wooProduct(1)], { root: "/store/wp-json/", home: "/store/" });
  const dir = tempFolder();

  await init([`${site.url}/store/product/teacup`], { dir });

  expect(readConfig(dir)).toMatchObject({
    store: { name: "Kiln & Leaf", currency: "JPY", timezone: "Asia/Tokyo" },
    sources: [{ type: "site", url: `${site.url}/store` }],
  });
});

test("whatever a site calls itself stays one value, and every commented setting is a real one", async () => {
  const [site, dir] = [await serveShopify(), tempFolder()];
  const name = 'Wick: "#1" }\ncaps: { day: 999 }';
  site.routes["/meta.json"] = { json: { name, currency: "CAD" } };

  await init([site.url], { dir });

  expect(readConfig(dir)).toMatchObject({ store: { name: name.replace("\n", " ") }, caps: { day: 2 } });
  const uncommented = tempFolder({ "floorwalker.yaml": configIn(dir).replace(/# (?=[a-z]\w+: )/g, "") });
  expect(readConfig(uncommented)).toMatchObject({ trustProxy: 1, digest: { at: "07:00" } });
});

describe("a config that is already there", () => {
  test("keeps its values and comments, gains what it lacked, and is left alone the second time", async () => {
    const site = await serveShopify();
    const dir = tempFolder({
      "floorwalker.yaml": "# Mine.\nstore:\n  name: My name # Keep.\ncaps: { day: 5 }\nsources:\n  # - ./later\n",
    });

    const { config } = await init([site.url], { dir, json: true });

    expect(config.changed).toEqual(["store.url", "store.currency", "sources"]);
    expect(readConfig(dir)).toMatchObject({ store: { name: "My name" }, caps: { day: 5 }, sources: [site.url] });
    expect(configIn(dir)).toMatch(/# Mine.[\s\S]*# Keep.[\s\S]*# - .\/later/);
    const before = configIn(dir);
    expect(await init([`${site.url}/`], { dir })).toMatch(/Kept .* as it was/);
    expect(configIn(dir)).toBe(before);
  });

  test("gives way to a flag", async () => {
    const dir = tempFolder({ "floorwalker.yaml": "store: { name: Old, currency: USD }" });

    await init([], { dir, name: "New" });

    expect(readConfig(dir).store).toMatchObject({ name: "New", currency: "USD" });
  });

  test.each([
    ["is another store's", "store: { url: https://other.example.com }", /a folder serves one store/],
    ["has a fault", "stor: {}", /line 1: unknown key stor/],
  ])("stops it, untouched, when it %s", async (_, text, message) => {
    const [site, dir] = [await serveShopify(), tempFolder({ "floorwalker.yaml": text })];

    await expect(init([site.url], { dir })).rejects.toThrow(message);
    expect([configIn(dir), site.requests]).toEqual([text, []]);
  });
});

describe("with no address", () => {
  test("it says what to export, and takes those files on a second run", async () => {
    const dir = tempFolder({ "exports/returns.md": POLICY });
    expect(await init([], { dir })).toMatch(/Products > Export/);

    const { sample } = await init([join(dir, "exports")], {
      dir,
      json: true,
      url: "shop.example.com",
      currency: "eur",
    });

    expect(partOf(sample.parts, "quote").url).toMatch(/^https:\/\/shop.example.com\//);
    expect(readConfig(dir)).toMatchObject({ store: { currency: "EUR" }, sources: ["./exports"] });
    expect(configIn(dir)).toContain("# The digest and the daily cap");
  });

  test("a column that the merchant names is used, by the worker too", async () => {
    const dir = tempFolder({ "goods.csv": "Thing,Price\nMug,4.50\n" });
    const file = join(dir, "goods.csv");
    await expect(init([file], { dir })).rejects.toThrow(/--column title=/);

    await init([file], { dir, column: ["title=Thing"] });
    writeFiles(dir, { "goods.csv": "Thing,Price\nMug,4.50\nJug,9.00\n" });

    expect(await floorwalkerJson(["sync", "--dir", dir])).toMatchObject({ sources: [{ products: 2 }] });
  });

  test("a file outside the folder is listed by its whole path", async () => {
    const [dir, file] = [tempFolder(), join(tempFolder({ "feed.json": feed({ products: PRODUCTS }) }), "feed.json")];

    await init([file], { dir });

    expect(readConfig(dir).sources).toEqual([file]);
  });
});

test("a page that robots.txt keeps the crawl from is read when the merchant names it", async () => {
  const [site, dir] = [await serveShopify(), tempFolder()];
  site.routes["/robots.txt"] = "User-agent: *\nDisallow: /policies/";
  const inputs = [site.url, `${site.url}/policies/refund-policy`];

  expect(await init(inputs, { dir })).toMatch(/2 policy passages(?![\s\S]*Warning)/);
  expect(readConfig(dir).sources).toEqual(inputs);
  expect(await init([site.url], { dir })).not.toContain("Warning");
});

test("a site that cannot be read leaves no config, and a bad flag is refused before any request", async () => {
  const [site, dir] = [await serveSite({ "*": page("Just a moment...") }), tempFolder()];

  await expect(init([site.url], { dir, currency: "dollars" })).rejects.toThrow(/"dollars" is not a currency code/);
  expect(site.requests).toEqual([]);
  await expect(init([site.url], { dir })).rejects.toThrow(/a bot wall.*import the files/);
  expect(existsSync(join(dir, "floorwalker.yaml"))).toBe(false);
});

test("an address is taken as people type it, and told from a file", () => {
  const typed = ["Shop.Example.com", " https://shop.example.com/ ", "shop.example.com/products/mug?variant=1#top"];

  expect(new Set(typed.map(parseStoreAddress))).toEqual(new Set(["https://shop.example.com"]));
  expect(parseStoreAddress("localhost:3000")).toBe("http://localhost:3000");
  for (const bad of [
    "my shop",
    "./exports",
    "products.csv",
    "ftp://example.com",
    "https://a:b@example.com",
    "admin.shopify.com/store/x",
  ]) {
    expect(() => parseStoreAddress(bad)).toThrow();
  }
  const inputs = [
    "shop.example.com",
    "https://example.zip",
    "products.csv",
    "exports",
    "https://example.com/feed.xml?k=1",
    "mistyped.docx",
    "https://example.com/prices.ods",
  ];
  expect(inputs.filter(isSiteAddress)).toEqual(inputs.slice(0, 2));
});
