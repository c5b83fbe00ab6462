// Claude as the planner: what it is given, how few calls it needs, and what becomes of a reply that is no Answer.

import { expect, test } from "vitest";
import { breachOf, MODELS } from "../support/api-rules.ts";
import { feed, PRODUCTS } from "../support/fixtures.ts";
import { briefingIn, helpfulModel, passageIdIn, point, resultsIn } from "../support/models.ts";
import { cardsOf, idsOf, kindsOf, modeOf, openShop, partOf } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

const search = (query, more) => ["search_catalog", { query, ...more }];
const lastBriefing = (shop) => briefingIn(shop.standIn.requests.at(-1));

test.each(Object.keys(MODELS))("%s accepts our requests, and an ordinary turn takes one call", async (model) => {
  const shop = await openShop({ claude: helpfulModel, config: { model, caps: { visitor: 2 } } });

  const turns = [await shop.ask("mugs"), await shop.ask("can I return it?"), await shop.ask("where is my order?")];

  expect(turns.map(kindsOf)).toEqual([["products"], ["quote"], ["order_form"]]);
  expect(turns.map(modeOf)).toEqual(["claude", "claude", "claude"]);
  expect(shop.standIn.requests.map((request) => request.model)).toEqual([model, model, model]);
  expect((await shop.digest()).spend.dayMicros).toBe(shop.standIn.billedMicros);
});

test.each([
  ["a limit", (schema) => Object.assign(schema.properties.products, { maxItems: 4 })],
  ["a map", (schema) => Object.assign(schema, { additionalProperties: { type: "string" } })],
  ["an integer's range", (schema) => Object.assign(schema.properties.quantity, { minimum: 1 })],
])("the stand-in would refuse an Answer's schema with %s in it", async (_, spoil) => {
  const shop = await openShop({ claude: helpfulModel });
  await shop.ask("mugs");
  const [body] = shop.standIn.requests;

  spoil(body.output_config.format.schema);

  expect(breachOf(body, JSON.stringify(body))).toMatch(/strict schema|additionalProperties/);
});

test("the default model is Haiku 5.5, and the prefix is cached across shoppers and days", async () => {
  const shop = await openShop({ claude: helpfulModel });
  await shop.shopper("192.0.2.1").ask("where is my order", { page: "https://shop.example.com/products/harbor-mug" });
  shop.passMinutes(24 * 60);
  await shop.shopper("192.0.2.2").ask("can I return a mug?");

  const ledger = await shop.rows("ledger");

  expect(ledger.map(({ model }) => model)).toEqual(["claude-haiku-5-5", "claude-haiku-5-5"]);
  expect(ledger[0].cache_write_tokens).toBeGreaterThan(512);
  expect(ledger[1].cache_read_tokens).toBe(ledger[0].cache_write_tokens);
  expect(lastBriefing(shop).context).toContain("Today is 2026-12-16.");
});

test("the prefix says what the store sells: each category's count and prices, and a small catalog's titles", async () => {
  const catalogOf = (count) =>
    Array.from({ length: count }, (_, n) => ({
      id: `p${n}`,
      title: `Lamp ${n}`,
      category: ["Desk", "Floor"][n % 2],
      price: `${n + 1}`,
    }));
  const shop = await openShop({ files: { "feed.json": feed({ products: catalogOf(4) }) }, claude: helpfulModel });
  const prefix = async () => (await shop.ask("lamps")) && shop.standIn.requests.at(-1).system[0].text;
  expect(await prefix()).toContain("Desk (2, 1.00 to 3.00): Lamp 0; Lamp 2\nFloor (2, 2.00 to 4.00): Lamp 1; Lamp 3");

  await shop.importFiles({ "feed.json": feed({ products: catalogOf(400) }) });

  expect(await prefix()).toMatch(/400 products.*\nDesk \(200, 1.00 to 399.00\)\nFloor \(200, 2.00 to 400.00\)$/);
});

test("a status reaches the shopper while the model thinks, and is no part of the transcript", async () => {
  const { until, release } = heldBack();
  const shop = await openShop({ claude: [{ answer: { lead: "greeting" }, until }] });
  const response = await shop.post({ message: "hola, ¿me puedes ayudar?" });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();

  let received = "";
  while (!received.includes('"status"')) received += (await reader.read()).value;

  expect(received).toContain("Buscando");
  expect(received).not.toContain('"done"');
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  release();
  while (!(await reader.read()).done);
  expect((await shop.rows("turns"))[0].parts).not.toContain("status");
});

