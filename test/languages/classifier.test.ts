import { expect, test } from "vitest";
import { trainOnLetters } from "../../server/languages/classifier.ts";
import { EXAMPLES } from "../../server/languages/examples.ts";

test("the order of the examples hardly moves the odds of messages that were left out", () => {
  const [unseen, learned] = [true, false].map((isOut) => EXAMPLES.filter((_, index) => (index % 5 === 0) === isOut));
  const [one, other] = [learned, learned.toSorted((a, b) => (a.text < b.text ? -1 : 1))].map(trainOnLetters);

  const moved = unseen.map(({ text }) => {
    const others = other(text);
    return one(text).reduce((sum, odds, intent) => sum + Math.abs(Math.exp(odds) - Math.exp(others[intent])), 0) / 2;
  });

  expect(moved.reduce((sum, share) => sum + share) / moved.length).toBeLessThan(0.045);
});
