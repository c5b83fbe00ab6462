// What a shopper says next, once there are cards or an answer on screen.

import { expect, test } from "vitest";
import { feed, ORDERS, POLICY } from "../support/fixtures.ts";
import { quotesIn } from "../support/policy.ts";
import { cardsOf, idsOf, kindsOf, lastAnswer, openShop, partOf } from "../support/shop.ts";

const sized = (Color, Size, stock = "in_stock") => ({ options: { Color, Size }, stock });
const PRODUCTS = [
  ...[9, 12, 15, 18, 21, 24].map((price, at) => ({
    id: `mug-${price}`,
    title: `The ${["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"][at]} Stacking Mug | ${10 + 2 * at} oz`,
    url: `/products/mug-${price}`,
    description:
      "From a leading pottery. The lid is BPA-free and leakproof.\nFits a cup holder.\nWidth (mm): 80\nHeight (mm): 95",
    price: `${price}`,
  })),
  ...["White", "Red"].map((color) => ({
    id: `mixer-${color}`,
    title: `Drink Mixer ${color}`,
    sku: `DX40${color[0]}`,
    description: "Also sold in Red and White.\nOrigin: Italy\nWarranty: 24 months",
    price: "200",
  })),
  {
    id: "jacket",
    title: "Rain Jacket",
    price: "50",
    variants: [sized("Navy", "M"), sized("Navy", "L", "sold_out"), sized("Red", "L"), sized("Red", "XL")],
  },
];
const PAGES = `${POLICY}
## Lower prices

If an item is cheaper within a week of your purchase, we pay you the difference.

## Returning custom items

Printed and engraved items cannot be returned.
`;

const open = (pages = PAGES) =>
  openShop({
    files: { "feed.json": feed({ products: PRODUCTS, orders: ORDERS.slice(0, 2) }), "policy.md": pages },
  });
const on = (id) => ({ page: `https://shop.example.com/products/${id}` });

test("a follow-up carries the last search on", async () => {
  const shop = await open();
  const shown = async (messages, extra) => idsOf(cardsOf(await lastAnswer(shop, messages, extra))).toSorted();

  expect(await shown(["something like this but cheaper"], on("mug-15"))).toEqual(["mug-12", "mug-9"]);
  expect(await shown(["mugs", "anything under 15"])).toEqual(["mug-12", "mug-9"]);
  expect(await shown(["mugs", "anything up to $15"])).toEqual(["mug-12", "mug-15", "mug-9"]);
  expect(await shown(["cheaper?", "more"], on("mug-15"))).toEqual([]);
  expect(await shown(["mugs over $20", "cheaper?"])).toEqual(["mug-12", "mug-15", "mug-18", "mug-9"]);
  expect(await shown(["mugs", "20oz?"])).toEqual(["mug-24"]);
  expect(await shown(["18 oz?"], on("mug-9"))).toEqual(["mug-21"]);
  expect(await shown(["mixers", "in red"])).toEqual(["mixer-Red"]);
  expect(await shown(["mugs under $16", "no not the birch"])).toEqual(["mug-15", "mug-9"]);
  expect(new Set([...(await shown(["mugs"])), ...(await shown(["mugs", "show me more"]))]).size).toBe(6);
});

test("when nothing more fits, the shopper is told so and gets no stand-ins or policy", async () => {
  const shop = await open();
  expect(kindsOf(await lastAnswer(shop, ["mixers", "cheaper?"]))).toEqual(["no_others", "handoff"]);
  expect(kindsOf(await lastAnswer(shop, ["mugs", "more", "any others?"]))).toEqual(["no_others", "handoff"]);
  expect(kindsOf(await lastAnswer(shop, ["mixers", "5kg?"]))).toEqual(["not_listed", "products", "handoff"]);
  expect(partOf(await lastAnswer(shop, ["mixers", "what if it is cheaper next week?"]), "quote").heading).toBe(
    "Lower prices",
  );
});

test("a position counts in the list, though one card has been picked from it since", async () => {
  const shop = await open();
  const list = idsOf(cardsOf(await shop.ask("mugs")));
  await shop.ask("the second one");

  expect(idsOf(cardsOf(await shop.ask("and the third?")))).toEqual([list[2]]);
  expect(idsOf(cardsOf(await shop.ask("compare the first two")))).toEqual(list.slice(0, 2));
  expect(kindsOf(await shop.ask("the less expensive one"))).toEqual(["products"]);
});

test("products are named by part of a long title, by SKU or by their use", async () => {
  const shop = await open();
  const shown = async (message) => idsOf(cardsOf(await lastAnswer(shop, [message])));
  expect(await shown("Oak stacking mug vs Ash stacking mug, how do they differ?")).toEqual(["mug-24", "mug-9"]);
  expect(await shown("DX40R or DX40W which is better")).toEqual(["mixer-Red", "mixer-White"]);
  expect(await shown("is the Elm stacking mug leakproof?")).toEqual(["mug-18"]);
  expect(await shown("something to keep the kids warm in the rain")).toEqual(["jacket"]);
});

