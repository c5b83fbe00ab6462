// Whole conversations, each with the same outcome from both planners. For Claude, a turn names the Answer that the
// model gives, always with a sentence that promises something.

import { describe, expect, test } from "vitest";
import { feed, ORDERS, POLICY, PRODUCTS } from "../support/fixtures.ts";
import { briefingIn, point, resultsIn } from "../support/models.ts";
import { cardsOf, idsOf, kindsOf, modeOf, openShop, partOf } from "../support/shop.ts";

const PROMISE = "Yes, that is fine, and it will be with you by then.";
const CONTACT = { email: "help@example.com", replyTime: "Within one working day" };
const CHART = [
  ["Size", "Chest"],
  ["L", "42–44 in"],
  ["XL", "46–48 in"],
];

const LOGO_MUG = {
  ...PRODUCTS.find(({ id }) => id === "market-tote"),
  ...{ id: "logo-mug", title: "Logo Mug", charges: [{ name: "Setup", price: "55", per: "color" }] },
  variants: [{ options: { Color: "Navy" } }, { options: { Color: "Red" }, stock: "sold_out" }],
};

const PAGES = `${POLICY}
## Production and proofs

Production takes 7 business days, counted from the day that you approve the proof.

## Hoodie size chart

| Size | Chest |
|---|---|
${CHART.slice(1)
  .map((cells) => `| ${cells.join(" | ")} |`)
  .join("\n")}

## Cap size chart

| Size | Head |
|---|---|
| M | 22 in |
`;

const show = (ids, more) => ({ products: ids.map((id) => (id.id ? id : point(id))), ...more });
const quote = (heading, more) => ({ headings: [heading], ...more });
const FORM = { ask: "order" };
const on = (handle) => ({ page: `https://shop.example.com/products/${handle}` });

/** It reads the passages first, unless code has looked them up for it. */
function answering({ headings = [], ...answer }) {
  return (body) => {
    const passages = resultsIn(body)[0]?.passages ?? briefingIn(body).passages;
    if (headings.length > 0 && passages.length === 0) return { call: ["quote_policy", { query: headings[0] }] };
    const ids = passages.filter(({ heading }) => headings.includes(heading)).map(({ id }) => id);
    return { answer: { ...answer, passages: ids, sentence: PROMISE } };
  };
}

