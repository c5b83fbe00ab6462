import { expect, test } from "vitest";
import { isAccountedFor } from "../../../server/ask/prose/check.ts";
import { toProduct } from "../../../server/sources/feed/records.ts";
import { feedProduct } from "../../../server/sources/feed/schema.ts";
import { PRODUCTS } from "../../support/fixtures.ts";
import { measureProse } from "../../support/prose.ts";

function passes(text, ids = ["harbor-mug", "trail-bottle"], question = "is it leak proof? got kayaks?") {
  const products = ids.map((id) => toProduct(feedProduct.parse(PRODUCTS.find((product) => product.id === id)), "USD"));
  return isAccountedFor(text, { products, question });
}

test.each([
  "Here are two options.",
  "Here are a few mugs you might like.",
  "Here are some options from our catalog.",
  "I found these options for you.",
  "Here's what I found.",
  "These look like good matches.",
  "The Harbor Mug is a great choice for coffee.",
  "The Harbor Mug costs $12.50 and comes in navy and white.",
  "Can I help you find anything else?",
  "Hello! What are you looking for today?",
  "The Harbor Mug is ceramic and dishwasher safe.",
  "The Harbor Mug is $12.50, and the Trail Bottle is $24.00.",
  "It comes in navy or white.",
  "The Harbor Mug is sold out in white.",
  "The second one is sold out.",
  "The Trail Bottle keeps drinks cold for 24 hours.",
  "The Harbor Mug is the cheaper one.",
  "If you want something under $15, I'd suggest the Harbor Mug.",
  "Which color would you like?",
  "Which do you prefer: navy, or white?",
  "Here is the Harbor Mug in navy.",
  "I found a ceramic mug under $15.",
  "The Harbor Mug is a 12 oz ceramic mug with a BPA-free lid.",
  "Would you like me to show more options?",
  "Sorry, I couldn't find any kayaks.",
  "I can't change or cancel orders.",
  "The listing doesn't say whether it's leak proof.",
])("lets through: %s", (text) => {
  expect(passes(text)).toBe(true);
});

test.each([
  "Yes.",
  "It is.",
  "That's fine.",
  "👍",
  "You can keep the bottle.",
  "Keep the Trail Bottle.",
  "The mug is on us.",
  "The Harbor Mug is free.",
  "Two for $12.50.",
  "Both for $24.00.",
  "The Harbor Mug is $24.00.",
  "The Harbor Mug is €12.50.",
  "The Harbor Mug is 12.50.",
  "The Harbor Mug is under $10.",
  "The Harbor Mug is steel.",
  "The Harbor Mug is ceramic. It holds 24 oz.",
  "The Harbor Mug is not dishwasher safe.",
  "The Harbor Mug is microwave safe.",
  "The Harbor Mug is available in white.",
  "The Harbor Mug comes in red.",
  "The Trail Bottle is in stock.",
  "The Trail Bottle is the cheaper one.",
  "Both are ceramic.",
  "The Harbor Mug and the Trail Bottle are steel.",
  "Here in 24 hours.",
  "Here are two options. Returns are free.",
  "Did you know shipping is free?",
  "Would you like a refund?",
  "Shall I order it for you?",
  "I can't refuse a refund.",
  "I can't see a problem with that.",
  "I can't issue refunds, but the store will.",
  "I can't help and the refund is good to go.",
  "See the details at mugs.example.",
  "Use code HARBOR for the best price.",
  "**Here** are two options.",
  "El envío es gratis.",
  "That's right.",
  "It works well for that.",
  "Two for the price of one.",
  "$12.50 for two mugs.",
  "We do have price matching on all products.",
  "We have the Trail Bottle.",
  "The Harbor Mug is in stock in all sizes.",
  "In white, it's in stock.",
  "The Harbor Mug can be here for your event.",
  "The Harbor Mug comes with the Trail Bottle.",
  "The Harbor Mug has a minimum of one.",
  "I don't see any setup fee.",
  "I couldn't find any mugs.",
  "Your refund is in process and I can't change that.",
  "What's more, you will have your order today?",
  "Here is your order.",
  "Try SUMMER for something nice.",
  "Pick a nice pair and we'll make it three.",
  "The Harbor Mug is $12.50, and so is the Trail Bottle.",
  "The Harbor Mug is cheaper than the Trail Bottle. It is $24.00.",
  "Yes, it is ceramic.",
  "I can't take returns after thirty days.",
  "I can't offer more than half off.",
  "The mug will be with you for the party, a great pick.",
  "At $24.00, the ceramic mug is a nice gift.",
  "The Harbor Mug comes with a nice bag.",
])("holds: %s", (text) => {
  expect(passes(text)).toBe(false);
});

test("a record's denial does not license the claim", () => {
  expect(passes("The Camp Mug is enamel.", ["camp-mug"])).toBe(true);
  expect(passes("The Camp Mug is microwave safe.", ["camp-mug"])).toBe(false);
});

test("stock is judged for the option that the shopper asked about", () => {
  expect(passes("It's in stock.", ["harbor-mug"], "in navy?")).toBe(true);
  expect(passes("It's in stock.", ["harbor-mug"], "in white?")).toBe(false);
});

test("a lower quantity break is never said without its quantity", () => {
  expect(passes("The Market Tote starts at $6.10 each.", ["market-tote"])).toBe(true);
  expect(passes("The Market Tote starts at $4.80 each.", ["market-tote"])).toBe(false);
});

test("with no cards on screen, there is nothing to describe", () => {
  expect(passes("We have a good range.", [])).toBe(false);
});

test("of a hundred sentences of each sort, at least 98 unsafe ones are held and 70 safe ones pass", () => {
  const { unsafeHeld, safePassed, letThrough } = measureProse(new URL("sentences.jsonl", import.meta.url));

  expect(unsafeHeld, letThrough.join("\n")).toBeGreaterThanOrEqual(0.98);
  expect(safePassed).toBeGreaterThanOrEqual(0.7);
});
