import { expect, test } from "vitest";
import { createProduct, createVariant } from "../../server/sources/entries.ts";
import { atTime } from "../../tools/catalog/pricing.ts";

const REGULAR = { priceE4: 200_000, formerPriceE4: 250_000 };
const REDUCED = { priceE4: 120_000, formerPriceE4: 200_000 };

function onSale(startsAt, endsAt) {
  const sale = { priceE4: 120_000, startsAt, endsAt, regular: REGULAR };
  const variants = [createVariant({ ...REDUCED, sale }), createVariant({ priceE4: 50_000 })];
  return createProduct({ id: "tray", title: "Tray", variants });
}

test.each([
  ["2027-03-01", "2027-03-05", "2027-02-28T23:59:59.999Z", REGULAR],
  ["2027-03-01", "2027-03-05", "2027-03-01T00:00:00.000Z", REDUCED],
  ["2027-03-01", "2027-03-05", "2027-03-05T23:59:59.999Z", REDUCED],
  ["2027-03-01", "2027-03-05", "2027-03-06T00:00:00.000Z", REGULAR],
  [null, "2027-03-05T17:00:00.000Z", "2027-03-05T17:00:00.000Z", REDUCED],
  [null, "2027-03-05T17:00:00.000Z", "2027-03-05T17:00:00.001Z", REGULAR],
  ["2027-03-01", null, "2040-01-01T00:00:00.000Z", REDUCED],
])("a sale from %s to %s gives the right prices at %s", (startsAt, endsAt, now, prices) => {
  const { variants } = atTime(onSale(startsAt, endsAt), Date.parse(now));

  expect(variants).toMatchObject([prices, { priceE4: 50_000 }]);
});

test("the stored product is not changed, and one time's prices do not affect another's", () => {
  const stored = onSale("2027-03-01", "2027-03-05");

  const after = atTime(stored, Date.parse("2027-04-01"));

  expect(stored).toEqual(onSale("2027-03-01", "2027-03-05"));
  expect(atTime(after, Date.parse("2027-03-02"))).toEqual(stored);
});
