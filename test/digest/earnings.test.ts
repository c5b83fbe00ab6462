import { expect, test } from "vitest";
import { emailHashes } from "../../server/config/secret.ts";
import { forgetPerson } from "../../server/desk/privacy.ts";
import { buildDigestMail } from "../../server/digest/render.tsx";
import { runJobs } from "../../server/worker/jobs.ts";
import { signIn } from "../console/founder.ts";
import { money, order, product, startShopify } from "../sources/connectors/stand-ins/shopify.ts";
import { syncedShop } from "../sources/connectors/synced-shop.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";
import { feed } from "../support/fixtures.ts";
import { cardsOf, lastAnswer } from "../support/shop.ts";

const DAY = 24 * 60;
const TODAY = "2026-12-15";

const post = (shop, route, body) => fetch(`${shop.url}/v1/${route}`, { method: "POST", body: JSON.stringify(body) });
const chat = async (shop, ...messages) => (await lastAnswer(shop, messages.length ? messages : ["mugs"]))[0].id;
const earned = async (shop, day) => (await shop.digest(day)).earnings.last30Days;
const placed = (shop, number, fields) => paidOrder(number, { placedAt: new Date(shop.now()).toISOString(), ...fields });

/** A chat, and a minute later an order whose thank-you page calls. The order is not yet in the records. */
async function buy(shop, number, fields) {
  const conversation = await chat(shop);
  shop.passMinutes(1);
  await post(shop, "orders", { conversation, number });
  return placed(shop, `#${number}`, fields);
}

onEachDatabase((database) => {
  test("each conversation is answered, handed to a person or unanswered, with its ratings, clicks and topics", async () => {
    const shop = await openDeskShop({ database });
    const [{ id: conversation, turn }] = await shop.ask("mugs", { requestId: "a-request-id-long-enough" });
    await chat(shop, "Can I return printed items?");
    await chat(shop, "Harbor Mug in white");
    await chat(shop, "Do you sell kayaks?", "mugs");
    await chat(shop, "I need to talk to a person");
    await shop.openCase(["kayak"]);
    await shop.digest();
    await post(shop, "ratings", { conversation, turn, rating: "up" });
    for (const [type, id] of [
      ["product", "harbor-mug"],
      ["product", "harbor-mug"],
      ["product", "robin@example.com"],
      ["cart", "harbor-mug"],
    ]) {
      expect((await post(shop, "clicks", { conversation, type, id })).status).toBe(200);
    }
    await shop.ask("thanks");

    const { day, topics, wanted } = (await shop.digest()).earnings;

    expect(day).toMatchObject({
      conversations: 6,
      outcomes: { answered: 3, handed: 1, unanswered: 2 },
      ratings: { up: 1, down: 0 },
      clicks: { product: 1, cart: 1 },
    });
    expect(topics[0].topic).toBe("Finding a product");
    expect(topics).toContainEqual({ topic: "Returns", conversations: 1 });
    expect(wanted).toMatchObject([
      { label: expect.stringContaining("kayak"), times: 2 },
      { label: "Harbor Mug, White", lack: "sold_out" },
    ]);
    expect((await buildDigestMail(shop, TODAY)).text).toContain("50% answered, 17% handed to a person, 33% unresolved");
  });

  test("an order counts once it is in the records, less refunds, and never in another's currency", async () => {
    const shop = await openDeskShop({ database });
    const orders = [
      await buy(shop, "1"),
      await buy(shop, "2", { refunded: "50" }),
      await buy(shop, "3", { status: "cancelled" }),
      await buy(shop, "4", { paid: false }),
    ];
    const inEuros = await buy(shop, "5", { total: "20" });
    expect((await earned(shop)).orders.count).toBe(0);

    shop.passMinutes(20 * DAY);
    await shop.importOrders([...orders, placed(shop, "#6")]);
    await shop.importFiles({ "euros.json": feed({ currency: "EUR", orders: [inEuros] }) });

    expect((await earned(shop, TODAY)).orders).toMatchObject({ count: 3, byThankYouPage: 3, leftOut: 2 });
    expect((await buildDigestMail(shop, TODAY)).text).toContain("3 orders followed a chat, for $250.00 and €20.00.");

    await (await shop.caseOn("1")).approve("42");
    shop.passMinutes(1);
    await shop.importOrders([{ ...orders[1], status: "refunded" }]);
    expect((await earned(shop)).revenue.map(({ amountE4 }) => amountE4).sort()).toEqual([1_080_000, 200_000]);
  });

  test("figures outlive expiry and forgetting, and nothing leads to the forgotten", async () => {
    const shop = await openDeskShop({ database, config: { privacy: { keepDays: 2 } } });
    const orders = [await buy(shop, "9001"), await buy(shop, "9002", { email: "other@example.com" })];
    await shop.importOrders(orders);
    const before = await earned(shop);

    const removed = await forgetPerson(shop, emailHashes(SHOPPER, shop.hash)[0]);
    expect(removed.conversations, "the chat that their order followed").toBe(1);
    expect(JSON.stringify(await shop.rows("order_claims"))).not.toContain("9001");
    const late = await buy(shop, "9003", { email: "other@example.com" });
    shop.passMinutes(3 * DAY);
    await runJobs(shop);

    expect(await shop.rows("conversations")).toEqual([]);
    expect(before).toMatchObject({ conversations: 2, orders: { count: 2 } });
    expect(await earned(shop, TODAY)).toMatchObject({
      conversations: 3,
      orders: { count: 2 },
      revenue: before.revenue,
    });
    expect((await shop.digest(TODAY)).conversations).toMatchObject({ count: 3, turns: 3 });
    await shop.importOrders([...orders, late]);
    expect((await earned(shop)).orders.count, "an order that arrives after its chat has expired").toBe(3);
  });
});

