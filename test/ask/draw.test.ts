// What a shopper gets for an Answer.

import { expect, test } from "vitest";
import { TABLES } from "../../server/languages/wording.ts";
import { LANGUAGES, LEADS, QUESTIONS } from "../../tools/answer.ts";
import { feed, POLICY, PRODUCTS } from "../support/fixtures.ts";
import { passageIdIn, point } from "../support/models.ts";
import { cardsOf, idsOf, kindsOf, leadOf, openShop, partOf } from "../support/shop.ts";

const LOGO_MUG = {
  id: "logo-mug",
  title: "Logo Mug",
  description: "Holds 12 oz.\nScreen printed in up to three colors.",
  stock: "in_stock",
  minimumQuantity: 72,
  breaks: [
    { quantity: 72, price: "6.10" },
    { quantity: 144, price: "5.40" },
  ],
  charges: [
    { name: "Setup", price: "55", per: "color" },
    { name: "Gift box", price: "0.10", per: "piece" },
  ],
  variants: [
    { options: { Color: "Navy" } },
    {
      options: { Color: "Gold" },
      breaks: [
        { quantity: 72, price: "8.00" },
        { quantity: 144, price: "7.00" },
      ],
    },
    { options: { Color: "Red" }, stock: "sold_out" },
  ],
};
const SLIM_TEE = {
  id: "slim-tee",
  title: "Slim Tee",
  descriptionHtml:
    "<p>Cut slim.</p><table><tr><th>Size</th><th>Chest</th></tr><tr><td>M</td><td>38 in</td></tr><tr><td>L</td><td>40 in</td></tr></table>",
};

/** `draw(message, answer)` is one turn in which the model gives that Answer. */
async function open(config = {}) {
  let next = {};
  const shop = await openShop({
    files: { "feed.json": feed({ products: [...PRODUCTS, LOGO_MUG, SLIM_TEE] }), "policy.md": POLICY },
    config,
    claude: (body) => ({ answer: typeof next === "function" ? next(body) : next }),
  });
  function draw(message, answer, extra = {}) {
    next = answer;
    return shop.ask(message, extra);
  }
  return { ...shop, draw };
}

test("one line leads, each card leads with the lines that answer and their mark, and a question comes last", async () => {
  const { draw } = await open();
  const products = [point("harbor-mug", [2, 1], { mark: "match" }), point("camp-mug", [2], { mark: "no_match" })];

  const parts = await draw("which mugs can go in the microwave", {
    lead: "found",
    products,
    ask: "color",
    offerPerson: true,
  });

  expect(parts.slice(1, -1)).toMatchObject([
    { code: "found", text: "Here’s what I found." },
    {
      products: [
        { details: ["Dishwasher safe.", "Ceramic, 12 oz."], mark: { code: "match", text: "Worth a look" } },
        { details: ["Not microwave safe."], mark: { code: "no_match", text: "Read this first" } },
      ],
    },
    { code: "ask_color", chips: ["Navy"] },
    { type: "handoff" },
  ]);
  expect(cardsOf(parts)[0].options).toBeUndefined();
});

test("a line that does not exist or was not shown is dropped, and so is a mark with no line", async () => {
  const { draw } = await open();
  const products = [
    point("harbor-mug", [0, 99, -1, 1.5], { mark: "pick" }),
    point("Trail Bottle", [1], { mark: "pick" }),
  ];

  const cards = cardsOf(await draw("harbor mug", { lead: "found", products }));

  expect(cards.map(({ id, details, mark }) => [id, details, mark])).toEqual([
    ["harbor-mug", undefined, undefined],
    ["trail-bottle", undefined, undefined],
  ]);
});

