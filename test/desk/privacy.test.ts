import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openStoreForWriting } from "../../server/db/store.ts";
import { readCase } from "../../server/desk/cases/records.ts";
import { closeCase, replyToCase } from "../../server/desk/cases/reply.ts";
import { applyForgotten, deleteExpired, forgetPerson } from "../../server/desk/privacy.ts";
import { importSources } from "../../server/sources/import.ts";
import { floorwalker } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop, paidOrder, SHOPPER } from "../support/desk.ts";
import { feed } from "../support/fixtures.ts";
import { kindsOf, writeFiles } from "../support/shop.ts";

const expire = ({ state, now, config }) => deleteExpired(state.db, now(), config().privacy.keepDays);

const DAY = 24 * 60;
const PHONE = "+1 202 555 0142";
const OTHER = "other@example.com";
const ORDERS = [paidOrder("#1042", { phone: PHONE }), paidOrder("#1043", { email: OTHER })];

const linked = ({ store }) =>
  store.all("SELECT DISTINCT order_id FROM order_contacts ORDER BY 1").map((row) => row.order_id);

onEachDatabase((database) => {
  test("forgetting takes a person's cases, mail, conversations and links, and leaves the money and everyone else", async () => {
    const shop = await openDeskShop({ database, orders: ORDERS, claude: [{ say: "Hello." }] });
    const { approve, reference } = await shop.caseOn();
    await approve("42");
    await replyToCase(shop.desk, reference, "Sorry about that.");
    await shop.openCase(["tell me a joke about kayaks"]);
    await shop.openCase([{ order: { number: "1042", phone: PHONE } }], { email: "work@example.com" });
    await shop.shopper().ask(`where is my order? ${SHOPPER}`);
    const signedIn = {
      id: "signed-in",
      memory: "{}",
      identity: shop.hash("email", SHOPPER),
      started_at: 0,
      updated_at: 0,
    };
    await shop.state.db.insertInto("conversations").values(signedIn).execute();
    const kept = await shop.openCase([{ order: { number: "1043", email: OTHER } }], { email: OTHER });
    const ledger = await shop.rows("ledger");

    const removed = await forgetPerson(shop, shop.hash("email", SHOPPER));
    await shop.deliver();

    expect(removed).toEqual({ cases: 3, conversations: 5, orderLinks: 1, isComplete: true });
    expect(await shop.rows("cases")).toMatchObject([{ reference: kept.reference }]);
    expect(await shop.rows("conversations")).toMatchObject([{ case_reference: kept.reference }]);
    expect(shop.mail.messages).toMatchObject([{ subject: expect.stringContaining(kept.reference) }]);
    expect([ledger.length > 0, await shop.rows("ledger")]).toEqual([true, ledger]);
    expect(await shop.rows("refunds")).toMatchObject([{ amount_e4: 420_000, state: "paid" }]);

    const [late, later] = [
      paidOrder("#1000", { phone: PHONE }),
      paidOrder("#1050", { placedAt: "2026-12-16T00:00:00Z" }),
    ];
    await shop.importOrders([...ORDERS, late, later]);
    await shop.importOrders([paidOrder("#1042", { email: null, phone: PHONE, total: "1" })]);
    expect(linked(shop)).toEqual(["1043", "1050"]);
    expect(kindsOf(await shop.ask({ order: { number: "1042", phone: PHONE } }))).toContain("order_not_found");
  });

  test("conversations expire, an open case outlives its own, and the ledger stays", async () => {
    const shop = await openDeskShop({ database, claude: [{ say: "Hello." }] });
    const open = await shop.caseOn();
    const closed = await shop.openCase(["tell me a joke about kayaks"]);
    await closeCase(shop.desk, closed.reference);
    const counts = async () =>
      Promise.all(["conversations", "cases"].map(async (table) => (await shop.rows(table)).length));
    const ledger = await shop.rows("ledger");
    shop.passMinutes(90 * DAY);
    await expire(shop);
    expect(await counts()).toEqual([2, 2]);
    shop.passMinutes(1);
    await expire(shop);

    expect([await counts(), await shop.rows("turns"), await shop.rows("proofs")]).toEqual([[0, 1], [], []]);
    expect([ledger.length > 0, await shop.rows("ledger")]).toEqual([true, ledger]);
    expect(await readCase(shop.desk, open.reference)).toMatchObject({
      conversationId: null,
      orders: [{ orderId: "1042" }],
    });
    expect(await replyToCase(shop.desk, open.reference, "Sorry for the wait.")).toBe("sent");
    expect(await open.approve("5")).toMatchObject({ ok: true });
  });

  if (database !== "postgres") return;
  test("another instance forgets too, with the orders and conversations that only it knew of", async () => {
    const shop = await openDeskShop({ database, orders: ORDERS });
    const other = await shop.anotherInstance();
    await shop.ask({ order: { number: "1042", phone: PHONE } });

    expect(await forgetPerson(other, shop.hash("email", SHOPPER))).toMatchObject({ conversations: 0, orderLinks: 0 });
    await applyForgotten(shop);
    const paths = writeFiles(other.folder, { "orders.json": feed({ orders: ORDERS }) });
    await importSources(paths, { folder: other.folder, hash: shop.hash, now: 0 });

    expect([linked(shop), linked(other), await shop.rows("conversations")]).toEqual([["1043"], ["1043"], []]);
  });
});

