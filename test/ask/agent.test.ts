import { expect, test } from "vitest";
import { MODELS } from "../support/api-rules.ts";
import { helpfulModel, resultsIn } from "../support/models.ts";
import { cardsOf, idsOf, kindsOf, modeOf, openShop, partOf } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

const search = (query, more) => ["search_catalog", { query, ...more }];

test.each(Object.keys(MODELS))("%s accepts our requests, and a product turn takes two calls", async (model) => {
  const shop = await openShop({ claude: helpfulModel, config: { model } });

  const parts = await shop.ask("mugs");

  expect([kindsOf(parts), modeOf(parts)]).toEqual([["products", "text"], "claude"]);
  expect(shop.standIn.requests.map((request) => request.model)).toEqual([model, model]);
  expect((await shop.digest()).spend.dayMicros).toBe(shop.standIn.billedMicros);
});

test("the default model is Haiku 5.5, and the prefix is cached across shoppers", async () => {
  const shop = await openShop({ claude: helpfulModel });
  await shop.shopper("192.0.2.1").ask("where is my order", { page: "https://shop.example.com/products/harbor-mug" });
  await shop.shopper("192.0.2.2").ask("can I return a mug?");

  const ledger = await shop.rows("ledger");

  expect(ledger.map(({ model }) => model)).toEqual(["claude-haiku-5-5", "claude-haiku-5-5"]);
  expect(ledger[0].cache_write_tokens).toBeGreaterThan(512);
  expect(ledger[1].cache_read_tokens).toBe(ledger[0].cache_write_tokens);
});

test("cards reach the shopper while the model is still on its next step", async () => {
  const { until, release } = heldBack();
  const shop = await openShop({ claude: [{ call: search("mug") }, { say: "Here are two options.", until }] });
  const response = await shop.post({ message: "mugs" });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();

  let received = "";
  while (!received.includes('"products"')) received += (await reader.read()).value;

  expect(received).not.toContain('"done"');
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  release();
  while (!(await reader.read()).done);
});

test("every call in a step runs, so a mixed question gets cards and a quote and no prose", async () => {
  const shop = await openShop({
    claude: (body) => {
      const [, policy] = resultsIn(body);
      if (!policy) return { calls: [search("harbor mug"), ["quote_policy", { query: "chipped" }]] };
      const ids = policy.passages.filter(({ heading }) => /Damaged|Returns/.test(heading)).map(({ id }) => id);
      const details = ["get_products", { ids: ["harbor-mug"], asked: "dishwasher" }];
      return { say: "Yes to both.", calls: [details, ["quote_policy", { ids: ids.reverse() }]] };
    },
  });

  const parts = await shop.ask("is the Harbor Mug dishwasher safe, and can I return it if it chips?");

  expect(kindsOf(parts)).toEqual(["products", "products", "quote", "quote"]);
  expect(cardsOf(parts)[0].details).toEqual(["Dishwasher safe."]);
  expect(parts.flatMap(({ heading }) => heading ?? [])).toEqual(["Returns", "Damaged goods"]);
});

test("two searches in one step share the cards, and a later one replaces them", async () => {
  const shop = await openShop({
    claude: [
      { calls: [search("mug"), search("bottle")] },
      { say: "" },
      { call: search("mug") },
      { call: search("hoodie") },
    ],
  });
  expect(idsOf(cardsOf(await shop.ask("mugs and bottles")))).toEqual(
    expect.arrayContaining(["harbor-mug", "trail-bottle"]),
  );
  expect(idsOf(cardsOf(await shop.ask("something warm")))).toEqual(["summit-hoodie"]);
});

test("an empty search is reported only if the model finds nothing better", async () => {
  const shop = await openShop({
    claude: [
      { call: search("tazas") },
      { call: search("mug") },
      { say: "" },
      { call: search("mug") },
      { call: search("mug", { maxPrice: 1 }) },
    ],
  });
  expect(kindsOf(await shop.ask("¿tienen tazas?"))).toEqual(["products"]);

  const parts = await shop.ask("mugs for a dollar");

  expect([cardsOf(parts), kindsOf(parts).slice(-2)]).toEqual([[], ["no_products", "handoff"]]);
});

test("a policy question that the router knows takes one call, and no ids means not covered", async () => {
  const shop = await openShop({ claude: [{ call: ["quote_policy", { ids: [] }] }] });

  const parts = await shop.ask("do you take PayPal?");

  expect([kindsOf(parts), modeOf(parts)]).toEqual([["not_covered", "handoff"], "claude"]);
  expect(resultsIn(shop.standIn.requests[0])[0].passages).toHaveLength(4);
  expect((await shop.digest()).unanswered).toMatchObject([
    { question: "do you take PayPal?", code: "not_covered", times: 1 },
  ]);
});