test("the model is given the page's product, the cards on screen and what was last asked for", async () => {
  const shop = await openShop({
    claude: [{ answer: { products: [point("camp-mug"), point("harbor-mug")], quantity: 30 } }],
  });
  await shop.ask("30 mugs");
  await shop.ask("is the second one dishwasher safe?");
  expect(lastBriefing(shop).context).toContain("Cards on screen, in order: camp-mug, harbor-mug");
  expect(lastBriefing(shop).context).toContain('"quantity":30');
  expect(lastBriefing(shop).context).toContain("(2) Dishwasher safe.");

  await shop.ask("and this?", { page: "https://shop.example.com/fr/products/summit-hoodie?email=a@example.com" });

  const { context, productIds } = lastBriefing(shop);
  expect([productIds[0], context.includes("page of summit-hoodie")]).toEqual(["summit-hoodie", true]);
  expect(context).not.toMatch(/Cards on screen|quantity|example\.com/);
});

test("the model is given a proven order's dates and status text, and not its tracking number", async () => {
  const order = { number: "77001", email: "a@example.com", status: "on_hold", statusText: "Awaiting artwork" };
  const orders = [{ ...order, placedAt: "2026-12-01", shipments: [{ number: "PP123" }] }];
  const shop = await openShop({
    files: { "feed.json": feed({ orders }) },
    claude: [{ answer: { orders: ["77001"] } }],
  });
  await shop.ask({ order });

  const parts = await shop.ask("why is it taking so long?");

  expect(kindsOf(parts)).toEqual(["order"]);
  expect(lastBriefing(shop).context).toMatch(/Awaiting artwork\n.*2026-12-01/);
  expect(lastBriefing(shop).context).not.toContain("PP123");
});

