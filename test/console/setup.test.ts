import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serverAddress } from "../../server/db/settings.ts";
import { feed, ORDERS } from "../support/fixtures.ts";
import { kindsOf, openShop } from "../support/shop.ts";
import { serveShopify, serveSite } from "../support/storefronts.ts";
import { changesIn, signIn, uploadOf } from "./founder.ts";

const NEW_STORE = { files: {}, config: { store: {} } };

test("a store's address is read, fills in what is blank, and stays a synced source until it is stopped", async () => {
  const [shop, site] = [await openShop(NEW_STORE), await serveShopify()];
  const founder = await signIn(shop);

  const { text } = await founder.outcomeOf("/setup/address", { address: `${site.url}/products/item-1?ref=x` });

  expect(text).toMatch(/3 products.*The panel may now be used on http:/s);
  expect(await shop.search("lantern")).toHaveLength(3);
  const config = shop.config();
  expect(config).toMatchObject({
    sources: [site.url],
    store: { name: "Wick & Ember", url: site.url, currency: "CAD" },
  });
  expect((await founder.page("/setup")).text).toContain("Synced");
  await founder.submit("/setup/stop-syncing");
  expect(shop.config().sources).toEqual([]);
});

test("an address that cannot be read is explained, and nothing is saved", async () => {
  const [shop, site] = [await openShop(NEW_STORE), await serveSite({ "/robots.txt": "User-agent: *\nDisallow: /" })];
  const founder = await signIn(shop);

  for (const [address, cause] of [
    [site.url, "robots.txt"],
    ["my exports", "not a web address"],
    ["", "not a web address"],
  ]) {
    const page = await founder.submit("/setup/address", { address });
    expect([page.status, page.fields.address, page.text]).toEqual([400, address, expect.stringContaining(cause)]);
  }
  expect([await shop.rows("settings"), await changesIn(shop)]).toEqual([[], []]);
});

test("a store whose list of products fails changes no setting and no record", async () => {
  const [shop, site] = [await openShop(NEW_STORE), await serveShopify()];
  site.routes["/products.json"] = { status: 403, body: "Forbidden" };

  const { text } = await (await signIn(shop)).outcomeOf("/setup/address", { address: site.url });

  expect(text).toMatch(/Not imported.*403/);
  expect([await shop.rows("settings"), shop.store.all("SELECT * FROM sources")]).toEqual([[], []]);
});

test("reading another address leaves the panel with the site that it had, and says so", async () => {
  const [shop, site] = [await openShop({ files: {} }), await serveShopify(1)];
  const founder = await signIn(shop);
  const askFrom = async (origin) => (await fetch(`${shop.url}/v1/products?q=lantern`, { headers: { origin } })).status;

  const { text } = await founder.outcomeOf("/setup/address", { address: site.url });

  expect(text).toContain("may still be used only on https://shop.example.com");
  expect([await askFrom("https://shop.example.com"), await askFrom(site.url)]).toEqual([200, 403]);
  await founder.submit(`${(await founder.page("/knowledge")).links[site.url]}/remove`);
  expect([shop.config().sources, await shop.search("lantern")]).toEqual([[], []]);
});

test("uploaded orders can be looked up, and no file keeps what they held", async () => {
  const shop = await openShop(NEW_STORE);
  const founder = await signIn(shop);

  const { text } = await founder.upload({ "../orders.json": feed({ orders: ORDERS }) });

  expect(text).toContain("4 orders");
  expect(kindsOf(await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }))).toEqual(["order"]);
  const files = readdirSync(shop.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name)).includes("stranger@"), name).toBe(false);
  expect((await founder.submit("/setup/upload", uploadOf({}))).text).toContain("Choose at least one file.");
});

test("prices that can be read two ways are explained with no flag, and read as the merchant then says", async () => {
  const shop = await openShop(NEW_STORE);
  const founder = await signIn(shop);
  const files = { "prices.csv": "Name;Price\nMug;1,250\n" };

  const { text } = await founder.outcomeOf("/setup/upload", uploadOf(files));
  expect(text).toContain("say which mark is the decimal one, under “If a file can be read two ways”");
  const answered = uploadOf(files);
  answered.set("decimalMark", ",");
  await founder.upload(answered);

  expect(await shop.search("mug")).toMatchObject([{ price: { amount: "1.25" } }]);
});

test.each([
  ["a skipped row", "Name,Price,Status\nMug,4,active\nPen,2,blue\n", "type status as the column to ignore"],
  ["a missing currency", "Name,Price\nMug,4\n", "set the currency in step 2"],
  ["a refused file", "Name,Price,Customer\nMug,4,Acme\n", "type customer as the column to ignore"],
])("the advice about %s names the form's own field, and no flag or config key", async (_, csv, advice) => {
  const founder = await signIn(await openShop(NEW_STORE));

  const { text } = await founder.outcomeOf("/setup/upload", uploadOf({ "list.csv": csv }));

  expect(text).toContain(advice);
  expect(text).not.toMatch(/--[a-z]|store\.currency/);
});

test("a file's own words are shown as they are, even when they read like the terminal's advice", async () => {
  const founder = await signIn(await openShop(NEW_STORE));
  const csv = "Name,Price,Status\nMug,4,active\nPen,2,sold with --replace upload:2\n";

  const { text } = await founder.upload({ "list.csv": csv });

  expect(text).toContain('"sold with --replace upload:2"');
  expect((await founder.page("/setup")).html).toContain("<td>list.csv<small>");
});

