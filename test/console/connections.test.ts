// Keys, passwords and caps that are entered in the console. Every address is a server of the test's own, on loopback.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "../../server/config/read.ts";
import { seal, unseal } from "../../server/config/sealing.ts";
import { openHash } from "../../server/config/secret.ts";
import { createBackup } from "../../server/db/backup.ts";
import { founderChannels } from "../../server/outbox/queue.ts";
import { createServices, openResources } from "../../server/setup/services.ts";
import { startWorker } from "../../server/worker/scheduler.ts";
import * as shopify from "../sources/connectors/stand-ins/shopify.ts";
import * as supplier from "../sources/connectors/stand-ins/supplier.ts";
import * as woo from "../sources/connectors/stand-ins/woocommerce.ts";
import { floorwalkerJson } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER } from "../support/desk.ts";
import { startMailServer } from "../support/mail.ts";
import { helpfulModel } from "../support/models.ts";
import { freePort, serveOnLoopback } from "../support/ports.ts";
import { modeOf, openShop, tempFolder, writeFiles } from "../support/shop.ts";
import { KEY } from "../support/stand-in.ts";
import { changesIn, signIn } from "./founder.ts";

const MAIL_PASSWORD = "hush p@ss/word%41";
const SLACK_PATH = "/services/T1/B1/hush-hook";
const WOO_KEYS = { CONSUMER_KEY: "ck_not_real", CONSUMER_SECRET: "cs_not_real" };
const SECRETS = [KEY, MAIL_PASSWORD, SLACK_PATH, ...Object.values(WOO_KEYS)];

async function openConsole({ config, environment, ...options } = {}) {
  const shop = await openShop({
    claude: helpfulModel,
    config: { store: {}, ...config },
    environment: { ANTHROPIC_API_KEY: undefined, ...environment },
    ...options,
  });
  return { shop, founder: await signIn(shop) };
}

function mailFields({ host, port }, more) {
  return { host, port, user: "shop", password: MAIL_PASSWORD, from: "help@example.com", to: FOUNDER, ...more };
}

async function startSlack() {
  const posts = [];
  const server = await serveOnLoopback((request, response) => {
    if (request.url === SLACK_PATH) posts.push(request.url);
    response.writeHead(request.url === SLACK_PATH ? 200 : 404).end();
  });
  onTestFinished(server.close);
  return { posts, origin: server.url, url: server.url + SLACK_PATH };
}

async function connectEverything(options) {
  const { shop, founder } = await openConsole(options);
  const [mail, slack] = [await startMailServer({ password: MAIL_PASSWORD }), await startSlack()];
  const store = await woo.startWooCommerce({ products: [woo.product(1)] });
  await founder.submit("/setup/claude", { key: KEY, day: "$5" });
  await founder.submit("/setup/mail", mailFields(mail));
  await founder.submit("/setup/slack", { webhook: slack.url });
  const url = `${store.url}?consumer_key=${WOO_KEYS.CONSUMER_KEY}`;
  await founder.outcomeOf("/setup/connectors/woocommerce", { url, pages: "", ...WOO_KEYS });
  return { shop, founder, mail, slack, store };
}

function findInFiles(folder, texts) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const contents = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name)));
  return texts.filter((text) => contents.some((bytes) => bytes.includes(text)));
}

test("a sealed secret opens only unchanged, for its own destination, under its own store's secret", () => {
  const [hash, other] = [openHash(tempFolder(), {}), openHash(tempFolder(), {})];
  const sealed = seal(hash, "here", "hush");
  const altered = sealed.slice(0, -3) + (sealed.at(-3) === "A" ? "B" : "A") + sealed.slice(-2);

  expect([unseal(hash, "here", sealed), seal(hash, "here", "hush") === sealed]).toEqual(["hush", false]);
  expect([unseal(hash, "there", sealed), unseal(other, "here", sealed), unseal(hash, "here", altered)]).toEqual(
    Array(3).fill(undefined),
  );
});

