// Every address in these configs is a server of the test's own, on loopback.

import { request as forward } from "node:http";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { openHash } from "../../server/config/secret.ts";
import { runDoctorChecks } from "../../server/setup/doctor.ts";
import { importSources } from "../../server/sources/import.ts";
import { syncSources } from "../../server/sources/sync/sync.ts";
import { floorwalker } from "../support/cli.ts";
import { databaseOf } from "../support/databases.ts";
import { feed, ORDERS, PRODUCTS } from "../support/fixtures.ts";
import { startMailServer } from "../support/mail.ts";
import { freePort } from "../support/ports.ts";
import { openShop, tempFolder, writeFiles } from "../support/shop.ts";
import { startStandIn } from "../support/stand-in.ts";
import { page, redirect, serveSite } from "../support/storefronts.ts";

const folderWith = (config, files) => tempFolder({ "floorwalker.yaml": stringify(config), ...files });
const tagOf = (address) => `<script async src="${address}/widget.js"></script>`;

/** One check's findings, as doctor prints them. */
async function told(check, folder, environment = {}, timeoutMs = undefined) {
  const variables = { FLOORWALKER_MODELS: "off", ...(await databaseOf(folder)), ...environment };
  const findings = (await runDoctorChecks(folder, variables, timeoutMs)).filter((one) => one.check === check);
  expect(findings.filter(({ status, fix }) => status !== "ok" && !fix)).toEqual([]);
  return findings.map(({ status, text, fix = "" }) => `${status}: ${text} ${fix}`).join("\n");
}

/** A running server and the store's site, whose page has its tag. `configure` rewrites only the file. */
async function runningStore(options = {}) {
  const site = await serveSite();
  const store = { url: site.url, currency: "USD", contact: { email: "help@example.com" } };
  const shop = await openShop({ config: { store, trustProxy: 0 }, now: new Date().toISOString(), ...options });
  site.routes["/"] = page("Shop", tagOf(shop.url));
  const configure = (more) =>
    writeFiles(shop.folder, { "floorwalker.yaml": stringify({ store, publicUrl: shop.url, ...more }) });
  configure();
  return { site, shop, folder: shop.folder, configure };
}

test("a store that is fully set up has nothing to fix, and checking it spends and sends nothing", async () => {
  const [{ shop, folder, configure }, mail] = [await runningStore({ claude: [] }), await startMailServer()];
  configure({ digest: { to: "founder@example.com" } });

  const findings = await runDoctorChecks(folder, {
    ...shop.standIn.environment,
    SMTP_URL: mail.url,
    FLOORWALKER_MODELS: "off",
  });

  expect(findings.filter(({ status }) => status !== "ok")).toEqual([]);
  expect([...new Set(findings.map(({ check }) => check))].join()).toBe(
    "config,claude,embeddings,sources,orders,origins,server,proxy,mail,tag",
  );
  expect([shop.standIn.requests, mail.messages, await shop.rows("ledger")]).toEqual([[], [], []]);
});

test("an empty folder has only warnings, and a fault gives a non-zero exit with the same JSON", async () => {
  const empty = await floorwalker(["doctor", "--dir", tempFolder()]);
  const broken = await floorwalker(["doctor", "--json", "--dir", folderWith({ capps: 1 })]);

  expect(empty).toMatchObject({
    code: 0,
    stderr: "",
    stdout: expect.stringMatching(/→ Run floorwalker init[\s\S]*No fault/),
  });
  expect(broken).toMatchObject({ code: 1, stderr: "1 fault, and 0 warnings.\n" });
  expect(JSON.parse(broken.stdout)).toMatchObject({
    ok: false,
    checks: [{ check: "config", status: "fault", text: expect.stringContaining("line 1: unknown key capps") }],
  });
});

test("a .env that cannot be read is a finding like any other", async () => {
  const findings = await runDoctorChecks(tempFolder({ ".env/inside": "" }), { FLOORWALKER_MODELS: "off" });

  expect(findings).toMatchObject([{ check: "config", status: "fault", text: expect.stringContaining(".env") }]);
});

