import { expect, test } from "vitest";
import { readProductPage } from "../../server/sources/formats/json-ld.ts";
import { imported } from "../support/imports.ts";

const URL = "https://shop.example.com/products/mug";
const block = (json) =>
  `<script type="application/ld+json">${typeof json === "string" ? json : JSON.stringify(json)}</script>`;
const offer = (price, more) => ({
  "@type": "Offer",
  price,
  priceCurrency: "EUR",
  availability: "https://schema.org/InStock",
  ...more,
});
const mug = (more) => ({ "@type": "Product", name: "Mug", offers: offer("12.50"), ...more });
const pricesOn = (...blocks) =>
  readProductPage(blocks.map(block).join(""), URL)?.variants.map(({ priceE4 }) => priceE4);

test.each([
  ["a graph", [{ "@graph": [{ "@type": "WebPage" }, mug()] }]],
  [
    "CDATA and a line break",
    [`/*<![CDATA[*/ ${JSON.stringify(mug({ description: "a b" })).replace("a b", "a\nb")} /*]]>*/`],
  ],
  ["a decimal comma", [mug({ offers: offer("12,50") })]],
  ["only a lowest price", [mug({ offers: { "@type": "AggregateOffer", lowPrice: 12.5, highPrice: 20 } })]],
  [
    "a struck-out price first",
    [
      mug({
        offers: { priceSpecification: [{ price: 20, priceType: "https://schema.org/ListPrice" }, { price: 12.5 }] },
      }),
    ],
  ],
  ["a second currency", [mug({ offers: [offer("12.50"), offer("9", { priceCurrency: "GBP" })] })]],
  [
    "a theme and a plugin that both describe it",
    [mug(), mug({ sku: "M1" }), { "@type": "Product", name: "Mug", aggregateRating: {} }],
  ],
  [
    "other products beside it",
    [{ ...mug({ name: "Pen", offers: offer("1") }), url: "/products/pen" }, mug({ url: "/products/mug" })],
  ],
  ["a broken block beside it", ["{", mug({ isRelatedTo: mug({ name: "Pen", offers: offer("1") }) })]],
])("a page's own price is found with %s", (_, blocks) => {
  expect(pricesOn(...blocks)).toEqual([125_000]);
});

test("a page that lists several products, or only a rating, is no product's page", () => {
  expect(pricesOn(mug(), mug({ name: "Pen" }))).toBeUndefined();
  expect(pricesOn({ "@type": "Product", name: "Our shop", aggregateRating: {} })).toBeUndefined();
});

test("a saved page of a product group is a catalog, with a variant for each size", async () => {
  const size = (name, availability) => mug({ name: `Mug ${name}`, size: name, offers: offer(9, { availability }) });
  const group = {
    "@type": "ProductGroup",
    name: "Mug &amp; Lid",
    image: "/m.jpg",
    hasVariant: [size("S", "InStock"), size("L", "OutOfStock")],
  };

  const { kind, products } = await imported(
    "mug.html",
    `<link rel="canonical" href="${URL}">${block(group)}<p>Buy it.</p>`,
  );

  expect([kind, products]).toMatchObject([
    "catalog",
    [
      {
        id: "mug",
        title: "Mug & Lid",
        url: URL,
        image: "https://shop.example.com/m.jpg",
        currency: "EUR",
        variants: [{ options: [{ name: "Size", value: "S" }], stock: "in_stock" }, { stock: "sold_out" }],
      },
    ],
  ]);
});
