import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scan, withoutStreetAddresses } from "../../server/conversations/masking.ts";
import { helpfulModel } from "../support/models.ts";
import { kindsOf, openShop } from "../support/shop.ts";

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
  ["4242 4242 4242 4242 12/27 123", "[card number] [card details]"],
  ["4242424242424242|12|2027|123", "[card number]|[card details]"],
  ["4242424242424242 1227 123 thanks", "[card number] [card details] thanks"],
  ["4242424242424242, exp 12/27, cvv 123", "[card number], exp [card details], cvv [card details]"],
  ["4242424242424242 cvc: 1234 expires March 2029", "[card number] cvc: [card details] expires [card details]"],
  ["4242424242424242\nA Shopper\n03/29\n737", "[card number]\nA Shopper\n[card details]\n[card details]"],
  ["4242424242424242 737 09-28", "[card number] [card details] [card details]"],
  [
    "4242424242424242 and the code on the back is 737, ok?",
    "[card number] and the code on the back is [card details], ok?",
  ],
  ["4242424242424242 for 250 mugs at $120 by 12/25", "[card number] for 250 mugs at $120 by 12/25"],
  ["4242424242424242, 250 blue mugs, order #1042", "[card number], 250 blue mugs, order #1042"],
  ["my visa expires 04/28, can I still pay?", "my visa expires [card details], can I still pay?"],
  ["CVV123", "CVV[card details]"],
  ["the security code is 737", "the security code is [card details]"],
  ["expiry date: 12/27", "expiry date: [card details]"],
  ["12/27 123", "[card details]"],
  ["Karte gültig bis 12/27, Prüfnummer 737", "Karte gültig bis [card details], Prüfnummer [card details]"],
])("%s is masked", (message, masked) => {
  expect(scan(message).masked).toBe(masked);
});

test.each([
  "250 mugs @ $5.40 by 2026-12-31",
  "I saw it at shop.example.com",
  "$1000-2000 for 500-1000 pens",
  "order #1042 of 12/01/2026",
  "can I have 250 by 12/27? 500 at most",
  "12/27, 250 mugs possible?",
  "my coupon expires 12/27, and its code is 2025",
  "my gift card expires 12/27",
  "can I pay by card for 250 mugs on 12/27, or 300",
  "is the 3001 CVC 250 gsm, and is the CVC 3001 a CVC 60/40 blend?",
  "expedite 12/27",
])("%s is left alone", (message) => {
  expect(scan(message).masked).toBe(message);
});

test.each([
  ["send it to 12 Elm Street, Springfield", "send it to [address], Springfield"],
  ["I'm at 4500 N. 5th Ave now", "I'm at [address] now"],
  ["my address is 7b Harbor View Drive", "my address is [address]"],
  ["12 rue de la Paix, Paris", "[address], Paris"],
  ["Calle Mayor 5 or Hauptstraße 17a or PO Box 99", "[address] or [address] or [address]"],
  ...["500 USB drive", "250 mugs for the street fair", "100 Main Street totes", "is 2 day shipping the way"].map(
    (same) => [same, same],
  ),
])("a planner reads %s as %s", (message, read) => {
  expect(withoutStreetAddresses(message)).toBe(read);
});

test("no email survives masking, whatever surrounds it", () => {
  const hides = (before, email, after) => !scan(`${before} ${email} ${after}`).masked.includes(email);
  fc.assert(fc.property(fc.string(), fc.emailAddress(), fc.string(), hides), { seed: 2, numRuns: 1000 });
});

test("no email, phone, card, network address or conversation id reaches the model or either database", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const page = "https://shop.example.com/products/harbor-mug?email=shopper@example.com";
  await shop.ask("mugs? I'm shopper@example.com, 202-555-0142, card 4242 4242 4242 4242", { page });
  await shop.ask("where is my order? shopper@example.com");
  await shop.ask({ order: { number: "shopper@example.com", email: "1042" } });
  await shop.ask({ order: { number: "202-555-0142", email: "1042" } });
  await shop.ask({ order: { number: "1042", phone: "202-555-0142" } });
  const other = shop.shopper("192.0.2.2");
  for (const message of ["where is my order?", "3125550187", "where is order 3125550188"]) await other.ask(message);
  await other.ask({ order: { number: "3125550189", email: "a@example.com" } });
  for (const message of ["pay with 4242 4242 4242 4242", "11/29", "737", "737 mugs"]) await other.ask(message);
  const [{ id }] = await shop.ask("where is my order");

  const databases = readdirSync(shop.folder).filter((file) => file.includes(".sqlite"));
  const everything = [
    JSON.stringify(shop.standIn.requests),
    ...databases.map((file) => readFileSync(join(shop.folder, file), "latin1")),
  ].join("\n");

  expect(everything).toContain("mugs? I'm [email], [number], card [card number]");
  for (const secret of [
    "shopper@",
    "555-0142",
    "555 0142",
    "5550142",
    "4242 4242",
    "312555018",
    "11/29",
    "192.0.2.1",
    id,
  ]) {
    expect(everything.includes(secret), secret).toBe(false);
  }
  const said = (await other.transcript()).turns.map(({ message }) => message);
  expect(said.slice(-3)).toEqual(["[card details]", "[card details]", "737 mugs"]);
});

test("a street address is kept for the store, and is neither sent to the model nor taken for an order's number", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const message = "can you send mugs to 1042 Larkspur Road? I'm shopper@example.com";

  expect(kindsOf(await shop.ask(message))).not.toContain("order");
  await shop.ask("and bottles?");

  expect(shop.standIn.requests).toHaveLength(2);
  expect(JSON.stringify(shop.standIn.requests)).not.toMatch(/larkspur/i);
  expect((await shop.transcript()).turns[0].message).toContain("1042 Larkspur Road");
});