test("links that an import's lock kept in place are taken off after it", async () => {
  const shop = await openDeskShop({ orders: ORDERS });
  const row = { person: shop.hash("email", SHOPPER), forgotten_at: shop.now() };
  await shop.state.db.insertInto("forgotten").values(row).execute();
  const importer = await openStoreForWriting(shop.folder);
  importer.exec("BEGIN IMMEDIATE");
  await applyForgotten(shop);
  expect(linked(shop)).toEqual(["1042", "1043"]);
  importer.close();
  await applyForgotten(shop);

  expect(linked(shop)).toEqual(["1043"]);
});

test("the command leaves no trace in the files of a running shop, and refuses what is not an address", async () => {
  const shop = await openDeskShop({
    now: "2020-01-01T00:00:00Z",
    orders: [paidOrder("#1042", { placedAt: "2019-12-01" })],
  });
  await shop.openCase(["hello"], { message: "A private matter" });
  const files = () => readdirSync(shop.folder).filter((name) => name.includes(".sqlite"));
  const bytes = () =>
    files()
      .map((name) => readFileSync(join(shop.folder, name), "latin1"))
      .join();
  const forget = (email) => floorwalker(["forget", email, "--dir", shop.folder]);

  expect(await forget("shopper")).toMatchObject({ code: 1, stderr: expect.stringContaining("not one email address") });
  expect((await forget(" Shopper@Example.com")).stdout).toMatch(
    /^Removed 1 case, 1 conversation and the link to 1 order/,
  );
  expect(bytes()).not.toMatch(/shopper@example|private matter/);
});

test("a case that was answered and never closed goes after 90 silent days, however briefly chats are kept", async () => {
  const shop = await openDeskShop({ config: { privacy: { keepDays: 7 } } });
  const [answered, waiting] = [await shop.openCase(), await shop.openCase()];
  await replyToCase(shop.desk, answered.reference, "A new one is on its way.");
  await shop.deliver();

  shop.passMinutes(90 * DAY);
  await expire(shop);
  expect(await shop.rows("cases")).toHaveLength(2);
  shop.passMinutes(1);
  await expire(shop);
  expect(await shop.rows("cases")).toMatchObject([{ reference: waiting.reference }]);
});

test("an order that is dated by a clock east of ours is forgotten with the rest", async () => {
  const shop = await openDeskShop({
    now: "2026-12-15T22:00:00Z",
    orders: [paidOrder("#1", { placedAt: "2026-12-16" })],
  });
  expect(linked(shop)).toEqual(["1"]);

  await forgetPerson(shop, shop.hash("email", SHOPPER));

  expect(linked(shop)).toEqual([]);
});

test("a message to a case keeps its conversation, so that the reply can show in the panel", async () => {
  const shop = await openDeskShop({ config: { privacy: { keepDays: 2 } } });
  const { conversation } = await shop.openCase();
  shop.passMinutes(47 * 60);
  await shop.postCase({ conversation, message: "Is anyone there?" });
  shop.passMinutes(2 * 60);

  await expire(shop);

  expect(await shop.rows("conversations")).toHaveLength(1);
});
