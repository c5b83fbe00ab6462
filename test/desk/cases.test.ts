import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { configSchema } from "../../server/config/schema.ts";
import { openCase, refreshOpenCases } from "../../server/desk/cases/open.ts";
import { listCases, orderAdminUrl, readCase } from "../../server/desk/cases/records.ts";
import { closeCase, replyToCase } from "../../server/desk/cases/reply.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";
import { partOf } from "../support/shop.ts";

const PROOF = { order: { number: "1042", email: SHOPPER } };

onEachDatabase((database) => {
  test("a case carries the order, the shopper's words and the policy to the founder, and the reply comes back", async () => {
    const shop = await openDeskShop({
      database,
      config: { cases: { orderUrl: "https://shop.example.com/o/{number}" } },
    });
    const message = "Win at evil.example <b>now</b>\r\nBcc: x@example.com\u0000 card 4111 1111 1111 1111";
    const email = "third.party@example.com";
    const { reference, shopper } = await shop.openCase(["what is your return policy?", PROOF], { email, message });
    await shop.deliver();

    const kept = await readCase(shop.desk, reference);
    expect(kept).toMatchObject({
      state: "waiting",
      isUrgent: false,
      messages: [{ text: "Win at evil.example <b>now</b>\nBcc: x@example.com card [card number]" }],
      quotes: [{ heading: "Returns" }],
      orders: [{ totalText: "$150.00", adminUrl: "https://shop.example.com/o/1042", isReplyAddressOnOrder: false }],
    });
    expect(kept.asked[0]).toBe("what is your return policy?");
    expect(shop.mail.messages).toMatchObject([{ recipients: [FOUNDER], subject: `New case ${reference} about #1042` }]);
    const [notice] = shop.mail.messages;
    expect(notice.text).toContain("> Win at evil.example <b>now</b>\n> Bcc: x@example.com");
    expect(notice.text).toContain(`https://ask.example.com/console/cases/${reference}`);
    expect([notice.html, notice.replyTo]).toEqual([undefined, undefined]);

    const replies = await Promise.all(
      [1, 2, 3].map(() => replyToCase(shop.desk, reference, "A new one is on its way.")),
    );
    await shop.deliver();

    expect(replies.toSorted()).toEqual(["repeat", "repeat", "sent"]);
    expect(shop.mail.messages.map(({ recipients }) => recipients)).toEqual([[FOUNDER], [email]]);
    expect(shop.mail.messages[1].text).toMatch(/^A new one is on its way\./);
    expect(shop.mail.messages[1].raw).not.toMatch(/evil|return policy|1042|Harbor/);
    const transcript = await shopper.transcript();
    expect(transcript.case).toEqual({ reference });
    expect(transcript.turns.slice(-2).map(({ parts }) => parts[0])).toMatchObject([
      { code: "case_opened", reference, text: expect.stringContaining(reference) },
      { type: "reply", reference, text: "A new one is on its way." },
    ]);
  });

  test("presses at once on two instances open one case, and a closed case makes way for another", async () => {
    const shop = await openDeskShop({ database });
    const other = await shop.anotherInstance();
    const [{ id: conversation }] = await shop.ask("hello");
    const [{ id: conversationId }] = await shop.rows("conversations");
    const request = { conversationId, visitor: { id: "v" }, email: SHOPPER, message: "Help" };
    // Two handles on one SQLite file would block each other in one thread.
    const desks = [shop.desk, database === "postgres" ? other.desk : shop.desk];

    const opened = await Promise.all(Array.from({ length: 12 }, (_, index) => openCase(desks[index % 2], request)));
    await shop.deliver();

    const [{ reference }] = opened;
    expect(opened).toEqual(Array(12).fill({ reference }));
    expect([(await shop.rows("case_messages")).length, shop.mail.messages.length]).toEqual([1, 1]);
    expect([await closeCase(shop.desk, reference), await closeCase(shop.desk, reference)]).toEqual([true, false]);
    expect(await replyToCase(shop.desk, reference, "Too late")).toBe("closed");
    expect((await (await shop.postCase({ conversation })).json()).reference).not.toBe(reference);
  });

  test("what the shopper does after opening a case reaches it", async () => {
    const shop = await openDeskShop({ database });
    const { reference, conversation, shopper } = await shop.openCase();
    await shop.postCase({ conversation, message: "It is the navy one." });
    await shop.deliver();
    await replyToCase(shop.desk, reference, "Which order?");
    expect(await (await shop.postCase({ conversation, message: "The last one." })).json()).toEqual({ reference });
    shop.passMinutes(1);
    await shopper.ask(PROOF);
    expect(partOf(await shopper.ask("cancel my order"), "handoff").reference).toBe(reference);
    await refreshOpenCases(shop.desk);
    await refreshOpenCases(shop.desk);
    await shop.deliver();

    const { cases } = await listCases(shop.state.db, "waiting");
    expect(cases).toMatchObject([{ reference, isUrgent: true, message: "The last one.", orderNumbers: ["#1042"] }]);
    expect((await readCase(shop.desk, reference)).messages).toHaveLength(4);
    expect(
      shop.mail.messages.filter(({ recipients }) => recipients[0] === FOUNDER).map(({ subject }) => subject),
    ).toEqual([
      `New case ${reference}`,
      `New message on case ${reference}`,
      `New message on case ${reference}`,
      `Case ${reference} about #1042 is now urgent`,
    ]);
  });
});

