// Whatever is sent to a public route gets a whole answer or a named refusal, and never a word of our insides.

import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { openShop } from "../support/shop.ts";

const INSIDES = /SQLITE|syntax error|invalid byte|\.ts:\d|node_modules|TypeError|"failed"/;
const ODD = [
  "",
  " ",
  "\0",
  "a\0b",
  "\ud83d",
  "%",
  "%00",
  "'; --",
  '"',
  "__proto__",
  "constructor",
  "-1",
  "1e999",
  "x".repeat(300),
];
const anyText = fc.oneof(fc.constantFrom(...ODD), fc.string({ unit: "binary", maxLength: 30 }));
const or = (...good) =>
  fc.oneof({ arbitrary: fc.constantFrom(...good), weight: 4 }, anyText, fc.jsonValue({ maxDepth: 1 }));
const some = (fields) => fc.record(fields, { requiredKeys: [] });

function bodiesFor(conversation) {
  const known = or(conversation);
  const click = fc.record({ type: or("chip", "product", "passage", "person"), id: or("harbor-mug"), text: or("mugs") });
  const options = some({ options: fc.oneof(fc.array(or("Navy"), { maxLength: 2 }), or([])), quantity: or(1, 1e6) });
  const ask = fc.tuple(
    fc.oneof(
      fc.record({ message: or("mugs", "order 1042 shopper@example.com", "can I return it?") }),
      fc.record({
        order: fc.record({ number: or("1042", 1042), email: or("shopper@example.com", null), phone: or(null) }),
      }),
      fc.record({ click: fc.tuple(click, options).map(([kind, wish]) => ({ ...kind, ...wish })) }),
    ),
    some({
      conversation: known,
      requestId: fc.oneof(
        anyText.map((id) => id.padEnd(16, "x")),
        or(null),
      ),
      page: fc.oneof(
        anyText.map((path) => `https://shop.example.com/products/${path}`),
        or(null),
      ),
      lang: or("es", "ar-EG"),
      identity: some({ email: or("shopper@example.com"), at: or(1), mac: or("0".repeat(64)) }),
    }),
  );
  return fc.oneof(
    {
      arbitrary: fc.tuple(
        fc.constant("ask"),
        ask.map(([kind, rest]) => ({ ...kind, ...rest })),
      ),
      weight: 3,
    },
    fc.tuple(
      fc.constantFrom("cases", "cases/address", "cases/token"),
      fc.record({ conversation: known, email: or("a@example.com"), message: or("Hi"), lang: or("fr") }),
    ),
    fc.tuple(fc.constant("ratings"), fc.record({ conversation: known, turn: or("t"), rating: or("up", null) })),
    fc.tuple(fc.constantFrom("ask", "cases", "ratings"), fc.jsonValue()),
  );
}

async function expectSound(response) {
  const body = await response.text();
  expect(response.status, body).toBeLessThan(500);
  expect(body).not.toMatch(INSIDES);
  const type = response.headers.get("content-type") ?? "";
  if (type.includes("event-stream")) expect(body).toMatch(/"type":"done"[^\n]*\n\n$/);
  if (type.includes("json") && !response.ok) expect(JSON.parse(body).error.code).toMatch(/^[a-z_]+$/);
}

onEachDatabase((database) => {
  test("any body sent to a public route", async () => {
    const environment = { FLOORWALKER_IDENTITY_SECRET: "secret" };
    const shop = await openShop({ database, environment, claude: helpfulModel, config: { caps: { visitor: 2 } } });
    const logged = [];
    shop.log.error = (fields) => logged.push(fields);
    const [{ id }] = await shop.ask("mugs");

    const isSound = fc.asyncProperty(bodiesFor(id), async ([route, body]) => {
      await expectSound(await fetch(`${shop.url}/v1/${route}`, { method: "POST", body: JSON.stringify(body) }));
      expect(logged).toEqual([]);
    });
    await fc.assert(isSound, { seed: 11, numRuns: 200 });
  });

  test("any method, path, query and header", async () => {
    const shop = await openShop({ database });
    const paths = [
      "v1/products",
      "v1/page",
      "v1/conversation",
      "v1/conversation/end",
      "v1/thread",
      "v1/thread/end",
      "thread",
      "v1/ask",
      "widget.js",
      "widget/",
      "agents",
      "console/",
      "console/sign-in",
    ];
    const header = fc.oneof(fc.constantFrom("null", "Bearer", "Bearer %00", "::1, x", "*;q=0"), fc.string());
    const names = [
      "origin",
      "authorization",
      "x-forwarded-for",
      "accept-encoding",
      "cookie",
      "content-type",
      "if-none-match",
    ];
    const request = fc.record({
      method: fc.constantFrom("GET", "GET", "GET", "POST", "HEAD", "OPTIONS", "PUT"),
      path: fc.constantFrom(...paths),
      rest: fc.constantFrom("", "", "", "%", "%00", "..%2f..%2fpackage.json", "panel-x.js"),
      query: fc.dictionary(fc.constantFrom("q", "limit", "url", "token", "lang"), anyText),
      headers: fc.dictionary(fc.constantFrom(...names), header),
    });

    const isSound = fc.asyncProperty(request, async ({ path, rest, query, ...init }) => {
      const response = await fetch(`${shop.url}/${path}${rest}?${new URLSearchParams(query)}`, {
        ...init,
        redirect: "manual",
      });
      // A script has such words of its own, and a reply to HEAD has none.
      if (init.method === "HEAD" || path.startsWith("widget")) expect(response.status).toBeLessThan(500);
      else await expectSound(response);
    });
    await fc.assert(isSound, { seed: 12, numRuns: 300 });
  });
});

test.each([
  ["a request with no Host, as old health checks send", "GET /healthz HTTP/1.0\r\n\r\n", /^HTTP\/1.1 200/],
  ["a Host that is no host", "GET /v1/products HTTP/1.1\r\nHost: a b[\r\nConnection: close\r\n\r\n", /^HTTP\/1.1 400/],
  ["TLS on the plain port", "\x16\x03\x01\x02\x00\x01", /^HTTP\/1.1 400/],
  [
    "a chunked body past the limit",
    `POST /v1/ask HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n9000\r\n${"x".repeat(0x9000)}\r\n`,
    /^HTTP\/1.1 413/,
  ],
  [
    "JSON nested ten thousand deep",
    `POST /v1/ask HTTP/1.1\r\nHost: a\r\nConnection: close\r\nContent-Length: 20000\r\n\r\n${"[".repeat(1e4)}${"]".repeat(1e4)}`,
    /^HTTP\/1.1 400/,
  ],
])("%s", async (_, bytes, reply) => {
  const shop = await openShop();
  const socket = connect(Number(new URL(shop.url).port), "127.0.0.1");
  await once(socket, "connect");

  socket.write(bytes, "latin1");

  expect(await text(socket)).toMatch(reply);
  expect((await fetch(`${shop.url}/healthz`)).status).toBe(200);
});
