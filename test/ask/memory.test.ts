// What "this" means, and what stays asked for from one turn to the next.

import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testBothWays } from "../support/embeddings.ts";
import { cardsOf, lastAnswer, openShop } from "../support/shop.ts";

const on = (handle) => ({ page: `https://shop.example.com/products/${handle}` });
const openDemo = (hasModel) => openShop({ files: {}, paths: [join(DEMO_FOLDER, "exports")], hasModel });
const totalsIn = (parts) => cardsOf(parts).map(({ id, estimate }) => [id, estimate?.total.amount]);

testBothWays(
  "on a new product's page, a question of policy does not leave the last product in charge",
  async (hasModel) => {
    const shop = await openDemo(hasModel);
    await shop.ask("100 of these in red?", on("harbor-mug"));
    await shop.ask("how long does shipping take?", on("summit-hoodie"));

    const parts = await shop.ask("how much for 250 with a logo?", on("summit-hoodie"));

    expect(totalsIn(parts)).toEqual([["summit-hoodie", "6170.00"]]);
  },
);

testBothWays('"this" is the page\'s product until the shopper points at another', async (hasModel) => {
  const shop = await openDemo(hasModel);
  const last = async (...messages) => cardsOf(await lastAnswer(shop, messages, on("harbor-mug"))).map(({ id }) => id);
  expect(await last("do you have bottles?", "how much is this?")).toEqual(["harbor-mug"]);
  expect(await last("show me the Trail Bottle", "how much is this?")).toEqual(["trail-bottle"]);
});

testBothWays(
  "a quantity and an imprint are read from everyday words, and an option that is not made does not stick",
  async (hasModel) => {
    const shop = await openDemo(hasModel);
    const conversations = [
      [["what's the price of 250 with a logo"], "1405.00"],
      [["do you have it in pink?", "I need 250 with our logo. How much?"], "1405.00"],
      [["250 without a logo"], "1350.00"],
      [["250 with a red and blue logo"], "1460.00"],
      [["250 with a red and blue logo", "and for 300?"], "1550.00"],
      [["100 navy and 150 white"], "1405.00"],
      [["250 with a 6 color logo"], undefined],
    ];
    for (const [messages, total] of conversations) {
      expect(totalsIn(await lastAnswer(shop, messages, on("harbor-mug"))), String(messages)).toEqual([
        ["harbor-mug", total],
      ]);
    }
  },
);
