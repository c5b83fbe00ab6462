import { expect, test } from "vitest";
import { dialLink } from "../../widget/panel/parts/dial.ts";

test.each([
  ["+1 202 555 0100", "tel:+12025550100"],
  ["Tel. (202) 555-0100 ext. 12", "tel:2025550100"],
  ["+44 (0)20 7946 0100", "tel:+442079460100"],
  ["(+49) 30 / 555 0100", "tel:+49305550100"],
  ["030/5550100", "tel:0305550100"],
  ["202\u2011555\u20110100", "tel:2025550100"],
  ["202 555 0100 (9-5)", "tel:2025550100"],
  ["202 555 0100 (9am to 5pm)", "tel:2025550100"],
  ["Mon-Fri 9-5: 202 555 0100", "tel:2025550100"],
  ["０３−５５５５−０１００", "tel:0355550100"],
])("%s dials %s", (phone, link) => {
  expect(dialLink(phone)).toBe(link);
});

test.each(["1-800-555-HELP", "202 555 0100 / 202 555 0101", "ask for Sales"])("%s gets no link", (phone) => {
  expect(dialLink(phone)).toBeUndefined();
});
