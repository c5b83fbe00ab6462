import { expect, test } from "vitest";
import { toCard } from "../../tools/catalog/card.ts";

const variant = (id, size, stock = "in_stock") => ({
  ...{ id, sku: null, options: [{ name: "Size", value: size }], stock },
  ...{ priceE4: 400_000, formerPriceE4: null, breaks: [], image: null },
});

const hoodie = (platform, url) => ({
  ...{ id: "hoodie", title: "Hoodie", platform, url, image: null, currency: "USD", lines: [], tags: [] },
  ...{ minimumQuantity: 1, charges: [], leadTime: null },
  variants: [variant("11", "L"), variant("12", "XL", "sold_out"), variant("a&b=1", "S")],
});

test("a cart link adds the chosen variant and quantity, in each platform's form", () => {
  const shopify = hoodie("shopify", "https://shop.example.com/products/hoodie");
  const woo = hoodie("woocommerce", "https://shop.example.com/?product=hoodie");

  expect(toCard(shopify, { options: ["L"], quantity: 3 }).cartUrl).toBe(
    "https://shop.example.com/cart/add?id=11&quantity=3",
  );
  expect(toCard(woo, { options: ["L"] }).cartUrl).toBe(
    "https://shop.example.com/?product=hoodie&add-to-cart=11&quantity=1",
  );
});

test.each([
  ["no size is chosen", []],
  ["the size is sold out", ["XL"]],
  ["the size is not made", ["XS"]],
  ["the variant's id is not the platform's", ["S"]],
])("there is no cart link when %s", (_, options) => {
  expect(toCard(hoodie("shopify", "https://shop.example.com/products/hoodie"), { options }).cartUrl).toBeUndefined();
});
