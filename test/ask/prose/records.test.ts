// What a record's own wording lets prose say.

import { expect, test } from "vitest";
import { isAccountedFor } from "../../../server/ask/prose/check.ts";
import { toProduct } from "../../../server/sources/feed/records.ts";
import { feedProduct } from "../../../server/sources/feed/schema.ts";

const BOTTLE = { id: "bottle", title: "Trail Bottle", price: "24.00", description: "Holds 16 oz." };

function passes(description, claim, fields = {}) {
  const mug = { id: "mug", title: "Harbor Mug", price: "9.00", description, ...fields };
  const products = [mug, BOTTLE].map((product) => toProduct(feedProduct.parse(product), "USD"));
  return isAccountedFor(`The Harbor Mug ${claim}.`, { products, question: "mugs" });
}

test.each([
  ["These aren't dishwasher safe.", "is dishwasher safe"],
  ["Neither microwave safe nor dishwasher safe.", "is dishwasher safe"],
  ["Far from dishwasher safe.", "is dishwasher safe"],
  ["Hardly leakproof.", "is leakproof"],
  ["Almost leakproof.", "is leakproof"],
  ["Dishwasher safe: false", "is dishwasher safe"],
  ["Dishwasher safe: ✗", "is dishwasher safe"],
  ["Dishwasher safe: N", "is dishwasher safe"],
  ["Dishwasher safe: 0", "is dishwasher safe"],
  ["Dishwasher safe? Sadly not.", "is dishwasher safe"],
  ["Dishwasher safe*", "is dishwasher safe"],
  ["Dishwasher safe on the top rack.", "is dishwasher safe"],
  ["Dishwasher safe, apart from the lid.", "is dishwasher safe"],
  ["Dishwasher safe until engraved.", "is dishwasher safe"],
  ["Only the lid is dishwasher safe.", "is dishwasher safe"],
  ["The lid is dishwasher safe. The body is not dishwasher safe.", "is dishwasher safe"],
  ["Lid sold separately.", "comes with a lid"],
  ["Lid and straw available on request.", "comes with a lid"],
  ["Shown with a lid.", "comes with a lid"],
  ["Works with a lid.", "comes with a lid"],
  ["Dishwasher safe with the lid removed.", "is dishwasher safe"],
  ["Compatible with a lid and a straw.", "comes with a straw"],
  ["A mug with an optional lid.", "has a lid"],
  ["Not included:\nLid\nStraw", "comes with a straw"],
  ["Also available:\nLid\nStraw", "comes with a straw"],
  ["Optional features:\nLid", "comes with a lid"],
  ["Plastic. No plastic taste, just coffee.", "is plastic"],
  ["Sold separately\nLid", "comes with a lid"],
  ["Unsuitable for hot drinks.", "is for hot drinks"],
  ["Unsuitable for hot drinks.", "is great for hot drinks"],
  ["Not for children.", "is a nice gift for a child"],
  ["Hot drinks will warp it.", "is for hot drinks"],
  ["Keep it out of the microwave.", "is good for the microwave"],
  ["Sparks in a microwave.", "is good for the microwave"],
  ["Faux leather sleeve.", "has a leather sleeve"],
  ["Plastic with the look of ceramic.", "is ceramic"],
  ["Lighter than steel.", "is steel"],
  ["Copper-colored finish.", "is copper"],
  ["Lead-free glaze.", "has a lead glaze"],
  ["Keeps drinks cold for up to 24 hours.", "keeps drinks cold for 24 hours"],
])("a record that says %j does not vouch that the mug %s", (description, claim) => {
  expect(passes(description, claim)).toBe(false);
});

test.each([
  ["Glossy ceramic mug with straight sides and a wide handle.", "is ceramic"],
  ["Hand-thrown mug with a lid and a push-pull spout.", "comes with a lid"],
  ["Round-bellied ceramic mug with flared corners.", "is ceramic"],
  ["Holds 16 oz, enough for a latte.", "holds 16 oz"],
  ["Ceramic. Lid sold separately.", "is ceramic"],
  ["Features:\nDishwasher safe\nHolds 12 oz", "is dishwasher safe"],
  ["Dishwasher safe: Yes", "is dishwasher safe"],
  ["Dishwasher safe on the top rack.", "is dishwasher safe on the top rack"],
  ["Faux leather sleeve.", "has a faux leather sleeve"],
  ["Key features:\nDishwasher safe\nHolds 12 oz", "holds 12 oz"],
  ["Highlights:\nDishwasher safe", "is dishwasher safe"],
  ["Stainless steel. No plastic taste, just stainless steel.", "is stainless steel"],
  ["Lead-free glaze.", "has a lead-free glaze"],
  ["Keeps drinks cold for up to 24 hours.", "keeps drinks cold for up to 24 hours"],
  ["Unsuitable for hot drinks.", "is a nice gift"],
])("a record that says %j vouches that the mug %s", (description, claim) => {
  expect(passes(description, claim)).toBe(true);
});

test("a tag does not outweigh a denial", () => {
  expect(passes("", "is leakproof", { tags: ["leakproof"] })).toBe(true);
  expect(passes("The lid isn't leakproof.", "is leakproof", { tags: ["leakproof"] })).toBe(false);
});

test.each([
  ["Weighs 20 oz. Holds 10 oz.", ["holds less", "holds 10 oz", "weighs 20 oz"], ["holds more", "holds 20 oz"]],
  ["Holds 10 oz and weighs 20 oz.", ["holds less"], ["weighs 10 oz", "is a 20 oz mug"]],
  ["Weighs 20 oz.", [], ["holds more", "holds less"]],
  ["Holds 10 oz or 20 oz.", [], ["holds more", "holds less"]],
  ["Has a sleeve of 18 oz canvas.", [], ["holds more", "holds 18 oz"]],
  [
    "Keeps drinks cold for 24 hours and hot for 12 hours.",
    ["keeps drinks hot for 12 hours"],
    ["keeps drinks hot for 24 hours"],
  ],
])("a figure of %j is said only of what it measures", (description, right, wrong) => {
  expect([...right, ...wrong].filter((claim) => passes(description, claim))).toEqual(right);
});

test("a comma in a price only marks thousands", () => {
  const passing = (price, amounts) => amounts.filter((amount) => passes("", `is ${amount}`, { price }));
  expect(passing("500", ["$500", "$5,00", "$50,0", "$0,500"])).toEqual(["$500"]);
  expect(passing("1250", ["$1,250", "$1250.00", "$12,50", "$1,2,50"])).toEqual(["$1,250", "$1250.00"]);
});
