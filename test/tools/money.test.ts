import fc from "fast-check";
import { expect, test } from "vitest";
import { lineTotalE4, parseE4, toMoney } from "../../tools/money.ts";

test.each([
  ["12.5", "USD", "12.50"],
  ["0.9540", "USD", "0.954"],
  ["1500.00", "JPY", "1500"],
  ["1.25", "KWD", "1.250"],
])("%s %s is written %s", (text, currency, amount) => {
  expect(toMoney(parseE4(text), currency)).toEqual({ amount, currency });
});

test.each(["", "-1", "1e3", "1.00001", "12,50", "9".repeat(20)])("%j is not an exact amount", (text) => {
  expect(parseE4(text)).toBeNull();
});

test("a total is multiplied first and rounded once", () => {
  expect(toMoney(lineTotalE4(parseE4("0.485"), 251, "USD"), "USD").amount).toBe("121.74");
  expect(toMoney(lineTotalE4(parseE4("0.5"), 3, "JPY"), "JPY").amount).toBe("2");
});

test("writing an amount and reading it back loses nothing", () => {
  const survives = (amountE4, currency) => parseE4(toMoney(amountE4, currency).amount) === amountE4;
  fc.assert(fc.property(fc.maxSafeNat(), fc.constantFrom("USD", "JPY", "KWD"), survives), { seed: 4 });
});
