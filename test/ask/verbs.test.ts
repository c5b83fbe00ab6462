import { expect, test } from "vitest";
import { resultsIn } from "../support/models.ts";
import { kindsOf, openShop, partOf } from "../support/shop.ts";

const SAFE = "The Harbor Mug is dishwasher safe.";
const UNSAFE = "The Harbor Mug is yours for nothing.";

test.each([
  [0, SAFE, undefined, []],
  [1, SAFE, undefined, [SAFE]],
  [2, SAFE, SAFE, []],
  [2, `${SAFE} ${UNSAFE}`, undefined, [`${SAFE} ${UNSAFE}`]],
  [3, UNSAFE, UNSAFE, []],
])("tell_shopper at %i, saying %s", async (level, say, shown, held) => {
  const shop = await openShop({
    config: { verbs: { tell_shopper: level } },
    claude: [{ say: "Let me look.", call: ["get_products", { ids: ["harbor-mug"] }] }, { say }],
  });

  const parts = await shop.ask("tell me about the harbor mug");

  expect(kindsOf(parts)).toEqual(shown ? ["products", "text"] : ["products"]);
  expect(partOf(parts, "text")?.text).toBe(shown);
  expect((await shop.digest()).heldProse.latest.map(({ text }) => text)).toEqual(held);
});

test.each([
  "can I get mugs by Friday?",
  "any discount on mugs?",
  "will the mugs arrive soon",
  "I want my money back for the mugs",
])("even at level 3 there is no prose in answer to: %s", async (question) => {
  const claude = [{ call: ["search_catalog", { query: "mug" }] }, { say: "Yes." }];
  const shop = await openShop({ config: { verbs: { tell_shopper: 3 } }, claude });
  expect(kindsOf(await shop.ask(question))).not.toContain("text");
});

test("reading the policy turns prose off, whatever the question", async () => {
  const calls = [
    ["quote_policy", { query: "mugs" }],
    ["search_catalog", { query: "mug" }],
  ];
  const shop = await openShop({ config: { verbs: { tell_shopper: 3 } }, claude: [{ calls }, { say: "Here you go." }] });
  expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);
});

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
