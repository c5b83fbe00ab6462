import { expect, test } from "vitest";
import { findMentions, PHRASES } from "../../../tools/policy/phrases.ts";
import { plainWords } from "../../../tools/policy/words.ts";

const subjectsIn = (text) => findMentions(plainWords(text), "shopper").map(({ subject }) => subject);

test("every phrase matches the text that spells it out", () => {
  const dead = PHRASES.filter((phrase) => {
    const text = phrase.words.join(" ").replaceAll("#", "3").replaceAll("_", "zzz").replaceAll("*", "");
    return !subjectsIn(text).includes(phrase.subject);
  });

  expect(dead.map(({ words }) => words.join(" "))).toEqual([]);
});

test("no phrase counts on a letter that an apostrophe has cut off", () => {
  const cutOff = PHRASES.map(({ words }) => words.join(" ")).filter((text) =>
    /(?:^| )(?:[cdjlmnst]|qu|ll|ve) [aeiouh]|\w (?:s|t|ll|ve)(?: |$)/.test(text),
  );

  expect(cutOff).toEqual([]);
});

test.each([
  ["do you know where it's got to", "tracking"],
  ["la lampe ne s'allume plus", "defective"],
  ["can I trade this mug for a blue one", "exchange"],
  ["can I trade it", "exchange"],
])("%j names its subject", (text, subject) => {
  expect(subjectsIn(text)).toContain(subject);
});

test.each(["giveaways for a trade show", "trade show bags for my team", "fair trade coffee for the office"])(
  "%j is not about an exchange",
  (text) => {
    expect(subjectsIn(text)).not.toContain("exchange");
  },
);
