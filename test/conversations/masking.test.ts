import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scan } from "../../server/conversations/masking.ts";
import { helpfulModel } from "../support/models.ts";
import { openShop } from "../support/shop.ts";

test.each([
  ["mail a.b+tag@mail.example.co.uk, please", "mail [email], please"],
  ["<o'brien@example.com>", "<[email]>"],
  ["josé@münchen.example", "[email]"],
  ["ａｂ＠ｅｘａｍｐｌｅ．ｃｏｍ", "[email]"],
  ["ab\u200b@example.com", "[email]"],
  ["ab @ example.com", "[email]"],
  ["ab [at] example [dot] com", "[email]"],
  ["ab at example dot com", "[email]"],
  ["ab%40example.com", "[email]"],
  ["ab@example,com", "[email]"],
  ["call +1 (202) 555-0142 now", "call [number] now"],
  ["06.12.34.56.78 or 555-0142", "[number] or [number]"],
  ["٠٥٠١٢٣٤٥٦٧", "[number]"],
  ["order 1042 2025550142", "order 1042 [number]"],
  ["202−555−0142, 202·555·0142 or 9800-1200", "[number], [number] or [number]"],
  ["\u200e202\u200e 555\u200e 0142", "[number]"],
  ["ab @ example . com", "[email]"],
  ["my email is ab at example.com", "my email is [email]"],
  ["order 4242-4242-4242 4242", "order [card number]"],
  ["4242 4242 4242 4242", "[card number]"],
  ["order 4242424242424242", "order [card number]"],
  ["3782-822463-10005", "[card number]"],
])("%s is masked", (message, masked) => {
  expect(scan(message).masked).toBe(masked);
});

test.each([
  "250 mugs @ $5.40 by 2026-12-31",
  "I saw it at shop.example.com",
  "$1000-2000 for 500-1000 pens",
  "order #1042 of 12/01/2026",
])("%s is left alone", (message) => {
  expect(scan(message).masked).toBe(message);
});

test("no email survives masking, whatever surrounds it", () => {
  const hides = (before, email, after) => !scan(`${before} ${email} ${after}`).masked.includes(email);
  fc.assert(fc.property(fc.string(), fc.emailAddress(), fc.string(), hides), { seed: 2, numRuns: 1000 });
});

test("no email, phone, card, address or conversation id reaches the model or either database", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const page = "https://shop.example.com/products/harbor-mug?email=shopper@example.com";
  await shop.ask("mugs? I'm shopper@example.com, 202-555-0142, card 4242 4242 4242 4242", { page });
  await shop.ask("where is my order? shopper@example.com");
  await shop.ask({ order: { number: "shopper@example.com", email: "1042" } });
  await shop.ask({ order: { number: "202-555-0142", email: "1042" } });
  await shop.ask({ order: { number: "1042", phone: "202-555-0142" } });
  const [{ id }] = await shop.ask("where is my order");

  const databases = readdirSync(shop.folder).filter((file) => file.includes(".sqlite"));
  const everything = [
    JSON.stringify(shop.standIn.requests),
    ...databases.map((file) => readFileSync(join(shop.folder, file), "latin1")),
  ].join("\n");

  expect(everything).toContain("mugs? I'm [email], [number], card [card number]");
  for (const secret of ["shopper@", "555-0142", "555 0142", "5550142", "4242 4242", "192.0.2.1", id]) {
    expect(everything.includes(secret), secret).toBe(false);
  }
});
