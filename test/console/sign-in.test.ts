import { request } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { prepareConsole } from "../../server/console/auth/sessions.ts";
import { consoleRoutes } from "../../server/console/routes.tsx";
import { createApp } from "../../server/http/app.ts";
import { listen } from "../../server/http/listen.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { floorwalker, floorwalkerJson, serve } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop } from "../support/desk.ts";
import { openShop, tempFolder } from "../support/shop.ts";
import { changesIn, founderAt, linkFor, pageOf, postForm, redeem, signIn } from "./founder.ts";

const DAY_MINUTES = 24 * 60;

/** Every route that the console declares, so that one added later is covered too. */
function privateRoutes(shop, method) {
  const paths = consoleRoutes(shop)
    .routes.filter((route) => route.method === method)
    .map(({ path }) => path.replace(/:\w+/g, "x"));
  return [...new Set(paths)].filter((path) => !/^\/agents|^\/console\/(?:sign-in|assets)/.test(path));
}

onEachDatabase((database) => {
  test("a link is only shown by GET, and of many posts to two instances one gets a session that both honour", async () => {
    const shop = await openDeskShop({ database });
    const other = await listen(createApp(await shop.anotherInstance()), "127.0.0.1", 0);
    onTestFinished(other.close);
    const link = await linkFor(shop);

    for (const scan of [await fetch(link), await fetch(link)]) {
      expect(scan.headers.get("set-cookie")).toBeNull();
      expect((await pageOf(scan)).buttons).toEqual(["Sign in"]);
    }
    const responses = await Promise.all([shop, other, shop, other].map(({ url }) => redeem(url, link)));

    expect(responses.map(({ status }) => status).sort()).toEqual([303, 401, 401, 401]);
    const cookie = responses.find(({ status }) => status === 303).headers.get("set-cookie");
    const [here, there] = [await founderAt(shop.url, cookie), await founderAt(other.url, cookie)];
    expect((await there.post("/pause", { paused: "yes", csrf: here.csrf })).status).toBe(303);
    expect((await here.page()).text).toContain("Paused");
    expect((await pageOf(await fetch(link))).text).toContain("has been used or has expired");
    await there.post("/sign-out");
    expect((await here.get("")).status).toBe(401);
  });

  test("links and sessions are stored hashed, and expire", async () => {
    const shop = await openShop({ database });
    const [early, late] = [await linkFor(shop), await linkFor(shop)];
    shop.passMinutes(14);
    const founder = await founderAt(shop.url, (await redeem(shop.url, early)).headers.get("set-cookie"));

    const stored = JSON.stringify([await shop.rows("sign_in_links"), await shop.rows("sessions")]);
    for (const secret of [late, founder.cookie]) expect(stored).not.toContain(secret.split("=")[1]);
    shop.passMinutes(1);
    expect((await redeem(shop.url, late)).status).toBe(401);
    shop.passMinutes(30 * DAY_MINUTES - 2);
    expect((await founder.get("/log")).status).toBe(200);
    shop.passMinutes(1);
    expect((await founder.get("/log")).status).toBe(401);
    await runJobs(shop);
    expect([await shop.rows("sign_in_links"), await shop.rows("sessions")]).toEqual([[], []]);
  });
});

test("from loopback with no session, every page and form is refused", async () => {
  const shop = await openShop();
  const [pages, forms] = [privateRoutes(shop, "GET"), privateRoutes(shop, "POST")];
  expect(Math.min(pages.length, forms.length)).toBeGreaterThan(15);

  for (const path of pages) expect((await fetch(shop.url + path, { redirect: "manual" })).status, path).toBe(401);
  for (const path of forms) expect((await postForm(shop.url + path, {})).status, path).toBe(401);
  const token = new URL(await linkFor(shop)).searchParams.get("token");
  const withLinkAsCookie = await fetch(`${shop.url}/console`, { headers: { cookie: `floorwalker_session=${token}` } });
  expect(withLinkAsCookie.status).toBe(401);
});