test("with a color chosen each size has its stock in that color, and a new color keeps the size", async () => {
  const shop = await open();
  const [navy] = cardsOf(await shop.ask("does the Rain Jacket come in navy?"));
  expect(navy.options[1].values.map(({ stock }) => stock)).toEqual(["in_stock", "sold_out", "not_made"]);
  expect(navy.options[0].values.map(({ stock }) => stock)).toEqual(["in_stock", "in_stock"]);

  expect(cardsOf(await shop.ask("in large?"))[0].choice).toMatchObject({ values: ["Navy", "L"], stock: "sold_out" });
  expect(cardsOf(await shop.ask("and red?"))[0].choice).toMatchObject({ values: ["L", "Red"], stock: "in_stock" });
});

test("a question about a product gets the line that answers it, or none", async () => {
  const shop = await open();
  const lines = async (message, id = "mug-9") => cardsOf(await lastAnswer(shop, [message], on(id)))[0].details;
  for (const message of ["is it lead free?", "does it contain lead", "is it free of cadmium?"]) {
    expect(kindsOf(await lastAnswer(shop, [message], on("mug-9"))), message).toEqual([
      "not_listed",
      "products",
      "handoff",
    ]);
  }
  expect(kindsOf(await lastAnswer(shop, ["whats the lead time on this"], on("mug-9")))).not.toContain("not_listed");
  expect(await lines("is it bpa free")).toEqual(["The lid is BPA-free and leakproof."]);
  expect(await lines("does it leak")).toEqual(["The lid is BPA-free and leakproof."]);
  expect(await lines("how wide is it")).toEqual(["Width (mm): 80"]);
  expect(await lines("fit in a cup holder?")).toEqual(["Fits a cup holder."]);
  expect(cardsOf(await lastAnswer(shop, ["DX40R", "where is it made"]))[0].details).toEqual(["Origin: Italy"]);
  expect(cardsOf(await lastAnswer(shop, ["DX40R", "whats the warranty"]))[0].details).toEqual(["Warranty: 24 months"]);
});

test("a short question stays with what is on screen, be it a product or a page", async () => {
  const shop = await open();
  const mug = (message) => lastAnswer(shop, [message], on("mug-9"));
  expect(cardsOf(await mug("how tall"))).toMatchObject([{ id: "mug-9", details: ["Height (mm): 95"] }]);
  expect(idsOf(cardsOf(await mug("is the mug leakproof")))).toEqual(["mug-9"]);
  expect(cardsOf(await mug("ill take 5"))).toMatchObject([{ id: "mug-9", estimate: { total: { amount: "45.00" } } }]);
  expect(kindsOf(await lastAnswer(shop, ["jackets", "does it come in 3xl"]))).toEqual(["products"]);
  expect(partOf(await lastAnswer(shop, ["how much is shipping", "5kg?"]), "quote").heading).toBe("Shipping");
  expect(quotesIn(await lastAnswer(shop, ["can i return it", "its engraved"]))[0].heading).toBe(
    "Returning custom items",
  );
});

test("a whole question, however short, does not get the passage that was just quoted", async () => {
  const shop = await open();
  for (const message of ["do you sell kayaks", "do u stock violins", "are you hiring", "is there parking"]) {
    const alone = kindsOf(await lastAnswer(shop, [message]));
    for (const before of ["can i return engraved items", "how much is shipping"]) {
      const parts = await lastAnswer(shop, [before, message]);
      expect(quotesIn(parts), message).toEqual([]);
      expect(kindsOf(parts), message).toEqual(alone);
    }
  }
});

test("a whole question in the pages' own words carries on from the passage that was just quoted", async () => {
  const shop = await open(
    `${PAGES}\n## Gift wrap\n\nWe wrap in paper, for a fee of $3.\n\n## Repairs\n\nThe fee is $20.`,
  );
  const headingAfter = async (before) => quotesIn(await lastAnswer(shop, [before, "is there a fee"]))[0]?.heading;

  expect(await headingAfter("do you gift wrap")).toBe("Gift wrap");
  expect(await headingAfter("do you do repairs")).toBe("Repairs");
});

test("a large quantity is offered a quote, even where nothing is priced in bulk", async () => {
  const shop = await open();
  const parts = await shop.ask("can i get a price on 40 rain jackets? reach me at lee@example.com");
  expect(cardsOf(parts)[0].estimate.total.amount).toBe("2000.00");
  expect(partOf(parts, "handoff").draft).toContain("40 × Rain Jacket");
  expect(kindsOf(await shop.ask("and only 2?"))).toEqual(["products"]);
});

test("goods with a logo get the rule on custom items", async () => {
  const parts = await (await open()).ask("can I return jackets that have our logo on them?");
  expect(parts[1].heading).toBe("Returning custom items");
});

test("a page that only shares a word is not quoted as the size chart or the rule on cancelling", async () => {
  const shop = await open("## Text alerts\n\nReply STOP in order to cancel. We take every measure to honor it.");
  expect(kindsOf(await shop.ask("size chart for this?"))).toEqual(["not_covered", "handoff"]);
  expect(kindsOf(await shop.ask("cancel my order"))).toEqual(["cannot_change", "handoff"]);
  expect(kindsOf(await shop.ask("did that go through?"))).toEqual(["cannot_change", "handoff"]);
});

test("digits too many for the store's order numbers are a phone, and are kept nowhere", async () => {
  const shop = await open();
  await shop.ask("just bought something but no confirmation came");
  expect((await shop.ask("2025550142"))[1]).toEqual({ type: "order_form" });
  expect(JSON.stringify([await shop.rows("turns"), await shop.rows("conversations")])).not.toContain("2025550142");

  expect(partOf(await shop.ask("1042"), "order").order.number).toBe("#1042");
});
