import { expect, test } from "vitest";
import { toVisitor } from "../../server/guards/visitor.ts";
import { onEachDatabase } from "../support/databases.ts";
import { kindsOf, openShop } from "../support/shop.ts";

const UNSET = { trustProxy: undefined };
const RIGHT = { order: { number: "1042", email: "shopper@example.com" } };
const addressOf = (n) => `198.51.100.${n}`;
const range = (length) => Array.from({ length }, (_, n) => n);

/** How many of the guesses were checked, and not refused. */
async function countChecked(shop, guesses, from = addressOf) {
  const turns = await Promise.all(guesses.map((order, n) => shop.shopper(from(n)).ask({ order })));
  return turns.filter((parts) => kindsOf(parts).includes("order_not_found")).length;
}

test.each([
  [["127.0.0.1", "192.0.2.1", "198.51.100.1"], { id: "192.0.2.1", peer: "127.0.0.1" }],
  [["::ffff:10.0.0.2", "172.16.0.9", "192.0.2.1:443", "198.51.100.1"], { id: "192.0.2.1", peer: "10.0.0.2" }],
  [["100.64.0.1", "192.168.1.7"], { id: "192.168.1.7", peer: "100.64.0.1" }],
  [["fd00::1", "2001:db8::5"], { id: "32.1.13.184.0.0.0.0", peer: "253.0.0.0.0.0.0.0" }],
  [["127.0.0.1", "junk", "192.0.2.1"], { id: "127.0.0.1" }],
  [["127.0.0.1"], { id: "127.0.0.1" }],
  [["203.0.113.9", "192.0.2.1"], { id: "203.0.113.9" }],
])("with trustProxy unset, the hops %j are %j", (hops, visitor) => {
  expect(toVisitor(hops, undefined, (_, network) => network)).toEqual(visitor);
});

test("five typos by five people behind a proxy do not lock out a sixth, unless trustProxy is 0", async () => {
  const typos = range(5).map((n) => ({ number: "1042", email: `shoper${n}@example.com` }));
  for (const [config, outcome] of [
    [UNSET, "order"],
    [{ trustProxy: 0 }, "locked"],
  ]) {
    const shop = await openShop({ config });
    expect(await countChecked(shop, typos)).toBe(5);
    expect(kindsOf(await shop.ask(RIGHT))[0]).toBe(outcome);
  }
});

test("made-up addresses share a looser limit on messages, and those refused leave nothing behind", async () => {
  const shop = await openShop({ files: {}, config: { ...UNSET, limits: { messagesPerMinute: 1 } } });
  const statusFrom = async (n) => (await shop.shopper(addressOf(n)).post({})).status;
  const statuses = [];
  // One visitor's own refusals must not use up what the others share.
  for (const n of [0, 0, 0, ...range(60).slice(1)]) statuses.push(await statusFrom(n));

  expect(statuses.filter((status) => status !== 429)).toHaveLength(50);
  expect(await shop.rows("counters")).toHaveLength(51);
  shop.passMinutes(1);
  expect(await statusFrom(59)).not.toBe(429);
});

test("made-up addresses share a looser limit on cases and on console sign-in", async () => {
  const shop = await openShop({ config: { ...UNSET, cases: { perHour: 1 } } });
  const chats = await Promise.all(range(22).map((n) => shop.shopper(addressOf(n)).ask("hello")));
  async function countPassing(path, tries, bodyOf) {
    let passed = 0;
    for (const n of range(tries)) {
      const headers = { "x-forwarded-for": addressOf(n), origin: shop.url };
      const response = await fetch(shop.url + path, { method: "POST", headers, body: bodyOf(n) });
      await response.text();
      if (response.ok) passed++;
    }
    return passed;
  }

  const caseOf = (n) => JSON.stringify({ conversation: chats[n][0].id, email: "a@example.com", message: "Help" });
  expect(await countPassing("/v1/cases", 22, caseOf)).toBe(20);
  expect(await countPassing("/console/sign-in/mail", 102, () => new URLSearchParams({ email: "a@b.c" }))).toBe(100);
});

onEachDatabase((database) => {
  test("guesses at one order are limited whatever address is claimed and however its number is spelled", async () => {
    const shop = await openShop({ database, config: UNSET });
    const spellings = ["1042", "#1042", "Order no. 1042", "10-42", "no1042"];
    const guesses = range(30).map((n) => ({ number: spellings[n % 5], email: `guess${n}@example.com` }));

    expect(await countChecked(shop, guesses)).toBe(20);
    expect(kindsOf(await shop.ask({ order: { number: "1043", email: "stranger@example.com" } }))).toEqual(["order"]);
    shop.passMinutes(60);
    expect(kindsOf(await shop.ask(RIGHT))).toEqual(["order"]);
  });
});

test("guesses at many orders and contacts from made-up addresses stop at the proxy's limit", async () => {
  const shop = await openShop({ config: UNSET });
  const guesses = range(105).map((n) => ({ number: String(2000 + n), email: `guess${n}@example.com` }));
  expect(await countChecked(shop, guesses)).toBe(100);
});

test.each([
  ["email", (n) => ({ number: String(2000 + n), email: "shopper@example.com" })],
  ["order number", (n) => ({ number: "1042", email: `guess${n}@example.com` })],
])("a stranger with five addresses who knows the %s cannot lock out the owner", async (_, guess) => {
  const shop = await openShop({ config: UNSET });
  for (const round of range(3)) {
    const guesses = range(25).map((n) => guess(round * 25 + n));
    await countChecked(shop, guesses, (n) => addressOf(n % 5));
    expect(kindsOf(await shop.ask(RIGHT))).toEqual(["order"]);
    shop.passMinutes(15);
  }
});
