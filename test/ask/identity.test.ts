import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { kindsOf, openShop } from "../support/shop.ts";

const SECRET = "a secret of the theme's own";
const NOW_SECONDS = Date.parse("2026-12-15T12:00:00Z") / 1000;
const environment = { FLOORWALKER_IDENTITY_SECRET: SECRET };

function signed(email, at = NOW_SECONDS, secret = SECRET) {
  return { email, at, mac: createHmac("sha256", secret).update(`${at}:${email.toLowerCase()}`).digest("hex") };
}

const numbersIn = (parts) => parts.flatMap((part) => (part.type === "order" ? part.order.number : []));

onEachDatabase((database) => {
  test("a signed-in shopper sees their own recent orders with no form, and again in the transcript", async () => {
    const shop = await openShop({ environment, database });

    const parts = await shop.ask("where is my order?", { identity: signed("Shopper@Example.com") });

    expect(parts[0].identity).toBe("accepted");
    expect(numbersIn(parts)).toEqual(["#1042", "5510428837"]);
    expect(kindsOf(parts)).toEqual(["order", "order"]);
    expect(numbersIn((await shop.transcript()).turns[0].parts)).toEqual(["#1042", "5510428837"]);
  });

  test("another signed-in shopper gets a new conversation, without the first one's orders", async () => {
    const shop = await openShop({ environment, database });
    const first = await shop.ask("where is my order?", { identity: signed("shopper@example.com") });

    const second = await shop.ask("where is order 1042?", { identity: signed("stranger@example.com") });

    expect(second[0].id).not.toBe(first[0].id);
    expect(kindsOf(second)).toEqual(["order_form"]);
    expect(JSON.stringify(await shop.transcript())).not.toContain("Harbor Mug");
  });
});

test("signing in keeps the conversation that was begun before it", async () => {
  const shop = await openShop({ environment });
  const before = await shop.ask("mugs");

  const after = await shop.ask("where is order 1042?", { identity: signed("shopper@example.com") });

  expect(after[0].id).toBe(before[0].id);
  expect(numbersIn(after)).toEqual(["#1042"]);
});

test.each([
  ["signed with another key", signed("shopper@example.com", NOW_SECONDS, "guess"), "invalid"],
  ["with the email swapped", { ...signed("stranger@example.com"), email: "shopper@example.com" }, "invalid"],
  ["with the time moved", { ...signed("shopper@example.com", NOW_SECONDS - 9000), at: NOW_SECONDS }, "invalid"],
  ["dated tomorrow", signed("shopper@example.com", NOW_SECONDS + 86_400), "invalid"],
  ["with no signature", { email: "shopper@example.com" }, "invalid"],
  ["that is only text", "shopper@example.com", "invalid"],
  ["a second over an hour old", signed("shopper@example.com", NOW_SECONDS - 3601), "expired"],
])("an identity %s opens nothing", async (_, identity, verdict) => {
  const shop = await openShop({ environment });

  const parts = await shop.ask("where is my order?", { identity });

  expect([parts[0].identity, kindsOf(parts)]).toEqual([verdict, ["order_form"]]);
});

test("with no secret set, not even a signature under an empty key is believed", async () => {
  const shop = await openShop();

  const parts = await shop.ask("where is my order?", { identity: signed("shopper@example.com", NOW_SECONDS, "") });

  expect([parts[0].identity, kindsOf(parts)]).toEqual(["no_secret", ["order_form"]]);
});

test("a shopper who is locked out of the form can still sign in", async () => {
  const shop = await openShop({ environment });
  for (let tries = 0; tries < 5; tries++) await shop.ask({ order: { number: "1042", email: `${tries}@example.com` } });
  expect(kindsOf(await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }))).toContain("locked");

  const parts = await shop.ask("where is order 1042?", { identity: signed("shopper@example.com", NOW_SECONDS - 3600) });

  expect(numbersIn(parts)).toEqual(["#1042"]);
});

test("a signed-in shopper with no orders is told so, and offered the form", async () => {
  const shop = await openShop({ environment });

  const parts = await shop.ask("where is my order?", { identity: signed("new@example.com") });

  expect(kindsOf(parts)).toEqual(["no_orders", "order_form"]);
});

test("neither the model nor the database gets a signed-in shopper's email", async () => {
  const shop = await openShop({ environment, claude: helpfulModel });

  const parts = await shop.ask("where is my order?", { identity: signed("shopper@example.com") });

  expect(numbersIn(parts)).toEqual(["#1042", "5510428837"]);
  const kept = [shop.standIn.requests, await shop.rows("conversations"), await shop.rows("turns")];
  expect(JSON.stringify(kept)).not.toContain("shopper@");
});

test("whoever signs in on a shared browser does not get the order that the last person proved there", async () => {
  const shop = await openShop({ environment });
  const [theirs, shared] = [shop.shopper("192.0.2.7"), shop.shopper("192.0.2.8")];
  for (const browser of [theirs, shared])
    await browser.ask({ order: { number: "1042", email: "shopper@example.com" } });

  await theirs.ask("mugs", { identity: signed("shopper@example.com") });
  const parts = await shared.ask("where is my order?", { identity: signed("new@example.com") });

  expect(numbersIn(parts)).toEqual([]);
  expect(numbersIn((await shared.transcript()).turns[0].parts)).toEqual([]);
  expect(numbersIn((await theirs.transcript()).turns[0].parts)).toEqual(["#1042"]);
});