test("pages too long to give whole are cut to the passages that match", async () => {
  const filler = Array.from({ length: 80 }, (_, n) => `## Clause ${n}\n\n${`Legal wording ${n}. `.repeat(60)}`);
  const shop = await openShop({
    files: { "terms.md": `# Terms\n\n${filler.join("\n\n")}\n\n## Returns\n\nThirty days.` },
    claude: helpfulModel,
  });

  const parts = await shop.ask("what is the legal wording on returns?");

  expect(partOf(parts, "quote").text).toBe("Thirty days.");
  expect(JSON.stringify(shop.standIn.requests[0]).length).toBeLessThan(60_000);
});

test.each(["max_tokens", "refusal", "schema_enforcement_failed", "pause_turn"])(
  "a reply that stops on %s shows no prose and runs no tool, and is still paid for",
  async (stop) => {
    const shop = await openShop({ claude: [{ say: "Here are two options.", call: search("hoodie"), stop }] });

    const parts = await shop.ask("bottle");

    expect([kindsOf(parts), idsOf(cardsOf(parts)), modeOf(parts)]).toEqual([["products"], ["trail-bottle"], "direct"]);
    expect((await shop.digest()).spend.dayMicros).toBe(shop.standIn.billedMicros);
  },
);

test("a model that says nothing leaves the turn to direct mode", async () => {
  const shop = await openShop({ claude: [{ say: " " }] });
  const parts = await shop.ask("bottle");
  expect([kindsOf(parts), modeOf(parts)]).toEqual([["products"], "direct"]);
});

test("cards already shown stand when the API then fails", async () => {
  const shop = await openShop({ claude: [{ call: search("mug") }, { fault: "cut" }] });
  expect(kindsOf(await shop.ask("tazas"))).toEqual(["products"]);
});

test("an empty search that the model never got to refine is left to direct mode", async () => {
  const shop = await openShop({ claude: [{ call: search("kayak") }, { fault: "cut" }] });
  const parts = await shop.ask("mugs");
  expect([kindsOf(parts), modeOf(parts)]).toEqual([["products"], "direct"]);
});

test("the half of a question that the model skips is answered by code", async () => {
  const shop = await openShop({ claude: [{ call: ["lookup_order", {}] }] });
  expect(kindsOf(await shop.ask("show me mugs and where is my order?"))).toEqual(["order_form", "products"]);
});

test("a slow API gets no further call once the shopper has waited", async () => {
  const shop = await openShop({
    claude: () => {
      shop.passMinutes(0.3);
      return { call: ["quote_policy", { query: "mugs" }] };
    },
  });
  expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);
  expect(shop.standIn.requests).toHaveLength(1);
});

test("past turns go back as a few summaries, with no tool blocks, policy text or half emoji", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const messages = ["mugs", "can I return it?", "where is my order", `${"a".repeat(399)}😀 mugs \ud83d`];
  for (let turn = 0; turn < 12; turn++) await shop.ask(messages[turn % 4]);

  await shop.ask("where is my order");

  const { messages: sent } = shop.standIn.requests.at(-1);
  expect(sent).toHaveLength(13);
  expect(JSON.stringify(sent)).not.toMatch(/tool_use|thinking|30 days/);
});

test("the model is told what is on screen and whose page this is", async () => {
  const shop = await openShop({ claude: [{ call: search("mug", { quantity: 30 }) }] });
  await shop.ask("30 mugs");

  await shop.ask("and this?", { page: "https://shop.example.com/fr/products/summit-hoodie?email=a@example.com" });

  const context = shop.standIn.requests.at(-1).messages.at(-1).content[0].text;
  expect(context).toContain("page of Summit Hoodie (id summit-hoodie)");
  expect(context).toMatch(/1\. \w+ Mug \(id [\w-]+\); 2\. \w+ Mug/);
  expect(context).toContain('"quantity":30');
  expect(context).not.toContain("example.com");
});

test("clicks, the form and a request for a person make no model call", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const turns = [
    await shop.ask({ click: { type: "chip", text: "Mugs" } }),
    await shop.ask({ click: { type: "product", id: "harbor-mug" } }),
    await shop.ask({ click: { type: "product", id: "gone" } }),
    await shop.ask({ click: { type: "person" } }),
    await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }),
    await shop.ask("get me a human"),
  ];

  expect(turns.flatMap(kindsOf)).toEqual(["products", "products", "no_products", "handoff", "order", "handoff"]);
  expect(new Set(turns.map(modeOf))).toEqual(new Set(["direct"]));
  expect(shop.standIn.requests).toEqual([]);
});
