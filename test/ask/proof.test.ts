import fc from "fast-check";
import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { feed } from "../support/fixtures.ts";
import { kindsOf, openShop, partOf } from "../support/shop.ts";

const RIGHT = { order: { number: "1042", email: "shopper@example.com" } };
const wrong = (n) => ({ order: { number: String(2000 + n), email: "shopper@example.com" } });

test.each([
  { order: { number: "#1042", email: "  Shopper@Example.COM " } },
  { order: { number: "Order no. 1042", phone: "(202) 555-0142" } },
  { order: { number: 1042, phone: "1 202 555 0142" } },
  { message: "where is order 1042? my email is shopper@example.com." },
  { message: "#1042 +1 202-555-0142" },
  { message: "1042, shopper@example.com" },
  { message: "1042 202 555 0142" },
  { message: "hi it's shopper@example.com, just wondering about 1042 and 1043" },
  { message: "where is my order of 250 mugs? it's 1042, shopper@example.com" },
  { message: "I placed an order in 2026, number 1042, shopper@example.com" },
  { message: "has my order shipped? it's 1042, placed Dec 1 2026, shopper (at) example (dot) com" },
])("a number and its own contact open the order: %j", async (request) => {
  const shop = await openShop();
  const parts = await shop.ask(request);
  expect(kindsOf(parts)).toEqual(["order"]);
  expect(partOf(parts, "order").order).toEqual({
    number: "#1042",
    status: "shipped",
    placedAt: "2026-12-01T15:00:00.000Z",
    items: [{ title: "Harbor Mug", quantity: 2 }],
    shipments: [{ carrier: "Parcel Post", number: "PP123", url: "https://tracking.example.com/PP123" }],
    asOf: "2026-12-15T12:00:00.000Z",
  });
});

test("a wrong contact, an unknown number and an order with no contact all read the same", async () => {
  const shop = await openShop();
  const claims = [
    { number: "1043", email: "shopper@example.com" },
    { number: "7777", email: "shopper@example.com" },
    { number: "1044", email: "none" },
    { number: "1042", phone: "312 555 0142" },
    { number: "1042", phone: "555 0142" },
  ];
  const replies = [];
  for (const order of claims) replies.push((await shop.ask({ order })).slice(1));

  expect(new Set(replies.map((parts) => JSON.stringify(parts))).size).toBe(1);
  expect(replies[0]).toMatchObject([
    { code: "order_not_found", asOf: "2026-12-15T12:00:00.000Z" },
    { type: "handoff" },
    {},
  ]);
});

test("a placeholder for a contact proves nothing", async () => {
  const orders = [{ number: "1", email: "none", phone: "000-000-0000", status: "shipped" }];
  const shop = await openShop({ files: { "feed.json": feed({ orders }) } });
  expect(kindsOf(await shop.ask({ order: { number: "1", email: "none" } }))).toContain("order_not_found");
  expect(kindsOf(await shop.ask({ order: { number: "1", phone: "000-000-0000" } }))).toContain("order_not_found");
});

test("an order is known by its digits, its confirmation number and its phone in national form", async () => {
  const orders = [
    { number: "#glow3424", confirmationNumber: "XPAV284CT", phone: "+44 7700 900123", status: "shipped" },
  ];
  const shop = await openShop({ files: { "feed.json": feed({ orders }) } });
  for (const number of ["GLOW3424", "3424", "xpav284ct"]) {
    expect(partOf(await shop.ask({ order: { number, phone: "07700 900123" } }), "order").order.number).toBe(
      "#glow3424",
    );
  }
});