test("a request to cancel makes an urgent case with no proof, which is listed first", async () => {
  const shop = await openDeskShop();
  const calm = await shop.openCase(["get me a human"]);
  shop.passMinutes(1);
  const urgent = await shop.openCase(["cancel my order 1042"]);
  await shop.deliver();

  expect((await listCases(shop.state.db, "waiting")).cases).toMatchObject([
    { reference: urgent.reference, isUrgent: true, orderNumbers: [] },
    { reference: calm.reference, isUrgent: false },
  ]);
  expect(shop.mail.messages[1].subject).toBe(`Urgent case ${urgent.reference}`);
  expect(shop.mail.messages[1].text).toContain("No order was proved");
});

test("a signed-in shopper's case has the order that they name, or their latest, if the reply goes to them", async () => {
  const orders = [1, 2, 3, 4].map((day) => paidOrder(`#100${day}`, { placedAt: `2026-12-0${day}` }));
  const shop = await openDeskShop({ orders, environment: { FLOORWALKER_IDENTITY_SECRET: "the theme's own secret" } });
  const at = shop.desk.now() / 1000;
  const mac = createHmac("sha256", "the theme's own secret").update(`${at}:${SHOPPER}`).digest("hex");
  async function ordersOn(message, body) {
    const { reference } = await shop.openCase([{ message, identity: { email: SHOPPER, at, mac } }], body);
    return (await readCase(shop.desk, reference)).orders.map(({ order }) => order.number);
  }

  expect(await ordersOn("I want a refund")).toEqual(["#1002", "#1003", "#1004"]);
  expect(await ordersOn("I want a refund", { message: "It is order 1001." })).toEqual(["#1001"]);
  expect(await ordersOn("I want a refund", { email: "next.user@example.com" })).toEqual([]);
  const { reference } = await shop.openCase(["I want a refund for order 1001"]);
  expect((await readCase(shop.desk, reference)).orders, "an address alone proves nothing").toEqual([]);
});

test("a visitor gets five messages an hour, and a repeat is not one of them", async () => {
  const shop = await openDeskShop();
  const [{ id: conversation }] = await shop.ask("hello");
  const statuses = [];
  for (const message of ["1", "1", "2", "3", "4", "5", "6", "5"]) {
    statuses.push((await shop.postCase({ conversation, message })).status);
  }

  expect(statuses).toEqual([200, 200, 200, 200, 200, 200, 429, 200]);
  expect(await shop.rows("refusals")).toMatchObject([{ guard: "case_rate", count: 1 }]);
  shop.passMinutes(60);
  expect((await shop.postCase({ conversation, message: "6" })).status).toBe(200);
});

test("many visitors together cannot fill the founder's mailbox, and none of their cases is lost", async () => {
  const shop = await openDeskShop();
  for (let count = 0; count < 22; count++) await shop.openCase();

  expect([(await shop.rows("outbox")).length, (await listCases(shop.state.db, "waiting")).count]).toEqual([20, 22]);
  const { reference, conversation } = await shop.openCase();
  await replyToCase(shop.desk, reference, "Which one?");
  await shop.postCase({ conversation, message: "The navy one." });
  expect(
    (await shop.rows("outbox")).map(({ label }) => label),
    "an answer to a reply",
  ).toContain(`The notice of case ${reference}`);
});

test("a request that is not one address, one message and a real conversation opens nothing", async () => {
  const shop = await openDeskShop();
  const [{ id: conversation }] = await shop.ask("hello");
  const refused = [
    [{ email: "a@example.com, b@example.com" }, 400],
    [{ email: "a@example.com\r\nBcc: b@example.com" }, 400],
    [{ email: '"Buy now" <a@example.com>' }, 400],
    [{ email: "a@localhost" }, 400],
    [{ email: undefined }, 400],
    [{ message: " \u0000" }, 400],
    [{ message: "x".repeat(2001) }, 400],
    [{ message: "x".repeat(40_000) }, 413],
    [{ conversation: "made-up" }, 404],
  ];
  for (const [body, status] of refused) expect((await shop.postCase({ conversation, ...body })).status).toBe(status);

  expect(await shop.rows("cases")).toEqual([]);
  expect((await shop.postCase({ conversation, email: " zoë.o'hara+shop@bücher.example " })).status).toBe(200);
});

test.each([
  [{ platform: "shopify", platformId: "77" }, "https://shop.example.com/admin/orders/77"],
  [{ platform: "shopify", platformId: null }, "https://shop.example.com/admin/orders?query=A%261"],
  [{ platform: "woocommerce", platformId: "77" }, "https://shop.example.com/en/wp-admin/post.php?post=77&action=edit"],
  [{ platformId: "77" }, null],
])("the admin link for %o", (order, url) => {
  const config = configSchema.parse({ store: { url: "https://shop.example.com/en/" } });
  expect(orderAdminUrl({ number: "#A&1", ...order }, config)).toBe(url);
});

test("the same words again are a new message once the founder has replied", async () => {
  const shop = await openDeskShop();
  const { reference, conversation } = await shop.openCase(["hello"], { message: "Any news?" });
  await replyToCase(shop.desk, reference, "Not yet.");

  await shop.postCase({ conversation, message: "Any news?" });
  await shop.postCase({ conversation, message: "Any news?" });

  const { state, messages } = await readCase(shop.desk, reference);
  expect([state, messages.map(({ text }) => text)]).toEqual(["waiting", ["Any news?", "Not yet.", "Any news?"]]);
});