test("a call is no evidence for an order from before the chat, after the call or past the window", async () => {
  const shop = await openDeskShop();
  const earlier = placed(shop, "#1");
  shop.passMinutes(1);
  for (const number of ["1", "2"]) await post(shop, "orders", { conversation: await chat(shop), number });
  const [inTime, tooLate] = [await chat(shop), await chat(shop)];
  shop.passMinutes(10);
  const orders = [earlier, placed(shop, "#2")];
  shop.passMinutes(7 * DAY - 10);
  for (const [conversation, number] of [
    [inTime, 3],
    [tooLate, 4],
  ]) {
    orders.push(placed(shop, `#${number}`, { total: String(number) }));
    await post(shop, "orders", { conversation, number });
    shop.passMinutes(1);
  }

  await shop.importOrders(orders);

  expect((await earned(shop)).revenue).toEqual([{ currency: "USD", amountE4: 30_000, orders: 1 }]);
});

test("an order with only a date counts when the call came on that date", async () => {
  const shop = await openDeskShop();

  await shop.importOrders([
    await buy(shop, "1", { placedAt: TODAY }),
    await buy(shop, "2", { placedAt: "2026-12-14" }),
  ]);

  expect((await earned(shop)).orders.count).toBe(1);
});

test("a conversation gets one order and an order one conversation, and no reply tells that an order exists", async () => {
  const shop = await openDeskShop();
  const [greedy, second] = [await chat(shop), await chat(shop)];
  await shop.importOrders(["#1", "#2", "#3"].map((number) => placed(shop, number)));
  const replies = new Set();

  for (const [conversation, number] of [...["#1", "2", "3", "77"].map((one) => [greedy, one]), [second, "1"]]) {
    const response = await post(shop, "orders", { conversation, number });
    replies.add(`${response.status} ${await response.text()}`);
    await shop.digest();
  }

  expect([[...replies], (await earned(shop)).orders.count]).toEqual([['200 {"ok":true}'], 1]);
  expect((await post(shop, "orders", { conversation: "unknown", number: "1" })).status).toBe(404);
  for (const number of ["", "undefined", "robin1@example.com", "1".repeat(41), null]) {
    expect((await post(shop, "orders", { conversation: greedy, number })).status, number).toBe(400);
  }
});

test("the cart link's mark counts the first order that it comes back on, and opens nothing", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, { entry: { pages: false } });
  await shop.sync();
  const parts = await shop.ask("Mug 1");
  const value = new URL(cardsOf(parts)[0].cartUrl).searchParams.get("properties[_floorwalker]");
  const bought = (number, mark) => {
    shop.passMinutes(1);
    const customAttributes = [{ key: "_floorwalker", value: mark }];
    const lineItems = [{ title: "Mug 1", quantity: 1, currentQuantity: 1, customAttributes }];
    const times = { processedAt: shop.time(), updatedAt: shop.time() };
    return order(number, { ...times, lineItems, totalPriceSet: money(`${number}.0`) });
  };

  shopify.store.orders.push(bought(1, "f".repeat(24)), bought(2, value), bought(3, value));
  await shop.later();

  const { text } = await (await signIn(shop)).page("/earnings");
  expect(text).toMatch(/followed a chat1Their revenue, less refundsCA\$2\.00.*#2Tue, Dec 15 · Cart link/);
  expect(parts[0].id + (await shop.rows("conversations"))[0].id).not.toContain(value);
  expect((await post(shop, "orders", { conversation: value, number: "1" })).status).toBe(404);
});