test.each([
  ["NO-1001", ["NO1001", "no 1001", "No. 1001"]],
  ["NO1002", ["NO-1002", "no1002"]],
  ["SE-17", ["se17", "SE 17", "SE-17"]],
  ["2026/0042", ["2026/0042", "2026_0042"]],
  ["WEB_26_A7", ["web-26-a7", "WEB_26_A7"]],
  ["#42", ["#42", "order 42"]],
])("order %s is found by the form and in a sentence, however its separators are typed", async (number, typed) => {
  const shop = await openShop({
    files: { "feed.json": feed({ orders: [{ number, email: "a@example.com", status: "shipped" }] }) },
  });
  for (const written of typed) {
    for (const request of [
      { order: { number: written, email: "a@example.com" } },
      `I bought 2 last week, where is ${written}? a@example.com`,
    ]) {
      expect(partOf(await shop.shopper().ask(request), "order")?.order.number, JSON.stringify(request)).toBe(number);
    }
  }
});

test("a proof may come in pieces, and ten bare digits are the number and not a phone", async () => {
  const shop = await openShop();
  expect(kindsOf(await shop.ask("wheres my order"))).toEqual(["order_form"]);
  expect(partOf(await shop.ask("5510428837"), "order_form").number).toBe("5510428837");
  expect(partOf(await shop.ask("Shopper@Example.com"), "order").order.status).toBe("on_hold");
});

test("pieces may come in either order, and a mistyped one can be corrected alone", async () => {
  const shop = await openShop();
  await shop.ask("track my order, I'm shopper@example.com");
  expect(kindsOf(await shop.ask("it's 1024"))).toContain("order_not_found");
  expect(kindsOf(await shop.ask("sorry, 1042"))).toEqual(["order"]);
});

test("asking again does not retry a contact that failed, and an email alone starts a proof", async () => {
  const shop = await openShop();
  await shop.ask("#1042 wrong@example.com");
  for (let n = 0; n < 5; n++) expect(kindsOf(await shop.ask("where is order 1042"))).toEqual(["order_form"]);

  const other = shop.shopper("192.0.2.1");
  await other.ask("my email is shopper@example.com");
  expect(kindsOf(await other.ask("where is order 1042?"))).toEqual(["order"]);
});

test("numbers that differ only in punctuation are different orders", async () => {
  const orders = ["#1001-1", "#10011"].map((number) => ({ number, email: "a@example.com", status: "shipped" }));
  const shop = await openShop({ files: { "feed.json": feed({ orders }) } });
  for (const order of orders) expect(partOf(await shop.ask({ order }), "order").order.number).toBe(order.number);
});

test("a quantity beside an email is a lead, and counts as no attempt", async () => {
  const shop = await openShop();
  for (const message of [
    "quote for 1042 totes please, I'm at shopper@example.com",
    "I want to order 1042 totes, shopper@example.com",
    "1042 totes for shopper@example.com",
  ]) {
    expect(kindsOf(await shop.ask(message))).toEqual(["products", "handoff"]);
  }
  expect((await shop.rows("counters")).filter(({ key }) => key.startsWith("proof"))).toEqual([]);
});

test("one message is one guess, however many numbers it lists", async () => {
  const shop = await openShop();
  expect(kindsOf(await shop.ask("where is order 1040, #1041 or order 1042? shopper@example.com"))).toContain(
    "order_not_found",
  );
});

test("one proof opens one order, in one conversation", async () => {
  const shop = await openShop();
  await shop.ask(RIGHT);

  expect(kindsOf(await shop.ask("when will it arrive?"))).toEqual(["order"]);
  expect(partOf(await shop.ask("and 1043?"), "order_form").number).toBe("1043");
  expect(kindsOf(await shop.ask("and order 5510428837?"))).toEqual(["order_form"]);
  expect(kindsOf(await shop.shopper("192.0.2.1").ask("where is order 1042"))).toEqual(["order_form"]);
});