describe("the key and model", () => {
  test.each([
    [{}, { ANTHROPIC_API_KEY: "sk-ant-wrong" }, /^fault: The API key was refused/],
    [{ model: "claude-gone", prices: { input: 1, output: 1 } }, {}, /^fault: The API has no such model/],
    [{ model: "claude-unpriced" }, {}, /^fault: No price is known/],
    [{ caps: { day: 0 } }, {}, /^warning: The day cap is 0/m],
    [
      { model: "claude-fable-5", caps: { visitor: 0.1 } },
      {},
      /^fault: One call to claude-fable-5 holds up to \$0\.\d+, and the visitor cap/m,
    ],
  ])("with %j and %j", async (config, variables, expected) => {
    const { environment } = await startStandIn([]);

    expect(await told("claude", folderWith(config), { ...environment, ...variables })).toMatch(expected);
  });

  test.each([
    [{ workspace: "wrkspc_1" }, /^fault: The API key needs the id of one of its workspaces/],
    [{ requiresGeo: true }, /^fault: The key's workspace requires a region/],
  ])("are tried at no cost with the real request, which the account %j refuses", async (account, expected) => {
    const standIn = await startStandIn([], { account });

    expect(await told("claude", folderWith({}), standIn.environment)).toMatch(expected);
    expect(standIn.requests).toEqual([]);
  });

  test("pass the free call with no credit, so a shopper's turn is what shows that", async () => {
    const { shop, folder } = await runningStore({ claude: [{ status: 402 }] });
    await shop.ask("something nice for my aunt");

    expect(await told("claude", folder, shop.standIn.environment)).toMatch(
      /warning: The Anthropic account has no credit/,
    );
  });
});

test("no secret is printed, even when a server repeats it", async () => {
  const secrets = ["sk-ant-hush-1", "hush/word", "hush%2Fword", "hush-token"];
  const echo = await serveSite({
    "*": { status: 401, json: { error: { message: secrets.join(" ") }, errors: secrets.join(" ") } },
  });
  const folder = folderWith({ sources: [{ type: "shopify", shop: echo.url }], mail: { from: "a@example.com" } });

  const findings = await runDoctorChecks(folder, {
    ANTHROPIC_API_KEY: secrets[0],
    ANTHROPIC_BASE_URL: echo.url,
    SMTP_URL: `smtp://me:${secrets[2]}@127.0.0.1:${await freePort()}`,
    SHOPIFY_ACCESS_TOKEN: secrets[3],
  });

  expect(JSON.stringify(findings)).toContain("[secret] [secret]");
  expect(JSON.stringify(findings)).not.toContain("hush");
});

describe("a source", () => {
  test("that is missing, locked or silent is named", async () => {
    const [locked, silent] = [await serveSite({ "*": { status: 401 } }), await serveSite({ "*": () => undefined })];
    const folder = folderWith({ sources: ["./gone.csv", locked.url, silent.url] });

    const text = await told("sources", folder, {}, 2000);

    expect(text).toMatch(/fault: .\/gone.csv: .* does not exist/);
    expect(text).toMatch(new RegExp(`fault: ${locked.url}: .*behind a password`));
    expect(text).toMatch(new RegExp(`fault: ${silent.url}: It did not answer`));
  });

  test("that is old says how old", async () => {
    const folder = folderWith({}, { "feed.json": feed({ orders: ORDERS }) });
    await importSources([join(folder, "feed.json")], { folder, hash: () => "", now: Date.now() - 9 * 86_400_000 });

    expect(await told("sources", folder)).toMatch(/fault: .*feed.json: \d+ orders, as of 9 days ago. That is stale/);
  });
});

test("orders that nobody could prove are a fault", async () => {
  const bare = ORDERS.map(({ email, phone, ...order }) => order);
  const [noEmails, other] = [
    await runningStore({ files: { "feed.json": feed({ products: PRODUCTS, orders: bare }) } }),
    await runningStore(),
  ];

  expect(await told("orders", noEmails.folder)).toMatch(
    /^fault: (\d+) of \1 orders cannot be looked up, having no email/,
  );
  expect(await told("orders", other.folder, { FLOORWALKER_SECRET: "a-new-secret" })).toMatch(/^fault: .*under another/);
});

test("a site that shoppers end up on must be allowed, in the file and by the running server", async () => {
  const [{ site, folder, configure }, moved] = [await runningStore(), await serveSite()];
  site.routes["/"] = redirect(moved.url);

  expect(await told("origins", folder)).toContain(`fault: Shoppers are on ${moved.url}, which may not show the chat`);
  configure({ origins: [moved.url] });
  expect(await told("origins", folder)).toMatch(/^ok/);
  expect(await told("server", folder)).toMatch(/^fault: The running server refuses .* Restart/);
  expect(moved.requests).toEqual([]);
});

test("publicUrl must lead to this server, and be loadable from the store's page", async () => {
  const [stranger, closed] = [await serveSite({ "*": "Hello" }), `127.0.0.1:${await freePort()}`];
  const at = (publicUrl, url) => told("server", folderWith({ publicUrl, store: { url } }));

  expect(await at(`http://${closed}`)).toMatch(/^fault: .* nothing is listening/);
  expect(await at(stranger.url)).toMatch(/^fault: .* not as Floorwalker does/);
  expect(await at(stranger.url, `https://${closed}`)).toMatch(/^fault: Browsers will not load/);
});

test("a proxy that is not trusted is found by going through it, or from an HTTPS address", async () => {
  const { shop, folder, configure } = await runningStore();
  const proxy = await serveSite({
    "*": (_, request, response) => {
      const options = { method: request.method, headers: { ...request.headers, "x-forwarded-for": "192.0.2.7" } };
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      request.pipe(forward(shop.url + request.url, options, relay));
    },
  });

  expect(await told("proxy", folder)).toMatch(/^ok/);
  configure({ publicUrl: `https://127.0.0.1:${await freePort()}`, trustProxy: 0 });
  expect(await told("proxy", folder)).toMatch(/^fault: publicUrl is HTTPS/);
  configure({ publicUrl: proxy.url, trustProxy: 0 });
  expect(await told("proxy", folder)).toMatch(/^fault: Requests come through a proxy.* Set trustProxy/);
  configure({ publicUrl: proxy.url, trustProxy: 1 });
  expect(await told("proxy", folder)).toMatch(/^ok/);
});

test("mail that is expected and cannot go, or a refund that cannot be signed, is a fault", async () => {
  const folder = folderWith({ digest: { to: "founder@example.com" }, refunds: { webhook: "http://127.0.0.1/refund" } });

  expect(await told("mail", folder)).toMatch(/^fault: Mail is not set up, so nothing reaches/);
  expect(await told("mail", folder, { SMTP_URL: `smtp://127.0.0.1:${await freePort()}` })).toMatch(
    /^fault: The mail server/,
  );
  expect(await told("outbox", folder)).toMatch(/^fault: .*FLOORWALKER_REFUND_SECRET/);
});

test("the tag counts only where a browser would load it from this server", async () => {
  const { site, shop, folder } = await runningStore();
  const withPage = (reply) => {
    site.routes["/"] = reply;
    return told("tag", folder);
  };
  const tag = tagOf(shop.url);
  const under = (policy) => withPage({ headers: { "content-security-policy": policy }, body: page("Shop", tag) });

  expect(await withPage(page("Shop", `<!-- ${tag} -->`))).toContain(`does not have the script tag. Paste ${tag}`);
  expect(await withPage(page("Shop", tagOf("/reviews")))).toMatch(
    /^fault: .*reviews\/widget.js, which is not this server/,
  );
  expect(await withPage(page("Shop", `<script>load("${shop.url}/widget.js")</script>`))).toMatch(/^ok/);
  expect(await withPage({ status: 401 })).toMatch(/^warning: .* behind a password/);
  expect(await under(`default-src 'self'; script-src ${shop.url}`)).toContain(`Add ${shop.url} to connect-src.`);
  expect(await under("script-src *, script-src 'self'")).toContain(`Add ${shop.url} to script-src.`);
  expect(await under("script-src *; Script-Src-Elem 'self'")).toContain(`Add ${shop.url} to script-src-elem.`);
  expect(await under("default-src http://127.0.0.1:*")).not.toContain("warning");
  expect(await under("frame-ancestors 'none'; upgrade-insecure-requests")).not.toContain("warning");
});

test("a source that was taken out of the config is named until it is imported by hand", async () => {
  const folder = folderWith({}, { "old.json": feed({ products: PRODUCTS }) });
  const options = { folder, environment: {}, hash: openHash(folder, {}) };
  await syncSources(["old.json"], { ...options, now: () => Date.now() - 1000 });

  expect(await told("sources", folder)).toMatch(
    /warning: \S*old.json is no longer under sources.*6 products.*sources remove/,
  );

  await importSources([join(folder, "old.json")], { ...options, now: Date.now() });
  expect(await told("sources", folder)).toMatch(/^ok: \S*old.json: 6 products/);
});

test("a connector with no credential is one fault, not one for each of its parts", async () => {
  const site = await serveSite();
  const folder = folderWith({ sources: [{ type: "woocommerce", url: site.url, pages: false }] });

  expect((await told("sources", folder)).match(/^fault: .*?, [a-z ]+:/gm)).toEqual([
    expect.stringMatching(/WooCommerce \S+, products and orders:$/),
  ]);
});
