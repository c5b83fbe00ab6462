// Questions to the demo store, with no key, whose words alone point at the wrong answer.

import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testWithModel as test } from "../support/embeddings.ts";
import { quotesIn } from "../support/policy.ts";
import { cardsOf, kindsOf, lastAnswer, openShop } from "../support/shop.ts";

const ON_THE_TEE = { page: "https://shop.example.com/products/everyday-tee" };
const titlesIn = (parts) => cardsOf(parts).map(({ title }) => title);
const headingsIn = (parts) => quotesIn(parts).map(({ heading }) => heading);

/** Gives the last answer of a new conversation. */
async function openDemo() {
  const shop = await openShop({ files: {}, paths: [join(DEMO_FOLDER, "exports")], hasModel: true });
  return (messages, extra) => lastAnswer(shop, messages, extra);
}

test("a trade show is an occasion, and no exchange", async () => {
  const after = await openDemo();
  const parts = await after(["need giveaways for a trade show, about $2 each"]);

  expect(kindsOf(parts)).toEqual(["closest", "products", "ask_use"]);
  expect(titlesIn(parts)).toContain("Delegate Lanyard");
});

test('"is that ok" gets the same quote again, unless it brings up what another page covers', async () => {
  const after = await openDemo();
  const headings = async (...messages) => headingsIn(await after(messages));

  for (const message of ["my logo is only a jpg is that ok", "My logo is a JPG. Is that ok?"]) {
    expect(await headings("do you deliver to the UK", message), message).toContainEqual(
      expect.stringMatching(/artwork/i),
    );
  }
  const rule = await headings("can i return a mug");
  for (const remark of ["", "i opened the box", "this was a gift", "it has my logo on it"]) {
    expect((await headings("can i return a mug", `${remark} is that ok`)).toSorted(), remark).toEqual(rule.toSorted());
  }
});

test("a search in a size that is not made shows the product, and says so on its card", async () => {
  const after = await openDemo();
  for (const [message, title, label] of [
    ["do u have hoodies in 3xl", "Summit Hoodie", "3XL"],
    ["4XL hoodies", "Summit Hoodie", "4XL"],
    ["do you have polos in extra small", "Clubhouse Polo", "XS"],
  ]) {
    const parts = await after([message]);
    expect(kindsOf(parts), message).toEqual(["closest", "products", "ask_use"]);
    expect(cardsOf(parts), message).toMatchObject([{ title, choice: { label, stock: "not_made" } }]);
  }
  expect(kindsOf(await after(["hoodies in 3xl under $5"]))).toEqual(["no_products", "handoff"]);
});

test("how a product will wear is asked of its record, and damage that is done or in transit of the pages", async () => {
  const after = await openDemo();
  for (const message of ["will the print crack in the wash", "does the logo peel after washing"]) {
    const parts = await after([message], ON_THE_TEE);
    expect(kindsOf(parts), message).toEqual(["products"]);
    expect(cardsOf(parts)[0].details, message).toContain("Machine wash warm; do not iron the print.");
  }
  for (const message of ["the print cracked in the wash", "will the box tear in shipping"]) {
    expect(kindsOf(await after([message], ON_THE_TEE)), message).toContain("quote");
  }
});

test("whether a product takes a logo is answered by its line on decoration", async () => {
  const after = await openDemo();
  for (const message of ["can you put our logo on it", "is it customizable?"]) {
    expect(cardsOf(await after(["journal", message]))[0].details[0], message).toMatch(/^Debossed/);
  }
});

test("a question about a part stays with the cards that have one", async () => {
  const after = await openDemo();

  expect(titlesIn(await after(["mugs", "is the handle big"]))).toEqual(titlesIn(await after(["mugs"])));
});

test("a word that the cards' records happen to have does not keep a question with them", async () => {
  const after = await openDemo();
  const asked = {
    "is the white tee in stock?": /Tee/,
    "is the steel bottle insulated?": /Bottle/,
    "is the large tote on sale?": /Tote/,
  };

  for (const [message, title] of Object.entries(asked)) {
    expect(titlesIn(await after(["mugs", message]))[0], message).toMatch(title);
  }
  expect(titlesIn(await after(["mugs", "will the white tee fade"]))[0]).toMatch(/Tee/);
});

test("a product's name is not taken for a part of cards that never mention it", async () => {
  const after = await openDemo();

  expect(titlesIn(await after(["eco friendly bags", "how much is the canopy"]))).toEqual(["Pavilion Event Canopy"]);
  expect(titlesIn(await after(["mugs", "is the canopy waterproof"]))).toEqual(["Pavilion Event Canopy"]);
  expect(titlesIn(await after(["umbrella", "how big is the canopy"]))).toEqual(["Downpour Umbrella"]);
});

test("a need finds its products, and a word of policy in it finds no quote", async () => {
  const after = await openDemo();
  const needs = {
    "something to keep rain off": /Umbrella|Rain Jacket/,
    "a present for my brother who likes camping": /Chair|Enamel Mug|Flashlight|Blanket/,
    "pens for our delivery drivers": /Pen/,
    "notebooks for tax season": /Notebook|Journal/,
    "gifts for our customer support team": /./,
    "what's on sale": /Lagoon|Foghorn/,
  };
  for (const [message, title] of Object.entries(needs)) {
    const parts = await after([message]);
    expect([titlesIn(parts)[0], headingsIn(parts)], message).toEqual([expect.stringMatching(title), []]);
  }
});

test("what the store lacks is never found, and comes with its categories in the shopper's language", async () => {
  const after = await openDemo();
  for (const message of ["kayaks", "do you sell lawn mowers?", "¿Tienen tazas?", "Ich suche eine Tasse"]) {
    const parts = await after([message]);
    expect(["closest", "no_products"], message).toContain(parts[1].code);
    expect(
      parts.flatMap(({ chips = [] }) => chips),
      message,
    ).toContain("Drinkware");
  }
  expect((await after(["Ich suche eine Tasse"]))[1].lang).toBe("de");
});

test("a question that the pages are silent on gets no quote, but sections to tap", async () => {
  const after = await openDemo();
  for (const message of ["Do you offer gift wrapping?", "do you price match?", "loyalty program?"]) {
    const [, notice, ...rest] = await after([message]);
    expect([notice.code, notice.others.length > 0, headingsIn(rest)], message).toEqual(["not_covered", true, []]);
  }
});

test("a narrowing keeps the earlier ones, and a comparison answers a question of each product", async () => {
  const after = await openDemo();
  const cards = cardsOf(await after(["show me mugs", "in navy", "I can spend about $10"]));
  expect(cards.map(({ title, choice }) => [title, choice.label])).toEqual([
    ["Harbor Mug", "Navy"],
    ["Cove Enamel Mug", "Navy"],
  ]);

  const compared = cardsOf(await after(["harbor mug vs bistro mug", "which holds more?"]));

  expect(compared.map(({ details }) => details[0])).toEqual([
    expect.stringContaining("12 oz"),
    expect.stringContaining("16 oz"),
  ]);
});

test("the thing that is named comes before what only suits its occasion", async () => {
  const after = await openDemo();

  expect(titlesIn(await after(["need 120 shirts for a company picnic"]))[0]).toMatch(/Tee|Polo/);
});

test("a listing is never said to be silent when no product is shown", async () => {
  const after = await openDemo();

  expect(kindsOf(await after(["whats the weather like"]))).not.toContain("not_listed");
});