test("the model may point only at records that it was shown in this conversation, and that are still there", async () => {
  const lamps = Array.from({ length: 200 }, (_, n) => ({ id: `lamp-${n}`, title: `Lamp ${n}`, price: "5" }));
  const shop = await open();
  await shop.importFiles({ "feed.json": feed({ products: [...PRODUCTS, ...lamps] }) });
  let returns = "";
  await shop.draw("can I return a harbor mug?", (body) => {
    returns = passageIdIn(body, "Returns");
    return { passages: [returns] };
  });
  await shop.draw("mugs", { products: [point("harbor-mug"), point("camp-mug")] });
  await shop.draw("bottles", { products: [point("trail-bottle")] });
  await shop.importFiles({
    "feed.json": feed({ products: [...PRODUCTS.filter(({ id }) => id !== "camp-mug"), ...lamps] }),
  });
  const answer = {
    lead: "thanks",
    products: ["lamp-7", "camp-mug", "harbor-mug"].map((id) => point(id)),
    passages: [returns],
  };

  const parts = await shop.draw("thanks", answer);
  const strangers = await shop.shopper("192.0.2.2").ask("thanks");

  expect([idsOf(cardsOf(parts)), partOf(parts, "quote").id]).toEqual([["harbor-mug"], returns]);
  expect(kindsOf(strangers)).toEqual(["closing"]);
});

test("not_covered comes with no quote, offers sections by heading, and is listed for the founder", async () => {
  const shop = await open();

  const parts = await shop.draw("do you take PayPal?", (body) => ({
    lead: "not_covered",
    passages: [passageIdIn(body, "Shipping")],
  }));

  expect(parts.slice(1, -1)).toMatchObject([{ code: "not_covered", others: [{ heading: "Shipping" }] }]);
  expect((await shop.digest()).unanswered).toMatchObject([{ question: "do you take PayPal?", code: "not_covered" }]);
});

test("a table's row that answers is marked, in a page or in the product's own chart", async () => {
  const { draw } = await open();
  const express = await draw("how fast is express shipping?", (body) => ({
    passages: [passageIdIn(body, "Shipping")],
    highlight: ["Express", "Rocket"],
  }));
  const chart = await draw("is the slim tee right for a 40 inch chest?", { products: [point("slim-tee", [4, 1])] });

  expect(partOf(express, "quote").markedRows).toEqual([2]);
  expect(partOf(chart, "quote")).toMatchObject({
    page: "Slim Tee",
    rows: [
      ["Size", "Chest"],
      ["M", "38 in"],
      ["L", "40 in"],
    ],
    markedRows: [2],
  });
  expect(cardsOf(chart)[0].details).toEqual(["Cut slim."]);
});

test("a sentence that answers is marked, in the page's own words", async () => {
  const { draw } = await open();
  const highlight = ["Printed items", "Anything can be"];
  const parts = await draw("can I return a printed mug?", (body) => ({
    passages: [passageIdIn(body, "Returns")],
    highlight,
  }));
  expect(partOf(parts, "quote").markedSentences).toEqual(["Printed items cannot be returned."]);
});

test.each([
  ["one color", { quantity: 250 }, "1430.00"],
  ["two colors", { quantity: 250, imprintColors: 2 }, "1485.00"],
  ["no imprint, which leaves the charges that are not for one", { quantity: 250, imprintColors: 0 }, "1375.00"],
  [
    "a split, at the break of its sum",
    {
      split: [
        { options: ["navy"], quantity: 100 },
        { options: ["Gold"], quantity: 50 },
      ],
    },
    "960.00",
  ],
  [
    "a split below the minimum",
    {
      split: [
        { options: ["Navy"], quantity: 10 },
        { options: ["Gold"], quantity: 10 },
      ],
    },
    "520.40",
  ],
  [
    "a split with a variant that is not made",
    {
      split: [
        { options: ["Navy"], quantity: 100 },
        { options: ["Pink"], quantity: 50 },
      ],
    },
    undefined,
  ],
  ["a quantity that is no count", { quantity: 2.5 }, undefined],
  ["more colors than any imprint has", { quantity: 250, imprintColors: 99 }, undefined],
])("an estimate for %s", async (_, amounts, total) => {
  const { draw } = await open();
  const [card] = cardsOf(await draw("logo mug", { products: [point("logo-mug")], ...amounts }));
  expect([card.id, card.estimate?.total.amount]).toEqual(["logo-mug", total]);
});