test("an upload over the limit is refused before any of it is sent", async () => {
  const shop = await openShop(NEW_STORE);
  const headers = { cookie: (await signIn(shop)).cookie, "content-length": 100 * 1024 * 1024 + 1 };
  const upload = request(`${shop.url}/console/setup/upload`, { method: "POST", headers });
  upload.flushHeaders();

  const [response] = await once(upload, "response");

  expect([response.statusCode, (await response.toArray()).join("")]).toEqual([
    413,
    expect.stringContaining("over 100 MB"),
  ]);
  upload.destroy();
});

test("an import whose server died is reported as stopped, and not as running for ever", async () => {
  const shop = await openShop(NEW_STORE);
  const founder = await signIn(shop);
  const progress = JSON.stringify({ state: "running", text: "Reading" });
  await shop.state.db.insertInto("imports").values({ id: "one", progress, updated_at: shop.now() }).execute();

  expect((await founder.page("/setup/imports/one")).count("progress")).toBe(1);
  shop.passMinutes(1);
  expect((await founder.page("/setup/imports/one")).text).toContain("The server stopped");
});

test("only what was changed is saved and logged, and no field reaches the caps, refunds or origins", async () => {
  const config = {
    store: { name: "Acme", contact: { url: "https://a.example/help" } },
    origins: ["https://a.example"],
  };
  const shop = await openShop({ files: {}, config });
  const founder = await signIn(shop);
  const form = { name: "Acme", timezone: "UTC", currency: "eur", to: "owner@example.com" };

  await founder.submit("/setup/details", {
    ...form,
    "caps.day": "99",
    origins: "https://b.example",
    webhook: "https://b.example",
  });
  await founder.submit("/setup/details", form);

  const settings = Object.fromEntries((await shop.rows("settings")).map(({ key, value }) => [key, JSON.parse(value)]));
  expect(settings).toEqual({ store: { currency: "EUR" }, digest: { to: "owner@example.com" } });
  expect((await changesIn(shop)).sort()).toEqual([
    'Set digest.to to "owner@example.com".',
    'Set store.currency to "EUR".',
  ]);
});

test("a form that was left open changes only what was changed in it, also after a refusal", async () => {
  const shop = await openShop({ files: {}, config: { store: { name: "Acme", contact: { phone: "555 0100" } } } });
  const founder = await signIn(shop);
  const shown = JSON.stringify({ name: "Acme", timezone: "UTC", phone: "555 0100" });
  const oldTab = { shown, ...JSON.parse(shown), email: "", currency: "", to: "" };

  await founder.submit("/setup/details", {
    name: "Acme & Co",
    timezone: "Asia/Tokyo",
    phone: "",
    to: "me@example.com",
  });
  const refused = await founder.submit("/setup/details", { ...oldTab, email: "help@example.com", currency: "EUO" });
  await founder.submit("/setup/details", { ...oldTab, email: refused.fields.email, currency: "EUR" });

  expect(refused.html).toContain(shown.replaceAll('"', "&quot;"));
  expect(shop.config()).toMatchObject({
    store: { name: "Acme & Co", timezone: "Asia/Tokyo", currency: "EUR", contact: { email: "help@example.com" } },
    digest: { to: "me@example.com" },
  });
  expect(shop.config().store.contact.phone).toBeUndefined();
});

test("the server's address that the founder gives is used in links, and lets no origin in", async () => {
  const shop = await openShop(NEW_STORE);
  const founder = await signIn(shop);

  expect((await founder.submit("/setup/server", { server: "javascript:1" })).status).toBe(400);
  const { text } = await founder.submit("/setup/server", { server: "https://ask.example.com/console/setup" });

  expect(text).toContain('src="https://ask.example.com/widget.js"');
  expect(await serverAddress(shop.state.db, shop.config())).toBe("https://ask.example.com");
  expect((await fetch(`${shop.url}/v1/products`, { headers: { origin: "https://ask.example.com" } })).status).toBe(403);
});

test("a bad value is named, and nothing of its form is saved", async () => {
  const shop = await openShop(NEW_STORE);
  const founder = await signIn(shop);

  for (const [step, fields, problem] of [
    ["details", { timezone: "Mars/Olympus" }, "Time zone: expected a time zone"],
    ["details", { url: "javascript://x" }, "Store's address: expected an address"],
    ["details", { to: "a@example.com\nBcc: b@example.com" }, "Email for your digest"],
    ["details", { url: "acme" }, "Store's address: expected an address"],
    ["details", { url: "me@example.com" }, "Store's address: expected an address"],
    ["details", { currency: "EUO" }, "Currency: expected a currency"],
    ["details", { phone: "ask us" }, "Phone for shoppers: expected a phone"],
    ["details", { at: "25:00" }, "Time of the digest: expected a time"],
    ["look", { color: "red;}body{display:none" }, "Colour"],
  ]) {
    const page = await founder.submit(`/setup/${step}`, { name: "Acme", label: "Help", ...fields });

    expect([page.status, await shop.rows("settings")], JSON.stringify(fields)).toEqual([400, []]);
    expect(page.text).toMatch(new RegExp(`${problem}.*Nothing was saved`));
  }
});

test("clearing a setting goes back to the file's value", async () => {
  const shop = await openShop({ files: {}, config: { store: { timezone: "Asia/Tokyo" }, widget: { label: "Help" } } });
  const founder = await signIn(shop);
  await founder.submit("/setup/details", { timezone: "Europe/Lisbon" });
  await founder.submit("/setup/look", { label: "Chat" });

  await founder.submit("/setup/details", { timezone: "" });
  await founder.submit("/setup/look", { label: "" });

  expect([shop.config().store.timezone, shop.config().widget.label]).toEqual(["Asia/Tokyo", "Help"]);
});
