import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { kindsOf, openShop } from "../support/shop.ts";

function postCase(shop, conversation) {
  const body = JSON.stringify({ conversation, email: "a@example.com", message: "Help" });
  return fetch(`${shop.url}/v1/cases`, { method: "POST", body });
}

async function setStoredKb(shop, keys, count) {
  await shop.state.db.updateTable("counters").set({ count }).where("key", "like", keys).execute();
}

onEachDatabase((database) => {
  test("a chat begun while the database is away can open a case, and go on, once it is back", async () => {
    const shop = await openShop({ database });
    const { schema } = shop.state.db;
    const [writer, asker] = [shop.shopper("192.0.2.1"), shop.shopper("192.0.2.2")];
    await schema.alterTable("conversations").renameTo("away").execute();
    const [[{ id }], [{ id: other }]] = [await writer.ask("get me a human"), await asker.ask("mugs")];
    expect((await postCase(shop, id)).status).toBe(503);

    await schema.alterTable("away").renameTo("conversations").execute();

    expect((await postCase(shop, id)).status).toBe(200);
    expect((await writer.transcript()).case).toBeDefined();
    expect((await asker.ask("bottles"))[0].id).toBe(other);
    expect((await postCase(shop, `x${id.slice(2)}x`)).status).toBe(404);
    expect(await shop.rows("conversations")).toHaveLength(2);
  });

  test("a visitor who has stored 5 MB in a day is still answered and can reach a person, but no more is kept", async () => {
    const shop = await openShop({ database, config: { limits: undefined } });
    const [{ id: conversation }] = await shop.ask("mugs");
    await setStoredKb(shop, "stored:%", 4995);
    await shop.ask(`mugs ${"杯".repeat(1900)}`);

    const parts = await shop.shopper("192.0.2.1").ask("mugs");
    const body = JSON.stringify({ conversation, type: "product", id: "harbor-mug" });
    await fetch(`${shop.url}/v1/clicks`, { method: "POST", body, headers: { "x-forwarded-for": "192.0.2.1" } });

    expect(kindsOf(parts)).toEqual(["products"]);
    expect(await shop.rows("tallies")).toEqual([]);
    expect([(await shop.rows("turns")).length, (await shop.rows("conversations")).length]).toEqual([2, 1]);
    await shop.shopper("192.0.2.2").ask("mugs");
    shop.passMinutes(24 * 60);
    await shop.ask("mugs");
    expect(await shop.rows("turns")).toHaveLength(4);
    expect((await postCase(shop, parts[0].id)).status).toBe(200);
  });
});

test("addresses that may be made up store at most 100 MB a day together", async () => {
  const shop = await openShop({ config: { trustProxy: undefined, limits: undefined } });
  await shop.ask("mugs");
  await setStoredKb(shop, "stored:peer:%", 99_999);
  for (const address of ["192.0.2.2", "192.0.2.3"]) await shop.shopper(address).ask("mugs");
  expect(await shop.rows("turns")).toHaveLength(2);
});

test("the message after a conversation's 500th starts a new one", async () => {
  const shop = await openShop();
  const [{ id }] = await shop.ask("mugs");
  await shop.state.db.updateTable("turns").set({ position: 499 }).execute();
  expect((await shop.ask("mugs"))[0].id).toBe(id);
  expect((await shop.ask("mugs"))[0].id).not.toBe(id);
});
