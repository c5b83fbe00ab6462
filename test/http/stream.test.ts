// How a turn's events reach clients that a browser's fetch does not resemble.

import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { createApp } from "../../server/http/app.ts";
import { openShop } from "../support/shop.ts";

const BODY = JSON.stringify({ message: "mugs" });

test.each([
  ["a script", ""],
  ["a browser", "origin: https://shop.example.com\r\n"],
])("behind a proxy that speaks HTTP/1.0, %s gets plain events and then a closed connection", async (_, origin) => {
  const shop = await openShop();
  const socket = connect(Number(new URL(shop.url).port), "127.0.0.1");
  onTestFinished(() => void socket.destroy());

  socket.write(`POST /v1/ask HTTP/1.0\r\nhost: localhost\r\n${origin}content-length: ${BODY.length}\r\n\r\n${BODY}`);

  const [headers, events] = (await text(socket)).split("\r\n\r\n");
  expect(headers).toMatch(/^connection: close\r?$/im);
  expect(events).toMatch(/^(?:data: \{.*\}\n\n){4}$/);
});

test("a turn is finished and saved though nobody reads its events", async () => {
  const shop = await openShop();
  const connection = { incoming: { socket: { remoteAddress: "192.0.2.1" } } };

  const unread = await createApp(shop).request("/v1/ask", { method: "POST", body: BODY }, connection);
  onTestFinished(() => unread.body.cancel());

  await expect.poll(() => shop.rows("turns"), { timeout: 10_000 }).toMatchObject([{ mode: "direct" }]);
  expect(unread.bodyUsed).toBe(false);
});