test("every form needs its own session's token, and no GET changes anything", async () => {
  // With no address of its own, so that the going-live list has no site to look at.
  const shop = await openShop({ config: { store: {} } });
  const [founder, another] = [await signIn(shop), await signIn(shop)];
  const tables = (await shop.state.db.introspection.getTables()).map(({ name }) => name);
  const snapshot = () => Promise.all(tables.map((table) => shop.rows(table)));

  for (const path of privateRoutes(shop, "POST")) {
    for (const csrf of ["", another.csrf]) expect((await founder.post(path, { csrf })).status, path).toBe(403);
  }
  const before = await snapshot();
  for (const path of [...privateRoutes(shop, "GET"), ...privateRoutes(shop, "POST")]) {
    const response = await founder.get(`${path}?csrf=${founder.csrf}&paused=yes&page=%00&date=0000-01-01&id=%00`);
    expect(response.status, path).toBeLessThan(500);
    await response.text();
  }

  expect(await snapshot()).toEqual(before);
  expect(await changesIn(shop)).toEqual([]);
});

test("a form from another site is refused even with the token, and one through a TLS proxy is not", async () => {
  const shop = await openShop({ config: { publicUrl: "https://ask.example.com" } });
  const founder = await signIn(shop);
  const statusWith = async (headers) => (await founder.post("/pause", { paused: "no" }, headers)).status;

  expect(await statusWith({ origin: "https://shop.example.com" }), "the storefront").toBe(403);
  expect(await statusWith({ origin: "null" })).toBe(403);
  expect(await statusWith({ origin: shop.url, "sec-fetch-site": "same-site" })).toBe(403);
  expect((await redeem(shop.url, await linkFor(shop), { origin: "https://other.example" })).status).toBe(403);
  expect(await statusWith({ origin: "https://ask.example.com" })).toBe(303);
  expect(await statusWith({ origin: shop.url.replace("http:", "https:") })).toBe(303);
  expect(await statusWith({ origin: "https://unlisted.example.com", "sec-fetch-site": "same-origin" })).toBe(303);
  const headers = { origin: "https://unlisted.example.com", "sec-fetch-site": "same-origin", cookie: founder.cookie };
  expect((await fetch(`${shop.url}/v1/products`, { headers })).status, "the widget's own check").toBe(403);
});

test("the cookie is HttpOnly and SameSite, and Secure wherever the console is on https", async () => {
  const cookieOf = async (shop, headers) =>
    (await redeem(shop.url, await linkFor(shop), headers)).headers.get("set-cookie");
  const plain = await openShop({ files: {} });

  expect(await cookieOf(plain, { origin: plain.url })).toMatch(/; Path=\/console; HttpOnly; SameSite=Lax$/);
  expect(await cookieOf(plain, { origin: plain.url.replace("http:", "https:") })).toContain("; Secure");
  expect(await cookieOf(await openShop({ files: {}, config: { publicUrl: "https://a.example" } }))).toContain(
    "; Secure",
  );
});

test("no page can be framed or cached, be it private, public, missing or failed", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const responses = [
    ...(await Promise.all(["", "/setup", "/ledger.csv", "/nowhere"].map(founder.get))),
    ...(await Promise.all(["/agents", "/console", "/console/sign-in"].map((path) => fetch(shop.url + path)))),
    await founder.post("/answers", { text: "x".repeat(200_000) }),
  ];
  await shop.state.db.schema.dropTable("answers").execute();
  const failed = await founder.get("/answers");

  expect([...responses, failed].map(({ status }) => status)).toEqual([200, 200, 200, 404, 200, 401, 200, 413, 503]);
  for (const { headers } of [...responses, failed]) {
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'.*frame-ancestors 'none'$/);
    expect(headers.get("content-security-policy")).not.toContain("unsafe");
    expect([headers.get("x-frame-options"), headers.get("cache-control")]).toEqual(["DENY", "no-store"]);
  }
  expect((await pageOf(failed)).text).toContain("could not finish that just now");
});