onEachDatabase((database) => {
  test("what is entered holds at once on another instance and in commands, and is in no page, file or backup", async () => {
    const { shop, founder, mail, slack, store } = await connectEverything({ database });
    const { environment } = shop;
    const printed = await floorwalkerJson(["ask", "mugs", "--dir", shop.folder], environment);
    const synced = await floorwalkerJson(["sync", "--dir", shop.folder], environment);

    expect([modeOf(await shop.ask("mugs")), modeOf(printed), shop.config().caps.day]).toEqual(["claude", "claude", 5]);
    expect(synced.sources.map(({ error }) => error)).toEqual([undefined, undefined]);
    expect([mail.messages[0].recipients, mail.logins[0].isInClear, slack.posts[0]]).toEqual([
      [FOUNDER],
      false,
      SLACK_PATH,
    ]);
    const { links } = await founder.page("/setup/connectors");
    const paths = ["/setup", "/setup/claude", "/setup/mail", "/setup/slack", "/setup/going-live", "/log"];
    const pages = await Promise.all([...paths, links[`WooCommerce ${new URL(store.url).host}`]].map(founder.page));
    const rows = JSON.stringify(await shop.rows("settings"));
    const sealed = [...rows.matchAll(/sealed\\":\\"\S{9}([\w-]{16})/g)].map(([, start]) => start);
    const shown = pages.map(({ html }) => html).join();
    expect([...SECRETS, ...sealed].filter((secret) => shown.includes(secret))).toEqual([]);
    expect([SECRETS.filter((secret) => rows.includes(secret)), findInFiles(shop.folder, SECRETS)]).toEqual([[], []]);

    const backup = join(tempFolder(), "backup");
    await createBackup(shop.folder, shop.state, backup);
    expect([sealed.length, findInFiles(backup, [...SECRETS, ...sealed])]).toEqual([4, []]);
    const restored = await openShop({ folder: backup, files: {}, database: "sqlite" });
    const { text, fields } = await (await signIn(restored)).page("/setup/mail");
    expect(text).toMatch(
      /Enter the Claude key, the mail password, the Slack address and the credentials of Woo.* again.*restored from a backup/,
    );
    expect([fields.port, restored.config().caps.day]).toEqual([String(mail.port), 5]);
  });

  // Only with PostgreSQL has an instance a folder of its own.
  if (database === "sqlite") return;
  test("an instance with its own records reads a connector that another added", async () => {
    const environment = { FLOORWALKER_SECRET: "one-for-both" };
    const { shop, founder } = await openConsole({ database, environment, files: {} });
    const folder = tempFolder();
    const other = await openResources({ path: folder, config: readConfig(folder), environment: shop.environment });
    other.log.level = "silent";
    onTestFinished(other.close);
    onTestFinished(startWorker(createServices(other, shop.environment), { frequentMs: 50, regularMs: 3_600_000 }));
    const store = await woo.startWooCommerce({ products: [woo.product(1)] });

    await founder.outcomeOf("/setup/connectors/woocommerce", { url: store.url, pages: "", ...WOO_KEYS });

    await vi.waitFor(() => expect(other.store.all("SELECT id FROM products")).toHaveLength(1), 30_000);
  });
});