onEachDatabase((database) => {
  test("a proof lasts 30 minutes, in new turns, the transcript and a replay alike", async () => {
    const shop = await openShop({ database });
    const request = { ...RIGHT, requestId: "0123456789abcdef0123456789abcdef" };
    await shop.ask(request);

    shop.passMinutes(29);
    expect(kindsOf(await shop.ask("where is my order"))).toEqual(["order"]);
    shop.passMinutes(1);

    expect(JSON.stringify(await shop.transcript())).not.toContain("PP123");
    expect(kindsOf(await shop.ask(request))).toEqual(["order_form"]);
    expect(kindsOf(await shop.ask("where is my order"))).toEqual(["order_form"]);
  });

  test("five failures lock a visitor for 15 minutes, even with the right proof, and lock nobody else", async () => {
    const shop = await openShop({ database });
    for (let n = 0; n < 4; n++) await shop.ask(wrong(n));
    for (let n = 0; n < 3; n++) expect(kindsOf(await shop.ask(RIGHT))).toEqual(["order"]);
    expect(kindsOf(await shop.ask(wrong(4)))).toEqual(["order_not_found", "handoff"]);

    expect(kindsOf(await shop.ask(RIGHT))).toEqual(["locked", "handoff"]);
    expect(kindsOf(await shop.shopper("192.0.2.1").ask(RIGHT))).toEqual(["locked", "handoff"]);
    expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);
    expect(kindsOf(await shop.shopper("192.0.2.2").ask(RIGHT))).toEqual(["order"]);
    shop.passMinutes(15);
    expect(kindsOf(await shop.ask(RIGHT))).toEqual(["order"]);
  });

  test("guesses sent all at once get five tries a visitor and twenty a contact", async () => {
    const shop = await openShop({ database });
    const tries = async (addressOf) => {
      const turns = await Promise.all(Array.from({ length: 30 }, (_, n) => shop.shopper(addressOf(n)).ask(wrong(n))));
      return turns.filter((parts) => kindsOf(parts).includes("order_not_found")).length;
    };

    expect(await tries(() => "192.0.2.1")).toBe(5);
    expect(await tries((n) => `198.51.100.${n}`)).toBe(15);

    const byPhone = { order: { number: "1042", phone: "202 555 0142" } };
    expect(kindsOf(await shop.shopper("203.0.113.1").ask(RIGHT))).toContain("locked");
    expect(kindsOf(await shop.shopper("203.0.113.1").ask(byPhone))).toEqual(["order"]);
  });
});

test("a stored proof that names no contacts opens nothing", async () => {
  const shop = await openShop();
  expect(kindsOf(await shop.ask(RIGHT))).toEqual(["order"]);

  await shop.state.db.updateTable("proofs").set({ contacts: null }).execute();

  expect(kindsOf(await shop.ask("where is my order?"))).toEqual(["order_form"]);
});

test("in any conversation, an order shows only once its own number and its own contact have both been given", async () => {
  const shop = await openShop();
  const contactsOf = {
    "#1042": ["shopper@example.com", "202 555 0142"],
    "#1043": ["stranger@example.com"],
    "#1044": [],
  };
  const number = fc.constantFrom("1042", "#1043", "order 1044", "9999", "");
  const contact = fc.constantFrom(...Object.values(contactsOf).flat(), "nobody@example.com", "%", "");
  const turn = fc.oneof(
    fc
      .tuple(fc.constantFrom("where is my order", "it's", "cancel", ""), number, contact)
      .map((words) => ({ message: `${words.join(" ")}?` })),
    fc.tuple(number, contact).map(([given, email]) => ({ order: { number: given || "0", email: email || "-" } })),
  );
  let shoppers = 0;
  let opened = 0;

  const isProven = fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 4 }), async (turns) => {
    const shopper = shop.shopper(`192.0.2.${++shoppers % 250}`);
    shop.passMinutes(24 * 60);
    for (const [index, request] of turns.entries()) {
      const given = JSON.stringify(turns.slice(0, index + 1));
      for (const { order } of (await shopper.ask(request)).filter(({ type }) => type === "order")) {
        opened++;
        expect(given).toContain(order.number.slice(1));
        expect(contactsOf[order.number].some((own) => given.includes(own))).toBe(true);
      }
    }
  });
  await fc.assert(isProven, { seed: 7, numRuns: 60 });
  expect(opened).toBeGreaterThan(3);
});
