import { expect, test } from "vitest";
import { answersTo, catalogWith } from "../support/catalog.ts";

const URLS = {
  shopify: "/products/harbor-mug",
  accented: "/products/caf%C3%A9-cup",
  pretty: "https://shop.example.com/shop/hats/wool-beanie/",
  plain: "/?product=linen-apron",
  magento: "/canvas-tote.html",
  bare: "/trail-bottle/",
  script: "/product.html?id=7",
  otherScript: "/product.html?id=8",
  red: "/products/sock?variant=1",
  blue: "/products/sock?variant=2",
};

async function expectPages(table) {
  const products = Object.entries(URLS).map(([id, url]) => ({ id, title: id, url }));
  const { catalog } = await catalogWith([...products, { id: "42", title: "Hoodie with Logo", url: "/?p=42" }]);
  expect(answersTo(table, (path) => catalog.atPage(`https://shop.example.com${path}`)?.id ?? null)).toEqual(table);
}

test("a product's page is known by every address that its store gives it", () =>
  expectPages({
    "/products/harbor-mug/?variant=5&utm_source=x&id=7#reviews": "shopify",
    "/fr-CA/collections/mugs/products/Harbor-Mug": "shopify",
    "/collections/news/products/harbor-mug": "shopify",
    "/products/café-cup": "accented",
    "/products/cafe%CC%81-cup": "accented",
    "/de/shop/sale/wool-beanie": "pretty",
    "/product/wool-beanie/": "pretty",
    "/?product=wool-beanie": "pretty",
    "/index.php?lang=fr&product=linen-apron": "plain",
    "/?post_type=product&p=42": "42",
    "/product/hoodie-with-logo/": "42",
    "/?product=hoodie-with-logo": "42",
    "/bags/canvas-tote.html": "magento",
    "/en/trail-bottle": "bare",
    "/product.html?ref=home&id=8": "otherScript",
    "/products/sock?variant=2": "blue",
  }));

test("no other page is taken for a product's", () => {
  const others = `/ /?p=43 /?s=harbor-mug /fr /products /products/harbor /products/%E0%A4%A /harbor-mug /collections/harbor-mug
    /blogs/news/harbor-mug /blogs/products/harbor-mug /pages/harbor-mug /product-category/wool-beanie/ /shop/?p=42
    /shop/tag/wool-beanie /hoodie-with-logo /blog/trail-bottle /mugs.html?p=42 /product.html /post.html?id=7`;
  return expectPages(Object.fromEntries(others.split(/\s+/).map((path) => [path, null])));
});
