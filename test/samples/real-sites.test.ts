// Recorded replies and real stores' pages from FLOORWALKER_SAMPLES, served from loopback. The pages link to the real
// sites, and no name can be looked up here.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { crawlOnce, page, serveShopify, serveSite, serveWooCommerce, sitemap } from "../support/storefronts.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, ...path);
const read = (...path) => readFileSync(sample(...path), "utf8");
const STORES = ["anupam", "cactusenligne", "corliving", "jdcolfashion", "mrbeast", "peppytaps"];

async function siteOf(pages) {
  const site = await serveSite({ "/": page("Shop"), ...pages });
  site.routes["/sitemap.xml"] = sitemap(site.url, Object.keys(pages));
  return site;
}

test.each(STORES)("every saved policy page of %s is found by its name, and is not taken for a wall", async (store) => {
  const files = readdirSync(sample("policies", store));
  const pages = Object.fromEntries(
    files.map((file) => [`/pages/${file.replace(".html", "")}`, read("policies", store, file)]),
  );

  const crawled = await crawlOnce((await siteOf(pages)).url);

  expect(crawled.pages).toEqual(Object.keys(pages).sort());
  const passages = Object.values(pages).flatMap((html) => readPage(store, "html", html, "").passages);
  expect(JSON.parse(crawled.text)).toHaveLength(passages.length);
});

test("saved product pages give a priced product each", async () => {
  const files = readdirSync(sample("catalogs")).filter((file) => file.startsWith("page-"));
  const site = await siteOf(Object.fromEntries(files.map((file) => [`/${file}`, read("catalogs", file)])));

  const { products } = await crawlOnce(site.url);

  expect(products.filter(({ variants }) => variants[0].priceE4 > 0)).toHaveLength(files.length);
});

test("recorded Shopify and Store API replies are read whole", async () => {
  const [shopify, recorded] = [
    await serveShopify(0),
    JSON.parse(read("api-replies", "shopify-products.json")).products,
  ];
  shopify.products.push(...recorded);
  const wooProducts = JSON.parse(read("api-replies", "woo-store-products.json"));

  const fromShopify = await crawlOnce(shopify.url);
  const fromWoo = await crawlOnce((await serveWooCommerce(wooProducts)).url);

  expect(fromShopify.ids).toEqual(recorded.map(({ handle }) => handle).sort());
  expect(fromWoo.products.map(({ variants }) => variants[0].priceE4)).toEqual([100_000, 600_000]);
  expect(fromShopify.warnings + fromWoo.warnings).toBe("");
});