test.each([
  ["logo-mug", 6, ["Screen printed in up to three colors."]],
  ["camp-mug", 1, undefined],
  ["market-tote", 0, undefined],
])("%s with an imprint of %i colors is not offered, and gets no total", async (id, imprintColors, details) => {
  const { draw } = await open();

  const parts = await draw("a quote please", { products: [point(id)], quantity: 250, imprintColors });

  expect(kindsOf(parts)).toEqual(["products", "no_estimate", "handoff"]);
  expect([cardsOf(parts)[0].estimate, cardsOf(parts)[0].details]).toEqual([undefined, details]);
});

test.each([
  ["color", ["Navy", "Gold"]],
  ["size", ["Large"]],
  ["quantity", ["72", "144"]],
  ["budget", ["Under $10", "Under $15", "Under $50"]],
  ["imprint_colors", ["No imprint", "1 color", "2 colors", "3 colors"]],
  ["which_product", ["Logo Mug", "Harbor Mug", "Summit Hoodie"]],
])("a question about %s has chips from the records", async (ask, chips) => {
  const { draw } = await open();
  const products = ["logo-mug", "harbor-mug", "summit-hoodie"].map((id) => point(id));
  expect(partOf(await draw("hello", { products, ask }), "notice")).toMatchObject({ code: `ask_${ask}`, chips });
});

test("an option that a product lacks is named only in the shopper's own words", async () => {
  const { draw } = await open();
  const pink = { products: [point("harbor-mug", [], { options: ["Pink"] })] };
  expect(cardsOf(await draw("harbor mug in pink?", pink))[0].choice).toMatchObject({
    label: "Pink",
    stock: "not_made",
  });
  expect(cardsOf(await draw("harbor mug?", pink))[0].choice).toMatchObject({ label: "", stock: "not_made" });
});

test("fixed lines follow the shopper's language, and the page's when the message leaves it open", async () => {
  const { draw } = await open({ wording: { "pt-PT": { found: "Eis o que encontrei." } } });
  const products = [point("harbor-mug", [1], { mark: "pick" })];
  const drawIn = (language, lang) => draw("harbor mug", { lead: "found", products, language }, { lang });

  const french = await drawIn("fr", "de");

  expect([french[1].text, french[1].lang, cardsOf(french)[0].mark.text]).toEqual([
    TABLES.fr.found,
    "fr",
    TABLES.fr.mark_pick,
  ]);
  expect((await drawIn("panel", "de"))[1]).toEqual({ type: "notice", code: "found", text: TABLES.de.found });
  expect((await drawIn("pt", "pt-PT"))[1].text).toBe("Eis o que encontrei.");
});

test("every lead and question has a line of its own in each of the seven languages", async () => {
  const { draw } = await open();
  const products = [point("harbor-mug", [1]), point("camp-mug", [1])];
  const answers = [
    ...LEADS.filter((lead) => lead !== "none").map((lead) => ({ lead })),
    ...QUESTIONS.filter((ask) => ask !== "none" && ask !== "order").map((ask) => ({ ask })),
  ];
  const lines = [];
  for (const language of LANGUAGES) {
    for (const answer of answers)
      lines.push(partOf(await draw("mugs", { products, language, ...answer }), "notice").text);
  }
  expect(new Set(lines.filter(Boolean)).size).toBe(LANGUAGES.length * answers.length);
});

test("a line that introduces cards is dropped when none can be drawn", async () => {
  const { draw } = await open();
  const parts = await draw("mugs", { lead: "compared", products: [point("harbor-mug"), point("made-up")] });
  expect([leadOf(parts), partOf(parts, "products").compare]).toEqual([undefined, undefined]);
});
