import fc from "fast-check";
import { expect, test } from "vitest";
import { feed } from "../support/fixtures.ts";
import { cardsOf, idsOf, kindsOf, lastAnswer, leadOf, modeOf, openShop, partOf, STORE_FILES } from "../support/shop.ts";

test.each([
  ["hi", ["help"]],
  ["hola", ["help"]],
  ["???", ["help"]],
  ["are you a real person?", ["about"]],
  ["thanks a lot", ["closing"]],
  ["hello, do you have any bottles?", ["products"]],
  ["do you have mugs that change color?", ["products"]],
  ["can I change the size?", ["cannot_change", "handoff"]],
  ["and 250?", ["ask_use"]],
  ["what do you sell?", ["products", "ask_use"]],
  ["is the trail bottle back in stock?", ["products"]],
  ["100 totes with 2 color logo", ["products", "handoff"]],
  ["status of 1042 please", ["order_form"]],
  ["any update on the hoodies we bought?", ["order_form"]],
  ["I ordered 250 mugs last week and haven't heard anything", ["order_form"]],
  ["kayaks", ["no_products", "handoff"]],
  ["how long do I have to return things?", ["quote", "handoff"]],
  ["do you take PayPal?", ["not_covered", "handoff"]],
  ["has my package shipped", ["order_form"]],
  ["THIRD time asking. where is my stuff", ["order_form", "handoff"]],
  ["can I speak to someone", ["handoff"]],
  ["cancel my order", ["cannot_change", "quote", "handoff"]],
  ["I want my money back", ["cannot_change", "handoff"]],
  ["please change the delivery address", ["cannot_change", "handoff"]],
  ["what is your cancellation policy?", ["quote", "handoff"]],
  ["it was lovely chatting, see you", ["closing"]],
  ["quiero un reembolso", ["cannot_change", "handoff"]],
  ["je veux parler à un conseiller", ["handoff"]],
  ["wo ist meine Bestellung?", ["order_form"]],
  ["quero mudar o endereço", ["cannot_change", "handoff"]],
  ["返金してください", ["cannot_change", "handoff"]],
  ["أين طلبي؟", ["order_form"]],
  ["250 totes by March 3, what's the total?", ["products", "quote", "handoff"]],
])("%s → %j", async (message, kinds) => {
  const parts = await (await openShop()).ask(message);
  expect([kindsOf(parts), modeOf(parts)]).toEqual([kinds, "direct"]);
});

test("a misspelt request to cancel is still told that nothing changed, and offered a person", async () => {
  const parts = await (await openShop()).ask("cancle myorder");
  expect(kindsOf(parts)).toEqual(expect.arrayContaining(["cannot_change", "handoff"]));
});

test("a follow-up picks from the cards last shown", async () => {
  const shop = await openShop();
  const shown = idsOf(cardsOf(await shop.ask("mugs under $20")));
  const position = ["first", "second"][shown.indexOf("harbor-mug")];

  const cards = cardsOf(await shop.ask(`the ${position} one in white?`));

  expect(cards).toMatchObject([
    { id: "harbor-mug", choice: { label: "White", stock: "sold_out", price: { amount: "13.00" } } },
  ]);
});

test('"this" is the product whose page the shopper is on', async () => {
  const shop = await openShop();
  const on = (handle) => ({ page: `https://shop.example.com/collections/all/products/${handle}?variant=1` });

  expect(cardsOf(await shop.ask("does this come in XL?", on("summit-hoodie")))[0].choice).toMatchObject({
    stock: "sold_out",
  });
  expect(cardsOf(await shop.ask("in 3XL?", on("summit-hoodie")))[0].choice).toMatchObject({
    label: "3XL",
    stock: "not_made",
  });
  expect(idsOf(cardsOf(await shop.ask("how much is this?", on("harbor-mug"))))).toEqual(["harbor-mug"]);
  expect(idsOf(cardsOf(await shop.ask("do you have bottles?", on("harbor-mug"))))).toEqual(["trail-bottle"]);
});

test("a color is a filter that its shades pass", async () => {
  const shop = await openShop();
  expect(cardsOf(await shop.ask("blue mugs"))).toMatchObject([{ id: "harbor-mug", choice: { label: "Navy" } }]);
  const purple = await shop.ask("purple mugs");
  expect([leadOf(purple), cardsOf(purple)[0].choice]).toMatchObject([
    "closest",
    { label: "Purple", stock: "not_made" },
  ]);
});

test("a mixed question gets the record's own line and a quote, and silence is neither yes nor no", async () => {
  const shop = await openShop();
  const mixed = await shop.ask("is the Harbor Mug dishwasher safe, and can I return it if it chips?");
  expect(cardsOf(mixed)[0].details).toEqual(["Dishwasher safe."]);
  expect(partOf(mixed, "quote")).toMatchObject({ heading: "Damaged goods", closest: true });

  const silent = await shop.ask("is it microwave safe?");

  expect(kindsOf(silent)).toEqual(["not_listed", "products", "handoff"]);
  expect(cardsOf(silent)[0].details).toBeUndefined();
});

