import { get } from "node:http";
import { buffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { saveSetting } from "../../server/db/settings.ts";
import { openShop } from "../support/shop.ts";

/** Not fetch, which would choose the encoding and undo it. */
async function download(url, headers = {}) {
  const response = await new Promise((resolve) => get(url, { headers, agent: false }, resolve));
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function filesOf({ url }) {
  const { panel, tables } = JSON.parse(/\((\{"panel".*)\);$/.exec((await download(`${url}/widget.js`)).body)[1]);
  return { loader: `${url}/widget.js`, panel: `${url}/${panel}`, wording: `${url}/widget/wording.ar.${tables}.js` };
}

test("each file is sent in the smallest encoding that is accepted, and the hashed ones are kept for good", async () => {
  for (const [name, url] of Object.entries(await filesOf(await openShop({ files: {} })))) {
    const accepting = (encodings) => download(url, { "accept-encoding": encodings });
    const plain = await accepting("identity");

    expect(brotliDecompressSync((await accepting("gzip, deflate, br")).body).equals(plain.body)).toBe(true);
    expect(gunzipSync((await accepting("gzip, br;q=0")).body).equals(plain.body)).toBe(true);
    expect(plain.headers["cache-control"].includes("immutable")).toBe(name !== "loader");
    expect((await download(url, { "if-none-match": plain.headers.etag })).status).toBe(304);
  }
});

test("with the usual look, the loader is under 3,000 bytes", async () => {
  const { loader } = await filesOf(await openShop({ files: {}, config: { publicUrl: "https://ask.example.com" } }));

  expect((await download(loader, { "accept-encoding": "gzip" })).body.length).toBeLessThanOrEqual(3000);
});

test("the longest label, greeting and chips leave the loader under 3 KiB, and the rest under 90 KiB", async () => {
  const noise = (length, seed) =>
    Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + (((at + seed) * 7919) % 9973))).join("");
  const widget = {
    greeting: noise(300, 0),
    label: noise(40, 300),
    chips: [4, 5, 6, 7, 8, 9].map((n) => noise(80, n * 100)),
  };
  const files = await filesOf(await openShop({ files: {}, config: { widget, publicUrl: "https://ask.example.com" } }));
  const gzipped = async (name) => (await download(files[name], { "accept-encoding": "gzip" })).body.length;

  expect(await gzipped("loader")).toBeLessThanOrEqual(3 * 1024);
  expect((await gzipped("panel")) + (await gzipped("wording"))).toBeLessThanOrEqual(90 * 1024);
});

test("a change in the console holds at the next request, and a name from before it is served but not kept", async () => {
  const shop = await openShop({ files: {} });
  const before = await filesOf(shop);

  await saveSetting(shop.state.db, "widget", { color: "#aa0000", greeting: "Ahoy" });

  expect(String((await download(before.loader)).body)).toContain("#aa0000");
  expect((await filesOf(shop)).wording).not.toBe(before.wording);
  const stale = await download(before.wording);
  expect([stale.headers["cache-control"], String(stale.body)]).toEqual(["no-store", expect.stringContaining("Ahoy")]);
  const oldPanel = await download(`${shop.url}/widget/panel-0lder.js`);
  expect([oldPanel.status, oldPanel.headers["cache-control"]]).toEqual([200, "no-store"]);
});
