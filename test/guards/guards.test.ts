import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { openShop } from "../support/shop.ts";

function post(shop, body, headers) {
  return fetch(`${shop.url}/v1/ask`, { method: "POST", body, headers, duplex: "half" });
}

async function outcomeOf(pending) {
  const response = await pending;
  const text = await response.text();
  return response.ok ? response.status : `${response.status} ${JSON.parse(text).error.code}`;
}

const HELLO = JSON.stringify({ message: "hello" });

test("the store's own site and the server's may ask, and no other", async () => {
  const shop = await openShop();
  for (const origin of ["https://shop.example.com", "https://www.shop.example.com", shop.url]) {
    expect((await post(shop, HELLO, { origin })).headers.get("access-control-allow-origin")).toBe(origin);
  }
  for (const origin of ["https://shop.example.com.example.org", "http://shop.example.com", "null"]) {
    expect(await outcomeOf(post(shop, HELLO, { origin }))).toBe("403 origin_not_allowed");
    expect(await outcomeOf(fetch(`${shop.url}/v1/products`, { headers: { origin } }))).toBe("403 origin_not_allowed");
  }
  expect(await shop.rows("turns")).toHaveLength(3);
});

test("a list of origins replaces the default, and its refusals can be read by the page", async () => {
  const shop = await openShop({ config: { origins: ["https://other.example.com/shop/"] } });
  const origin = "https://other.example.com";
  expect(await outcomeOf(post(shop, HELLO, { origin: "https://shop.example.com" }))).toBe("403 origin_not_allowed");
  expect(await outcomeOf(fetch(`${shop.url}/v1/ask`, { method: "OPTIONS", headers: { origin } }))).toBe(204);
  expect((await post(shop, "{", { origin })).headers.get("access-control-allow-origin")).toBe(origin);
});

test("a message may have 2,000 characters and a body 32 KB, and no more", async () => {
  const shop = await openShop();
  const saying = (message) => outcomeOf(post(shop, JSON.stringify({ message })));
  const tooBig = HELLO.padEnd(32 * 1024 + 1);

  expect(await saying("😀".repeat(2000))).toBe(200);
  expect(await saying("a".repeat(2001))).toBe("400 message_too_long");
  expect(await outcomeOf(post(shop, HELLO.padEnd(32 * 1024)))).toBe(200);
  expect(await outcomeOf(post(shop, tooBig))).toBe("413 body_too_large");
  expect(await outcomeOf(post(shop, new Blob([tooBig]).stream()))).toBe("413 body_too_large");
});

test.each([
  ["", "bad_json"],
  ["{message}", "bad_json"],
  ["null", "bad_request"],
  ["{}", "bad_request"],
  ['{"message": " \\u0000"}', "bad_request"],
  ['{"message": 7}', "bad_request"],
  ['{"order": {"number": "1042"}}', "bad_request"],
  ['{"click": {"type": "refund"}}', "bad_request"],
  ['{"message": "hi", "requestId": "1"}', "bad_request"],
])("the body %j is refused before any stream", async (body, code) => {
  expect(await outcomeOf(post(await openShop({ files: {} }), body))).toBe(`400 ${code}`);
});

onEachDatabase((database) => {
  test("a visitor gets exactly their messages a minute, and ten times as many searches", async () => {
    const shop = await openShop({ database, config: { limits: { messagesPerMinute: 2 } } });
    const passing = async (count, send) =>
      (await Promise.all(Array.from({ length: count }, () => outcomeOf(send())))).sort();

    expect(await passing(3, () => post(shop, HELLO))).toEqual([200, 200, "429 rate_limited"]);
    expect(await outcomeOf(post(shop, HELLO, { "x-forwarded-for": "192.0.2.9" }))).toBe(200);
    expect((await passing(21, () => fetch(`${shop.url}/v1/products?q=mug`))).slice(-2)).toEqual([
      200,
      "429 rate_limited",
    ]);
    shop.passMinutes(1);
    expect(await outcomeOf(post(shop, HELLO))).toBe(200);
  });
});

test.each([
  [0, "192.0.2.1", "192.0.2.2"],
  [1, "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1:5678"],
  [1, "192.0.2.1", "::ffff:192.0.2.1"],
  [1, "junk", "other junk"],
  [2, "192.0.2.1, 198.51.100.1", "192.0.2.1, 198.51.100.2"],
])("behind %i proxies, %j and %j are one visitor", async (trustProxy, first, second) => {
  const shop = await openShop({ files: {}, config: { trustProxy, limits: { messagesPerMinute: 1 } } });
  expect(await outcomeOf(post(shop, HELLO, { "x-forwarded-for": first }))).toBe(200);
  expect(await outcomeOf(post(shop, HELLO, { "x-forwarded-for": second }))).toBe("429 rate_limited");
});

test("a transcript needs its conversation's id", async () => {
  const shop = await openShop();
  await shop.ask("mugs");
  const [{ id: storedHash }] = await shop.rows("conversations");
  const reading = (headers) => outcomeOf(fetch(`${shop.url}/v1/conversation`, { headers }));
  expect(await reading({})).toBe("401 unauthorized");
  expect(await reading({ authorization: `Bearer ${storedHash}` })).toBe("404 not_found");
});

test("a search returns at most its limit, and never more than 24", async () => {
  const rows = Array.from({ length: 30 }, (_, n) => `mug-${n},Mug ${n},5`);
  const shop = await openShop({ files: { "p.csv": ["Handle,Title,Price", ...rows].join("\n") } });
  const search = (limit) => fetch(`${shop.url}/v1/products?q=mug&limit=${limit}`);
  expect((await (await search(3)).json()).products).toHaveLength(3);
  expect((await (await search(99)).json()).products).toHaveLength(24);
  expect(await outcomeOf(search("many"))).toBe("400 bad_request");
});

test("with the state database failing, products still answer and no order opens, and the reply has no detail in it", async () => {
  const shop = await openShop({ claude: [] });
  for (const table of ["proofs", "counters"]) await shop.state.db.schema.dropTable(table).execute();

  const mugs = await shop.ask("mugs");
  const order = await (await shop.post({ order: { number: "1042", email: "shopper@example.com" } })).text();

  expect(mugs.map(({ type }) => type)).toEqual(["conversation", "notice", "products", "done"]);
  expect(order).toMatch(/"conversation"[\s\S]*"failed"[\s\S]*"handoff"[\s\S]*"done"/);
  expect(order).not.toMatch(/counters|Harbor/);
  expect(shop.standIn.requests).toEqual([]);
});

test("no reply can be framed, sniffed or run as a page", async () => {
  const shop = await openShop();

  for (const path of ["/healthz", "/widget.js", "/v1/products?q=mug", "/v1/conversation", "/nowhere"]) {
    const { headers } = await fetch(shop.url + path);
    expect(Object.fromEntries(headers), path).toMatchObject({
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    });
  }
});