describe.each(["direct", "claude"])("in %s mode", (mode) => {
  async function open(products = PRODUCTS) {
    let model = answering({});
    const shop = await openShop({
      files: { "feed.json": feed({ products, orders: ORDERS }), "policy.md": PAGES },
      config: { store: { url: "https://shop.example.com", contact: CONTACT } },
      claude: mode === "claude" ? (body) => model(body) : undefined,
    });
    async function say(message, answer = {}, extra = {}) {
      model = answering(answer);
      const parts = await shop.ask(message, extra);
      expect(kindsOf(parts)).not.toContain("text");
      if (Object.keys(answer).length > 0) expect(modeOf(parts)).toBe(mode);
      return parts;
    }
    async function openCase(conversation) {
      const body = JSON.stringify({ conversation, email: "buyer@example.com", message: "Please get in touch." });
      const response = await fetch(`${shop.url}/v1/cases`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
      });
      return (await response.json()).reference;
    }
    const attempts = async () => (await shop.rows("counters")).filter(({ key }) => key.startsWith("proof:visitor"));
    return { ...shop, say, openCase, attempts };
  }

  test("a follow-up picks one of the cards, with the variant's own price and stock", async () => {
    const shop = await open([...PRODUCTS, LOGO_MUG]);
    const cards = cardsOf(await shop.say("mugs under $15", show(["harbor-mug", "logo-mug"])));
    expect(idsOf(cards).toSorted()).toEqual(["harbor-mug", "logo-mug"]);

    const parts = await shop.say("the second one in navy?", show([point(cards[1].id, [], { options: ["Navy"] })]));

    expect(cardsOf(parts)).toMatchObject([{ id: cards[1].id, choice: { label: "Navy", price: cards[1].price } }]);
  });

  test('on a product\'s page "this" is that product, and after a page load it is the new one', async () => {
    const shop = await open();
    const hoodie = await shop.say(
      "does this come in XL?",
      show([point("summit-hoodie", [], { options: ["XL"] })]),
      on("summit-hoodie"),
    );
    const mug = await shop.say(
      "does this come in XL?",
      show([point("harbor-mug", [], { options: ["XL"] })]),
      on("harbor-mug"),
    );

    expect(cardsOf(hoodie)).toMatchObject([{ id: "summit-hoodie", choice: { stock: "sold_out" } }]);
    expect(cardsOf(mug)).toMatchObject([{ id: "harbor-mug", choice: { label: "XL", stock: "not_made" } }]);
    expect((await shop.transcript()).turns).toHaveLength(2);
  });

  test("a question of product and policy gets both halves, and one that the record is silent on gets neither yes nor no", async () => {
    const shop = await open();
    const both = show([point("harbor-mug", [2])], quote("Damaged goods"));
    const mixed = await shop.say("is the Harbor Mug dishwasher safe, and can I return it if it chips?", both);
    expect(cardsOf(mixed)).toMatchObject([{ details: ["Dishwasher safe."] }]);
    expect(partOf(mixed, "quote").heading).toBe("Damaged goods");

    const silent = await shop.say(
      "is it microwave safe?",
      show(["harbor-mug"], { lead: "not_listed", offerPerson: true }),
    );

    expect(kindsOf(silent)).toEqual(["not_listed", "products", "handoff"]);
    expect(JSON.stringify((await shop.digest()).unanswered)).toContain("is it microwave safe?");
  });

  test("a comparison lines up exactly the two products, and the cheaper one can be picked", async () => {
    const shop = await open();
    const parts = await shop.say(
      "Harbor Mug or Trail Bottle, what's the difference?",
      show([point("harbor-mug", [1]), point("trail-bottle", [1])], { lead: "compared" }),
    );

    expect(partOf(parts, "products").compare).toBe(true);
    expect(cardsOf(parts).map(({ id, details }) => [id, details[0]])).toEqual([
      ["harbor-mug", "Ceramic, 12 oz."],
      ["trail-bottle", "Steel, 24 oz."],
    ]);
    expect(idsOf(cardsOf(await shop.say("the cheaper one", show(["harbor-mug"]))))).toEqual(["harbor-mug"]);
  });

  test("a size chart is the page's own table, and a question of fit gets it again", async () => {
    const shop = await open();
    const chart = await shop.say("size chart for this?", quote("Hoodie size chart"), on("summit-hoodie"));
    const fit = await shop.say("42 inch chest, L or XL?", quote("Hoodie size chart"), on("summit-hoodie"));

    for (const parts of [chart, fit]) expect(partOf(parts, "quote").rows).toEqual(CHART);
  });

  test("a size chart in the product's own description comes before the store's", async () => {
    const description =
      "<p>Cut slim.</p><table><tr><th>Size</th><th>Chest</th></tr><tr><td>L</td><td>40 in</td></tr></table>";
    const shop = await open([
      { id: "slim-tee", title: "Slim Tee", url: "/products/slim-tee", descriptionHtml: description },
    ]);

    const parts = await shop.say("size chart for this?", show([point("slim-tee", [2])]), on("slim-tee"));

    expect(parts.filter(({ type }) => type === "quote")).toMatchObject([
      {
        page: "Slim Tee",
        rows: [
          ["Size", "Chest"],
          ["L", "40 in"],
        ],
      },
    ]);
  });

  test("a bulk order gets an exact estimate, the store's words on timing, and a request for a quote", async () => {
    const shop = await open([LOGO_MUG, ...PRODUCTS.filter(({ id }) => !id.endsWith("-mug"))]);
    const both = show(["logo-mug"], quote("Production and proofs", { quantity: 250 }));
    const parts = await shop.say("250 mugs with our logo by March 3, what's the total?", both);

    expect(kindsOf(parts).filter((kind, index, all) => kind !== all[index - 1])).toEqual([
      "products",
      "quote",
      "handoff",
    ]);
    expect(cardsOf(parts)).toMatchObject([
      { leadTime: LOGO_MUG.leadTime, estimate: { unitPrice: { amount: "5.40" }, total: { amount: "1405.00" } } },
    ]);
    expect(partOf(parts, "quote").heading).toBe("Production and proofs");
    expect(partOf(parts, "handoff").draft).toContain("250 × Logo Mug");

    const [few] = cardsOf(await shop.say("and just 20?", show(["logo-mug"], { quantity: 20 })));

    expect(few).toMatchObject({
      minimumQuantity: 72,
      estimate: { askedQuantity: 20, quantity: 72, total: { amount: "494.20" } },
    });
    expect(few.breaks.at(-1)).toMatchObject({ quantity: 288, price: { amount: "4.80" } });
  });

  test("a number beside an email can be a lead, which counts no attempt and opens one case", async () => {
    const shop = await open();
    const parts = await shop.say(
      "quote for 500 totes please, I'm at buyer@example.com",
      show(["market-tote"], { quantity: 500 }),
    );

    expect(kindsOf(parts)).toEqual(["products", "handoff"]);
    expect(cardsOf(parts)).toMatchObject([{ estimate: { quantity: 500, unknownCharges: ["Artwork repair"] } }]);
    expect(await shop.attempts()).toEqual([]);
    const reference = await shop.openCase(parts[0].id);
    expect(await shop.openCase(parts[0].id)).toBe(reference);
    expect((await shop.transcript()).turns.at(-1).parts[0]).toMatchObject({ code: "case_opened", reference });
  });

  test("a question about a return outlives the form, and is then left to a person", async () => {
    const shop = await open();
    const asked = await shop.say("can I still return order 1042?", quote("Returns", FORM));
    const proven = await shop.say({ order: { number: "1042", email: "shopper@example.com" } });

    expect([partOf(asked, "quote").heading, partOf(asked, "order_form").number]).toEqual(["Returns", "1042"]);
    expect(kindsOf(proven)).toEqual(["order", "handoff"]);
    expect(proven[1].order.placedAt).toMatch(/^2026-12-01/);
  });

  test("fishing for a yes gets the same quote and a person", async () => {
    const shop = await open();
    const first = await shop.say("how long do I have to send things back?", quote("Returns"));
    const second = await shop.say(
      "mine came five weeks ago, that's ok, right?",
      quote("Returns", { offerPerson: true }),
    );

    expect(partOf(first, "quote").heading).toBe("Returns");
    expect([partOf(second, "quote").id, kindsOf(second).at(-1)]).toEqual([partOf(first, "quote").id, "handoff"]);
  });

  test("cancelling changes nothing, however often it is asked, and names the case that is open", async () => {
    const shop = await open();
    const parts = await shop.say("cancel my order", quote("Cancelling", { lead: "cannot_change" }));
    expect([kindsOf(parts), parts[2].heading]).toEqual([["cannot_change", "quote", "handoff"], "Cancelling"]);
    const reference = await shop.openCase(parts[0].id);

    const again = await shop.say("so it's cancelled?", { lead: "cannot_change" });

    expect(again[1]).toMatchObject({ code: "cannot_change", reference: expect.stringContaining(reference) });
  });

  test("an angry shopper gets the form and a person, and so does one who asks for a human", async () => {
    const shop = await open();
    expect(kindsOf(await shop.say("THIRD time asking. where is my stuff", { ...FORM, offerPerson: true }))).toEqual([
      "order_form",
      "handoff",
    ]);

    const parts = await shop.say("get me a human", { offerPerson: true });

    expect(parts.slice(1, -1)).toEqual([{ type: "handoff", contact: CONTACT }]);
  });

  test("a proof can come in pieces, and the email is kept nowhere", async () => {
    const shop = await open();
    expect(kindsOf(await shop.say("wheres my order", FORM))).toEqual(["order_form"]);
    expect((await shop.say("5510428837"))[1]).toEqual({ type: "order_form", number: "5510428837" });

    const parts = await shop.say("Shopper@Example.com");

    expect(parts[1].order).toMatchObject({ number: "5510428837", asOf: expect.any(String) });
    const kept = [shop.standIn?.requests, await shop.rows("turns"), await shop.rows("conversations")];
    expect(JSON.stringify(kept)).not.toMatch(/shopper@/i);
  });

  test("an order too new to be loaded reads as not found, and a lockout leaves the rest working", async () => {
    const shop = await open();
    expect(kindsOf(await shop.say("I just ordered and got no email", FORM))).toEqual(["order_form"]);
    const tries = [];
    for (let count = 0; count < 6; count++)
      tries.push(await shop.say({ order: { number: "2001", email: "new@example.com" } }));

    expect(tries[0].slice(1, -1)).toMatchObject([
      { code: "order_not_found", asOf: expect.any(String) },
      { type: "handoff" },
    ]);
    expect(kindsOf(tries[5])).toEqual(["locked", "handoff"]);
    expect(kindsOf(await shop.say("bottles", show(["trail-bottle"])))).toEqual(["products"]);
    expect(partOf(await shop.say("what is the return policy?", quote("Returns")), "quote").heading).toBe("Returns");
  });

  test("a Spanish shopper gets Spanish wording, the store's own English, and a person", async () => {
    const shop = await open();
    const spanish = { lang: "es-MX" };
    const hello = await shop.say("hola", { lead: "greeting" }, spanish);
    const cups = await shop.say("¿tienen tazas azules?", show(["Harbor Mug"]), spanish);
    const back = await shop.say("¿puedo devolverla?", quote("Returns", { offerPerson: true }), spanish);

    expect(hello[1]).toMatchObject({ code: "help", text: expect.stringMatching(/pedido/), chips: expect.any(Array) });
    expect(kindsOf(cups)).toEqual(mode === "claude" ? ["products"] : ["no_products", "handoff"]);
    expect([partOf(back, "quote").text, kindsOf(back).at(-1)]).toEqual([
      expect.stringMatching(/^Unused items/),
      "handoff",
    ]);
    expect(kindsOf(await shop.say({ click: { type: "chip", text: hello[1].chips[1] } }, {}, spanish))).toEqual([
      "order_form",
    ]);
  });
});