test("a long list of options says how many were left out", async () => {
  const variants = Array.from({ length: 45 }, (_, n) => ({ options: { Shade: `Shade ${n}` } }));
  const shop = await openShop({
    files: { "feed.json": feed({ products: [{ id: "paint", title: "Paint", variants }] }) },
    claude: helpfulModel,
  });
  await shop.ask("paint");
  expect(lastBriefing(shop).context).toContain("Shade 39, and 5 more");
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

test("past turns go back as a few summaries that name their passages, with no tool blocks or half emoji", async () => {
  const shop = await openShop({ claude: helpfulModel });
  const messages = ["mugs", "can I return it?", "where is my order", `${"a".repeat(399)}😀 mugs \ud83d`];
  for (let turn = 0; turn < 12; turn++) await shop.ask(messages[turn % 4]);

  await shop.ask("where is my order");

  const { messages: sent } = shop.standIn.requests.at(-1);
  expect(sent).toHaveLength(13);
  expect(JSON.stringify(sent.slice(0, -1))).not.toMatch(/tool_use|thinking|30 days/);
  expect(JSON.stringify(sent.slice(0, -1))).toContain('the passage \\"Returns\\"');
});

test.each([
  ["gifts for our customer support team", { lead: "found", products: [point("Camp Mug")] }, ["products"]],
  ["I want a refund mug", { lead: "found", products: [point("Camp Mug")] }, ["products"]],
  ["will shipping damage them?", { lead: "not_listed" }, ["not_listed"]],
  ["mugs", { lead: "off_topic" }, ["off_topic"]],
])("no word in %j skips the model or overrules it", async (message, answer, kinds) => {
  const parts = await (await openShop({ claude: [{ answer }] })).ask(message);
  expect([kindsOf(parts), modeOf(parts)]).toEqual([kinds, "claude"]);
});

test("the model calls tools when what it was given is not enough, and points at what they return", async () => {
  const shop = await openShop({
    claude: (body) => {
      const [found, pages] = resultsIn(body);
      if (!found) return { calls: [search("harbor mug"), ["quote_policy", { query: "chipped" }]] };
      const { id } = pages.passages.find(({ heading }) => heading === "Damaged goods");
      return { answer: { lead: "listing", products: [point(found.products[0].id, [2])], passages: [id] } };
    },
  });

  const parts = await shop.ask("hola");

  expect(kindsOf(parts)).toEqual(["products", "quote"]);
  expect([cardsOf(parts)[0].details, partOf(parts, "quote").closest]).toEqual([["Dishwasher safe."], undefined]);
});

test("a search can exclude words, browse a category, and ask for sale items or a numeric size", async () => {
  const products = [
    {
      id: "clog",
      title: "Garden Clog",
      category: "Shoes",
      description: "Molded plastic.",
      price: "20",
      formerPrice: "30",
    },
    { id: "sandal", title: "Reed Sandal", category: "Shoes", description: "Plastic-free.", price: "30" },
    {
      id: "boot",
      title: "Fell Boot",
      category: "Boots",
      price: "90",
      variants: [7, 7.5].map((size) => ({ options: { Size: `${size}` } })),
    },
  ];
  const calls = [
    search("", { category: "shoes" }),
    search("shoes", { exclude: ["plastic"] }),
    search("", { onSale: true }),
    search("", { options: ["7.5"] }),
  ];
  const shop = await openShop({ files: { "feed.json": feed({ products }) }, claude: [{ calls }] });

  await shop.ask("hello");

  const found = resultsIn(shop.standIn.requests[1]).map((result) => idsOf(result.products).toSorted());
  expect(found).toEqual([["clog", "sandal"], ["sandal"], ["clog"], ["boot"]]);
});

test.each([
  ["prose", { say: "Here you go!" }],
  ["an Answer with a lead of its own", { say: '{"lead":"Here you go!","products":[]}' }],
  ["half an Answer", { say: '{"lead":"found","products":[{"id":"harb', stop: "max_tokens" }],
  ["a refusal", { answer: { lead: "off_topic" }, stop: "refusal" }],
  ["an Answer that failed its schema", { answer: { lead: "off_topic" }, stop: "schema_enforcement_failed" }],
  ["an Answer with nothing to draw", { answer: { lead: "found", products: [point("made-up")] } }],
  ["a broken stream", { fault: "cut" }],
])("after %s, what the model's own calls found is drawn, or else the local planner answers", async (_, last) => {
  const shop = await openShop({ claude: [{ call: search("hoodie") }, last, last] });

  const [afterACall, alone] = [await shop.ask("hello"), await shop.shopper("192.0.2.2").ask("bottle")];

  expect([kindsOf(afterACall), idsOf(cardsOf(afterACall)), modeOf(afterACall)]).toEqual([
    ["products"],
    ["summit-hoodie"],
    "claude",
  ]);
  expect([kindsOf(alone), idsOf(cardsOf(alone)), modeOf(alone)]).toEqual([["products"], ["trail-bottle"], "direct"]);
});

test("a reply that stops short runs none of its tools, and is still paid for", async () => {
  const shop = await openShop({ claude: [{ call: search("hoodie"), stop: "max_tokens" }] });
  expect(idsOf(cardsOf(await shop.ask("bottle")))).toEqual(["trail-bottle"]);
  expect((await shop.digest()).spend.dayMicros).toBe(shop.standIn.billedMicros);
});

test("with no Answer, searches of one step share the cards, a later step's replace them, and ids are quoted", async () => {
  const script = [
    () => ({ calls: [search("mug"), search("bottle")] }),
    () => ({ say: "" }),
    () => ({ call: search("mug") }),
    () => ({ call: search("hoodie") }),
    () => ({ say: "" }),
    (body) => ({ call: ["quote_policy", { ids: [passageIdIn(body, "Cancelling")] }] }),
    () => ({ say: "" }),
    () => ({ call: ["quote_policy", { ids: [] }] }),
    () => ({ say: "" }),
  ];
  const shop = await openShop({ claude: (body) => script.shift()(body) });

  expect(idsOf(cardsOf(await shop.ask("mugs and bottles")))).toEqual(
    expect.arrayContaining(["harbor-mug", "trail-bottle"]),
  );
  expect(idsOf(cardsOf(await shop.ask("something warm")))).toEqual(["summit-hoodie"]);
  expect(partOf(await shop.ask("what is the return policy?"), "quote").heading).toBe("Cancelling");
  expect(kindsOf(await shop.ask("what is the return policy?"))).toEqual(["not_covered", "handoff"]);
});

test("an empty search is the model's answer only if it had the chance to try again", async () => {
  const shop = await openShop({ claude: [{ call: search("kayak") }, { fault: "cut" }, { call: search("kayak") }] });
  const [cutOff, ended] = [await shop.ask("mugs"), await shop.ask("mugs")];
  expect([kindsOf(cutOff), modeOf(cutOff)]).toEqual([["products"], "direct"]);
  expect([kindsOf(ended), modeOf(ended)]).toEqual([["no_products", "handoff"], "claude"]);
});

test("an order that the proof has drawn stands, whatever the model then does", async () => {
  const shop = await openShop({
    claude: [{ say: '{"lead":', stop: "max_tokens" }, { answer: { orders: ["1042"], ask: "order" } }],
  });
  for (const address of ["192.0.2.1", "192.0.2.2"]) {
    expect(kindsOf(await shop.shopper(address).ask("where is order 1042? shopper@example.com"))).toEqual(["order"]);
  }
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

test("clicks, the form and a bare proof make no model call", async () => {
  const shop = await openShop({
    claude: helpfulModel,
    files: {
      "feed.json": feed({
        products: PRODUCTS,
        orders: [{ number: "1042", email: "a@example.com", status: "shipped" }],
      }),
    },
  });
  const turns = [
    await shop.ask({ click: { type: "chip", text: "Mugs" } }),
    await shop.ask({ click: { type: "product", id: "harbor-mug" } }),
    await shop.ask({ click: { type: "product", id: "gone" } }),
    await shop.ask({ click: { type: "person" } }),
    await shop.ask({ order: { number: "1042", email: "a@example.com" } }),
    await shop.ask("1042, a@example.com"),
  ];

  expect(turns.flatMap(kindsOf)).toEqual(["products", "products", "no_products", "handoff", "order", "order"]);
  expect(new Set(turns.map(modeOf))).toEqual(new Set(["direct"]));
  expect(shop.standIn.requests).toEqual([]);
});