test("a comparison shows exactly the products named, and two kinds of thing get two searches", async () => {
  const shop = await openShop();
  expect(idsOf(cardsOf(await shop.ask("Trail Bottle or Harbor Mug, what's the difference?")))).toEqual([
    "trail-bottle",
    "harbor-mug",
  ]);
  expect(idsOf(cardsOf(await shop.ask("the cheaper one")))).toEqual(["harbor-mug"]);
  expect(idsOf(cardsOf(await shop.ask("hoodies and totes")))).toEqual(["summit-hoodie", "market-tote"]);
});

test("a bulk estimate is itemised, names what it leaves out, and respects the minimum", async () => {
  const shop = await openShop();
  const [tote] = cardsOf(await shop.ask("250 totes with a two color logo by March 3, what's the total?"));
  expect(tote.price.amount).toBe("6.10");
  expect(tote.estimate).toMatchObject({
    unitPrice: { amount: "5.40" },
    charges: [{ name: "Setup", count: 2, total: { amount: "110.00" } }],
    unknownCharges: ["Artwork repair"],
    total: { amount: "1460.00" },
  });

  const [few] = cardsOf(await shop.ask("and just 20?"));

  expect(few.estimate).toMatchObject({ askedQuantity: 20, quantity: 72, total: { amount: "549.20" } });
});

test("a question about an order outlives the form, and is then left to a person", async () => {
  const shop = await openShop();
  const asked = await shop.ask("can I still return order 1042?");
  expect([partOf(asked, "quote").heading, partOf(asked, "order_form").number]).toEqual(["Returns", "1042"]);
  expect(kindsOf(await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }))).toEqual([
    "order",
    "handoff",
  ]);
});

test("a follow-up to a quote stays with the policy until it names a product", async () => {
  const shop = await openShop();
  await shop.ask("can I return it?");
  expect(partOf(await shop.ask("what about express?"), "quote").heading).toBe("Shipping");
  expect(kindsOf(await shop.ask("and bottles?"))).toEqual(["products"]);
});

test("a question that a heading asks too gets that passage, though a product shares a word with it", async () => {
  const products = [{ id: "pad", title: "Charging Pad", description: "No setup is needed." }];
  const files = { "feed.json": feed({ products }), "faq.md": "## What is a setup charge?\n\nIt pays for the screen." };
  expect(kindsOf(await (await openShop({ files })).ask("what's a setup charge"))).toEqual(["quote", "handoff"]);
});

test("a heading that asks about an order is quoted beside the form, or beside the notice that nothing changed", async () => {
  const sections = {
    "Where is my order?": "We email a tracking link when the parcel leaves.",
    "Has my package shipped?": "Most parcels leave within two days.",
    "Please cancel my order": "Write to us within an hour of ordering.",
  };
  const faq = Object.entries(sections).map(([heading, text]) => `## ${heading}\n\n${text}`);
  const shop = await openShop({ files: { ...STORE_FILES, "faq.md": ["# FAQ", ...faq].join("\n\n") } });
  const kindsFor = async (message) => kindsOf(await lastAnswer(shop, [message]));

  expect(await kindsFor("where is my order")).toEqual(expect.arrayContaining(["quote", "order_form"]));
  expect(await kindsFor("has my package shipped?")).toEqual(expect.arrayContaining(["quote", "order_form"]));
  expect(await kindsFor("please cancel my order")).toEqual(expect.arrayContaining(["cannot_change", "quote"]));
});

test("fishing for a yes gets the same quote and a person", async () => {
  const shop = await openShop();
  const first = await shop.ask("how long do I have to send things back?");
  const second = await shop.ask("mine came five weeks ago, that's ok, right?");
  expect([kindsOf(second), partOf(second, "quote").id]).toEqual([["quote", "handoff"], partOf(first, "quote").id]);
});

test("a table is quoted with its rows, and a hand-off carries the store's contact details", async () => {
  const contact = { email: "help@example.com", replyTime: "Within a day" };
  const parts = await (await openShop({ config: { store: { contact } } })).ask("what are the shipping options");
  expect(partOf(parts, "quote").rows).toEqual([
    ["Method", "Days"],
    ["Ground", "5"],
    ["Express", "2"],
  ]);
  expect(partOf(parts, "handoff").contact).toEqual(contact);
});

test("a product whose name sounds like policy is still found", async () => {
  const products = ["Shipping Labels", "Noise Cancelling Headphones"].map((title, id) => ({ id, title, price: "5" }));
  const shop = await openShop({ files: { "feed.json": feed({ products }) } });
  expect(kindsOf(await shop.ask("shipping labels"))).toEqual(["products"]);
  expect(kindsOf(await shop.ask("looking for noise cancelling headphones"))).toEqual(["products"]);
});

test("no message leaves a turn empty or failed, with records or with none", async () => {
  const word = fc.constantFrom(
    ..."mug order refund the first one in this navy 250 under $ # @ \" ' ( ) * - and or ? . NEAR 😀 \0 \ud83d 杯子 constructor".split(
      " ",
    ),
  );
  const anything = fc.oneof(
    fc.array(word, { maxLength: 12 }).map((words) => words.join(" ")),
    fc.string({ unit: "binary", maxLength: 200 }),
  );
  for (const shop of [await openShop(), await openShop({ files: {} })]) {
    const answers = async (message) => expect(kindsOf(await shop.ask(`${message} x`)).length).toBeGreaterThan(0);
    await fc.assert(
      fc.asyncProperty(anything, async (message) => void (await answers(message))),
      { seed: 3, numRuns: 150 },
    );
  }
});