test("under another store's secret nothing is sent, the console says why, and entering it again is enough", async () => {
  const { shop: before, mail, store } = await connectEverything();
  const environment = { ...before.environment, FLOORWALKER_SECRET: "a-new-secret" };
  const shop = await openShop({ folder: before.folder, files: {}, environment });
  const founder = await signIn(shop);
  const sent = [mail.logins.length, store.requests.length];

  const { text } = await founder.page("/setup/going-live");

  expect(text.match(/Broken · [^.]*because the store's own secret/g)).toHaveLength(3);
  expect(text).toContain("Enter its credentials again");
  expect([modeOf(await shop.ask("mugs")), founderChannels(shop.outbox)]).toEqual(["direct", []]);
  expect([mail.logins.length, store.requests.length]).toEqual(sent);
  await founder.submit("/setup/claude", { key: KEY });
  await founder.submit("/setup/mail", { password: MAIL_PASSWORD });
  expect([modeOf(await shop.ask("mugs")), founderChannels(shop.outbox)]).toEqual(["claude", ["mail"]]);
});

test("each can be removed, and a connector outlives the removal of one part, or of the store's address", async () => {
  const { shop, founder, store } = await connectEverything({ files: {} });
  const name = `WooCommerce ${new URL(store.url).host}`;

  await founder.submit(`${(await founder.page("/knowledge")).links[`${name}, products`]}/remove`);
  await founder.submit("/setup/stop-syncing");
  expect(shop.config().sources).toMatchObject([{ products: false, orders: true, sealed: expect.any(String) }]);

  for (const page of ["claude", "mail", "slack"]) await founder.submit(`/setup/${page}/remove`);
  await founder.submit("/setup/connectors/remove", { of: name });

  expect([modeOf(await shop.ask("mugs")), founderChannels(shop.outbox), shop.config().sources]).toEqual([
    "direct",
    [],
    [],
  ]);
  expect(JSON.stringify(await shop.rows("settings"))).not.toContain("sealed");
});

describe("Claude", () => {
  test("a key is saved only once it works, and a refused one leaves the last in use", async () => {
    const { shop, founder } = await openConsole({ account: { workspace: "wrkspc_1" } });
    const problemWith = async (fields) => (await founder.submit("/setup/claude", fields)).text;

    expect(await problemWith({ key: KEY })).toContain("needs the id of one of its workspaces");
    expect(await shop.rows("settings")).toEqual([]);
    expect(await problemWith({ key: KEY, workspace: "wrkspc_1", model: "claude-sonnet-5-5" })).toContain(
      "The key works",
    );
    const refused = await founder.submit("/setup/claude", { key: "sk-ant-typo", day: "7" });

    expect([refused.status, refused.fields.day, refused.html.includes("typo")]).toEqual([400, "7", false]);
    expect(refused.text).toMatch(/The API key was refused.*Nothing was saved/);
    expect(await problemWith({ model: "claude-unpriced" })).toContain("Model: choose one from the list");
    expect([modeOf(await shop.ask("mugs")), shop.standIn.requests[0].model]).toEqual(["claude", "claude-sonnet-5-5"]);
  });

  test("a key that shoppers' turns found refused is not said to work, until it is changed or answers", async () => {
    let isRefused = true;
    const { shop, founder } = await openConsole({
      claude: (body) => (isRefused ? { status: 401 } : helpfulModel(body)),
    });
    async function verdicts() {
      const pages = await Promise.all(["/setup/claude", "/setup/going-live", "/verbs"].map(founder.page));
      return pages.map(({ text }) => text.match(/key was refused|key works|In use/g).join());
    }
    async function askLater() {
      shop.passMinutes(60);
      await shop.ask("mugs");
      return verdicts();
    }
    const [refused, working] = [Array(3).fill("key was refused"), ["key works", "key works", "In use"]];
    await founder.submit("/setup/claude", { key: KEY });

    expect(await askLater()).toEqual(refused);
    await founder.submit("/setup/claude", { key: KEY });
    expect(await verdicts()).toEqual(working);
    expect(await askLater()).toEqual(refused);
    isRefused = false;
    expect(await askLater()).toEqual(working);
  });

  test("one reply names every wrong field, and a day's cap above the month's is pointed out", async () => {
    const { founder } = await openConsole();
    const textAfter = async (fields) => (await founder.submit("/setup/claude", fields)).text;

    expect(await textAfter({ model: "x", day: "x", month: "x" })).toMatch(/Model: .*a day: .*a month: .*Nothing was/);
    expect(await textAfter({ day: "50" })).toContain("$50.00 is above the month's cap of $20.00");
    expect(await textAfter({ day: "20" })).not.toContain("is above");
  });

  test("a cap holds from the next question, and only a plain amount is one", async () => {
    const { shop, founder } = await openConsole({ environment: { ANTHROPIC_API_KEY: KEY } });
    for (const day of ["-1", "1e3", "1,000", "two", "Infinity", "1000001"]) {
      expect((await founder.submit("/setup/claude", { day })).text, day).toMatch(/Cap for a day: .*Nothing was saved/);
    }

    await founder.submit("/setup/claude", { day: "0", month: "12,50" });
    expect([modeOf(await shop.ask("mugs")), shop.config().caps.month]).toEqual(["direct", 12.5]);
    await founder.submit("/setup/claude", { day: "1" });
    expect(modeOf(await shop.ask("mugs"))).toBe("claude");
  });

  test("an empty cap is refused, and neither it, an old tab nor removing the key raises one", async () => {
    const { shop, founder } = await openConsole();
    const oldTab = (await founder.page("/setup/claude")).fields;
    const low = { day: 0.5, month: 0, visitor: 0.01 };
    await founder.submit("/setup/claude", { key: KEY, ...low });

    for (const cap of Object.keys(low)) {
      const { status, text } = await founder.submit("/setup/claude", { ...low, [cap]: " " });
      expect([status, text], cap).toEqual([400, expect.stringMatching(/Cap for .*cannot be empty.*Nothing was saved/)]);
    }
    await founder.submit("/setup/claude", oldTab);
    await founder.submit("/setup/claude/remove");

    await shop.reloadSettings();
    expect(shop.config().caps).toEqual(low);
  });

  test.each([{ model: "claude-haiku-5-5" }, { prices: { input: 1, output: 5 } }])(
    "the file's %j and caps win over what was saved, even at the default value, and the page says so",
    async (inFile) => {
      const { shop: before, founder: earlier } = await openConsole();
      await earlier.submit("/setup/claude", { key: KEY, model: "claude-sonnet-5-5", day: "50", month: "60" });
      writeFiles(before.folder, { "floorwalker.yaml": JSON.stringify({ ...inFile, caps: { day: 2 } }) });
      const environment = { ...before.environment, ANTHROPIC_API_KEY: "sk-ant-of-the-environment" };
      const shop = await openShop({ folder: before.folder, files: {}, environment });

      const { text } = await (await signIn(shop)).submit("/setup/claude", { day: "70", visitor: "1" });

      expect(shop.config()).toMatchObject({ model: "claude-haiku-5-5", caps: { day: 2, month: 60, visitor: 1 } });
      expect(text.match(/floorwalker.yaml sets this/g)).toHaveLength(2);
      expect(text).toMatch(/The API key was refused.*ANTHROPIC_API_KEY is set in the server's environment/);
    },
  );
});

describe("mail", () => {
  test("says what is wrong, keeps what was typed but the password, and saves nothing", async () => {
    const [{ shop, founder }, mail] = [await openConsole(), await startMailServer({ password: MAIL_PASSWORD })];
    mail.refuse.sender = 550;

    for (const [fields, problem] of [
      [{ host: "smtp://127.0.0.1:25" }, "Host: expected a name"],
      [{ port: "70000" }, "Port: expected a number"],
      [{ from: "help@" }, "Sender's address: expected an email"],
      [{ port: await freePort() }, "did not answer. Check its host and port"],
      [{ password: "hush-typo" }, "refused the user name or password"],
      [{ user: "", password: "" }, "needs a user name and password"],
      [{}, "refused the sender"],
    ]) {
      const page = await founder.submit("/setup/mail", mailFields(mail, fields));
      expect([page.text, page.fields.to, page.html.includes("hush")]).toEqual([
        expect.stringContaining(problem),
        FOUNDER,
        false,
      ]);
    }
    expect([await shop.rows("settings"), await changesIn(shop)]).toEqual([[], []]);
  });

  test("no password goes to a server that it was not typed for", async () => {
    const { founder } = await openConsole();
    const [mail, other] = [
      await startMailServer({ password: MAIL_PASSWORD }),
      await startMailServer({ password: "other" }),
    ];
    await founder.submit("/setup/mail", mailFields(mail));
    const oldTab = (await founder.page("/setup/mail")).fields;

    expect((await founder.submit("/setup/mail", { ...oldTab, from: "hi@example.com" })).text).toContain(
      "The test was sent",
    );
    expect((await founder.submit("/setup/mail", { ...oldTab, port: other.port })).text).toContain(
      "never sent to another",
    );
    await founder.submit("/setup/mail", { port: other.port, password: "other" });
    expect((await founder.submit("/setup/mail", { ...oldTab, password: MAIL_PASSWORD })).text).toContain(
      "changed elsewhere",
    );

    expect(other.logins.map(({ password }) => password)).toEqual(["other"]);
  });

  test("a token that is both user name and password is kept as a secret", async () => {
    const [{ shop, founder }, mail] = [await openConsole(), await startMailServer({ password: "hush-token" })];

    const { html } = await founder.submit(
      "/setup/mail",
      mailFields(mail, { user: "hush-token", password: "hush-token" }),
    );

    expect(mail.logins).toMatchObject([{ user: "hush-token", password: "hush-token" }]);
    expect(html + JSON.stringify(await shop.rows("settings"))).not.toContain("hush");
  });
});

test("the environment's mail server and Slack address win, and can still be tried", async () => {
  const [mail, slack, other] = [await startMailServer(), await startSlack(), await startSlack()];
  const { founder } = await openConsole({ environment: { SMTP_URL: mail.url, FLOORWALKER_SLACK_WEBHOOK: slack.url } });

  expect((await founder.submit("/setup/mail", { to: FOUNDER })).text).toContain(
    "SMTP_URL is set in the server's environment",
  );
  expect((await founder.submit("/setup/slack", { webhook: other.url })).status).toBe(400);
  expect((await founder.submit("/setup/slack")).text).toContain("FLOORWALKER_SLACK_WEBHOOK is set");

  expect([mail.messages.length, slack.posts.length, other.posts.length]).toEqual([1, 1, 0]);
});

test("a Slack address that does not work is explained, and not repeated", async () => {
  const [{ shop, founder }, slack] = [await openConsole(), await startSlack()];

  for (const [webhook, problem] of [
    ["", "Webhook address: "],
    ["#hush", "expected an address"],
    [`${slack.origin}/hush`, "knows no such webhook"],
  ]) {
    const { text, html } = await founder.submit("/setup/slack", { webhook });
    expect([text, html.includes("hush")]).toEqual([expect.stringContaining(problem), false]);
  }
  expect(await shop.rows("settings")).toEqual([]);
});

describe("a connector", () => {
  const SHOPIFY_KEYS = { CLIENT_ID: "client-7f3a", CLIENT_SECRET: "shpss_not_a_real_secret" };

  test("is tried part by part, in the form's own words, and then read", async () => {
    const { shop, founder } = await openConsole({ files: {} });
    const store = await shopify.startShopify({ products: [shopify.product(1)], scopes: ["read_products"] });
    const form = { shop: store.url, ...SHOPIFY_KEYS };
    const problemWith = async (fields) =>
      (await founder.submit("/setup/connectors/shopify", { ...form, ...fields })).text;

    expect(await problemWith({ shop: "my shop" })).toContain("Shop: expected NAME.myshopify.com");
    expect(await problemWith({ CLIENT_SECRET: "typo" })).toContain("Check “Client ID” and “Client secret”");
    expect(await problemWith({})).toContain("lacks the scope read_orders");
    expect(await shop.rows("settings")).toEqual([]);
    const { text } = await founder.outcomeOf("/setup/connectors/shopify", { ...form, orders: "", pages: "" });

    expect([text, shop.config().store.currency]).toEqual([expect.stringContaining("products: 1 product"), "CAD"]);
    expect(await problemWith({})).toContain("is already connected");
  });

  test("of a supplier keeps its credentials through a change, but never takes them to a new address", async () => {
    const { shop, founder } = await openConsole({ files: {} });
    const [store, other] = [
      await supplier.startSupplier({ products: [supplier.product("1035")] }),
      await supplier.startSupplier(),
    ];
    const keys = { ID: "dist-4471", PASSWORD: supplier.CREDENTIALS.PROMOSTANDARDS_PASSWORD };
    const form = { name: "Penworks", "endpoints.productData": store.entry.endpoints.productData, ...keys };
    await founder.outcomeOf("/setup/connectors/promostandards", form);
    const path = (await founder.page("/setup/connectors")).links["Supplier Penworks"];

    const moved = await founder.submit(path, { "endpoints.media": other.entry.endpoints.media });
    const { text } = await founder.outcomeOf(path, { products: "1035" });

    expect([moved.text, other.requests]).toEqual([expect.stringContaining("never sent to a new address"), []]);
    expect([text, shop.config().sources]).toMatchObject([
      expect.stringContaining("1 product"),
      [{ products: ["1035"] }],
    ]);
  });

  test("that is typed in never gets the environment's credentials", async () => {
    const store = await woo.startWooCommerce();
    const { founder } = await openConsole({ environment: woo.CREDENTIALS });

    const { text } = await founder.submit("/setup/connectors/woocommerce", {
      url: store.url,
      pages: "",
      CONSUMER_KEY: "ck_1",
    });

    expect([text, store.requests]).toEqual([expect.stringContaining("“Consumer secret” is not set"), []]);
  });

  test("that the file lists takes only its credentials from the console", async () => {
    const [store, other] = [await woo.startWooCommerce({ products: [woo.product(1)] }), await woo.startWooCommerce()];
    const { shop, founder } = await openConsole({ files: {}, config: { sources: [store.entry] } });
    const path = (await founder.page("/setup/connectors")).links[`WooCommerce ${new URL(store.url).host}`];

    const { text } = await founder.outcomeOf(path, { url: other.url, orders: "", ...WOO_KEYS });

    expect([text, other.requests]).toEqual([expect.stringContaining("products: 1 product"), []]);
    expect(shop.config().sources).toMatchObject([store.entry]);
  });
});

test("a new store's going-live list links to the console's own pages, and names no file or command", async () => {
  const { founder } = await openConsole({ files: {} });

  const { text, links } = await founder.page("/setup/going-live");

  expect(text).not.toMatch(/floorwalker|\.env|[A-Z]_[A-Z]|publicUrl/);
  const fixes = Object.entries(links).filter(([words]) => words.startsWith("Go to"));
  expect([fixes.length, text.match(/To do/g).length]).toEqual([6, text.match(/Go to/g).length]);
  for (const [, path] of fixes) expect((await founder.get(path)).status).toBe(200);
});
