import { expect, test } from "vitest";
import { point, resultsIn } from "../support/models.ts";
import { cardsOf, kindsOf, modeOf, openShop, partOf } from "../support/shop.ts";

const SENTENCE = "The Harbor Mug is the one to get.";
const PICK = { lead: "found", products: [point("harbor-mug", [2], { mark: "pick" })], sentence: SENTENCE };

test.each([
  [0, undefined, undefined, []],
  [1, undefined, undefined, [SENTENCE]],
  [2, "pick", undefined, [SENTENCE]],
  [3, "pick", SENTENCE, []],
])("tell_shopper at %i shows the mark %s and the sentence %s", async (level, mark, shown, held) => {
  const shop = await openShop({ config: { verbs: { tell_shopper: level } }, claude: [{ answer: PICK }] });

  const parts = await shop.ask("tell me about the harbor mug");

  expect(kindsOf(parts)).toEqual(shown ? ["text", "products"] : ["products"]);
  expect([cardsOf(parts)[0].details, cardsOf(parts)[0].mark?.code]).toEqual([["Dishwasher safe."], mark]);
  expect(partOf(parts, "text")?.text).toBe(shown);
  expect((await shop.digest()).heldProse.latest.map(({ text }) => text)).toEqual(held);
  expect((await shop.rows("turns"))[0].answer.includes(SENTENCE)).toBe(level > 0);
});

test.each([
  "can I get mugs by Friday?",
  "is there a discount code for mugs?",
  "can I return the harbor mug?",
  "I want my money back for the mugs",
  "¿puedo devolver la taza?",
])("even at level 3 there is no sentence in answer to: %s", async (question) => {
  const shop = await openShop({ config: { verbs: { tell_shopper: 3 } }, claude: [{ answer: PICK }] });
  expect(kindsOf(await shop.ask(question))).toEqual(["products"]);
});

test.each([{ passages: ["made-up"] }, { ask: "order" }, { lead: "cannot_change" }, { products: [], lead: "thanks" }])(
  "at level 3 there is no sentence in an Answer that is not about products alone: %j",
  async (more) => {
    const shop = await openShop({ config: { verbs: { tell_shopper: 3 } }, claude: [{ answer: { ...PICK, ...more } }] });
    const parts = await shop.ask("mugs");
    expect([partOf(parts, "text"), modeOf(parts)]).toEqual([undefined, "claude"]);
  },
);

test.each([
  ["search_catalog", { query: "mug" }, "mugs"],
  ["quote_policy", { query: "returns" }, "can I return it?"],
  ["lookup_order", {}, "where is order 1042? shopper@example.com"],
])("%s at level 0 is not offered, and runs for neither the model nor direct mode", async (name, input, question) => {
  const shop = await openShop({ config: { verbs: { [name]: 0 } }, claude: [{ call: [name, input] }] });

  const parts = await shop.ask(question);

  expect(kindsOf(parts)).toEqual(["switched_off", "handoff"]);
  expect(shop.standIn.requests[0].tools.map((tool) => tool.name)).not.toContain(name);
  expect(resultsIn(shop.standIn.requests[1])[0]).toHaveProperty("error");
});

test("with lookup_order at 0, even a right proof opens nothing", async () => {
  const shop = await openShop({ config: { verbs: { lookup_order: 0 } } });
  expect(kindsOf(await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }))).toEqual([
    "switched_off",
    "handoff",
  ]);
});

test("/agents.json shows the levels that are in force", async () => {
  const shop = await openShop({ config: { verbs: { tell_shopper: 1 } } });
  expect(await (await fetch(`${shop.url}/agents.json`)).json()).toEqual({
    agents: [
      { name: "ask", verbs: { search_catalog: 3, get_products: 3, quote_policy: 3, lookup_order: 2, tell_shopper: 1 } },
      { name: "desk", verbs: { propose_refund: 1 } },
    ],
  });
});