test("a sign-in cancels the links that earlier starts left in the log, and no other", async () => {
  const shop = await openShop();
  const start = () => prepareConsole(shop, shop.url);
  const earlier = await start();
  shop.passMinutes(DAY_MINUTES - 5);
  const [latest, fromLogin] = [await start(), await linkFor(shop)];

  const statuses = [];
  for (const link of [latest, earlier, fromLogin]) statuses.push((await redeem(shop.url, link)).status);

  expect(statuses).toEqual([303, 401, 303]);
});

test("signing out every browser ends the other sessions and the unused links", async () => {
  const shop = await openShop({ files: {} });
  const [founder, lostPhone, link] = [await signIn(shop), await signIn(shop), await linkFor(shop)];

  await founder.post("/sign-out", { everywhere: "yes" });

  expect([(await lostPhone.get("")).status, (await redeem(shop.url, link)).status]).toEqual([401, 401]);
});

describe("a link by mail", () => {
  const ask = (shop, email, address = "192.0.2.1") =>
    postForm(`${shop.url}/console/sign-in/mail`, { email }, { "x-forwarded-for": address });

  test("goes only to the digest's address, is never built from Host, and the reply reveals nothing", async () => {
    const shop = await openDeskShop();
    const wrong = await (await ask(shop, "someone@example.com")).text();
    const right = await new Promise((resolve) => {
      const headers = { host: "evil.example", "content-type": "application/x-www-form-urlencoded" };
      request(`${shop.url}/console/sign-in/mail`, { method: "POST", headers }, async (response) => {
        resolve((await response.toArray()).join(""));
      }).end("email=+Founder%40Example.com");
    });

    expect(right).toBe(wrong);
    await vi.waitFor(() => expect(shop.mail.messages).toHaveLength(1), 10_000);
    const [{ recipients, text }] = shop.mail.messages;
    const [link] = /https:\/\/ask\.example\.com\/console\/sign-in\?token=\S+/.exec(text);
    expect(recipients).toEqual([FOUNDER]);
    expect(await shop.rows("outbox")).toEqual([]);
    expect((await redeem(shop.url, link)).status).toBe(303);
  });

  test("is marked as automatic, and a reply to it does not go to the address for shoppers", async () => {
    const shop = await openDeskShop({ config: { store: { contact: { email: "help@example.com" } } } });

    await ask(shop, FOUNDER);

    await vi.waitFor(() => expect(shop.mail.messages).toHaveLength(1), 10_000);
    expect(shop.mail.messages[0].raw).toMatch(/^Auto-Submitted: auto-generated/m);
    expect(shop.mail.messages[0].raw).not.toMatch(/^Reply-To:/im);
  });

  test("is limited for each visitor, and over all visitors", async () => {
    const shop = await openDeskShop();
    const statuses = [];
    for (let asked = 0; asked < 6; asked++) statuses.push((await ask(shop, FOUNDER)).status);
    statuses.push((await ask(shop, FOUNDER, "192.0.2.2")).status);

    expect(statuses).toEqual([200, 200, 200, 200, 200, 429, 200]);
    await vi.waitFor(() => expect(shop.mail.messages).toHaveLength(3), 10_000);
    expect(await shop.rows("sign_in_links")).toHaveLength(3);
  });
});

test("serve prints a link until someone has signed in, and login prints one on the address last served", async () => {
  const folder = tempFolder();
  expect(await floorwalker(["login", "--dir", folder])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("never been served"),
  });
  const printedBy = async ({ output }) =>
    (await vi.waitUntil(() => /^Console: +(\S+)/m.exec(output.stdout), 20_000))[1];

  const first = await serve(["--dir", folder]);
  const signedIn = await redeem(first.url, await printedBy(first));
  expect(signedIn.headers.get("location")).toBe("/console/setup");
  await first.stop();

  const second = await serve(["--dir", folder]);
  expect(await printedBy(second)).toBe(`${second.url}/console`);
  const { url } = await floorwalkerJson(["login", "--dir", folder]);
  expect((await pageOf(await fetch(url))).buttons).toEqual(["Sign in"]);
});
