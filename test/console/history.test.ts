import { parse as parseCsv } from "csv-parse/sync";
import { expect, test } from "vitest";
import { recordCaps } from "../../server/digest/caps.ts";
import { readDigest } from "../../server/digest/digest.ts";
import { reserve } from "../../server/meter/ledger.ts";
import { DEMO_FOLDER } from "../../server/package.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop } from "../support/desk.ts";
import { point } from "../support/models.ts";
import { openShop, STORE_FILES } from "../support/shop.ts";
import { signIn } from "./founder.ts";

const UNSAFE = "We will refund you in full, today.";

function ledgerRow(id, day, cost_micros, fields) {
  const call = { visitor: "v", turn_id: "t", model: "m", hold_micros: 5000, outcome: "usage" };
  return { id, day, cost_micros, ...call, reserved_at: Date.parse(day), expires_at: Date.parse("2099"), ...fields };
}

const csvOf = async (founder, path) => parseCsv(await (await founder.get(path)).text(), { columns: true });

onEachDatabase((database) => {
  test("the spend page and the CSV are the ledger, and no cell is a formula", async () => {
    const shop = await openShop({ database, files: {} });
    const rows = [
      ledgerRow("a", "2026-10-31", 7),
      ledgerRow("b", "2026-12-01", 1_700_000),
      ledgerRow("c", "2026-12-15", 1201, { model: '=HYPERLINK("x"),\n1' }),
      ledgerRow("d", "2026-12-15", 0, { outcome: "held", reserved_at: Date.parse("2026-12-15T01:00Z") }),
    ];
    await shop.state.db.insertInto("ledger").values(rows).execute();
    await recordCaps({ ...shop, now: () => Date.parse("2026-12-01") });
    const founder = await signIn(shop);

    const page = await founder.page("/spend");
    const csv = await csvOf(founder, "/ledger.csv");

    expect(page.text).toMatch(/Spent\$1\.7013.*still running\$0\.0050.*Dec 151<1%\$0\.0013.*Dec 11High, 85%\$1\.7000/);
    expect(page.count("rect")).toBe(31);
    expect((await founder.page(`/spend${page.links["October 2026"]}`)).text).toContain("Spent$0.0001");
    expect(csv.map(({ cost_usd }) => cost_usd)).toEqual(["0.000007", "1.700000", "0.001201", "0.000000"]);
    expect(csv[2].model).toBe(`'${rows[2].model}`);
  });

  test("a past day has the models of its ledger and the caps that held on it, or none", async () => {
    const shop = await openShop({ database, files: {}, config: { caps: { day: 7 } } });
    const rows = [ledgerRow("a", "2026-12-01", 500_000, { model: "old" }), ledgerRow("b", "2026-12-02", 300_000)];
    await shop.state.db.insertInto("ledger").values(rows).execute();
    for (const day of [0.5, 1, 0.75]) {
      const config = () => ({ ...shop.config(), caps: { ...shop.config().caps, day } });
      await recordCaps({ ...shop, config, now: () => Date.parse("2026-12-01") });
    }
    const founder = await signIn(shop);
    const textOf = async (path) => (await founder.page(path)).text;

    expect(await textOf("?date=2026-12-01")).toContain("Model spend (old)That day$0.5000of $1.00 (50%)");
    expect(await textOf("?date=2026-12-02")).toContain("Model spend (m)That day$0.3000This month$0.8000Last");
    expect(await textOf("?date=2026-12-03")).toContain("Model spendThat day");
    expect(await textOf("")).toContain(`Model spend (${shop.config().model})Today$0.0000of $7.00`);
    expect(await textOf("/spend")).toMatch(/Dec 21\$0\.3000.*Dec 1150%/);
  });

  test("a conversation's total is of all its turns, on whichever page", async () => {
    const shop = await openShop({ database });
    for (let count = 0; count < 26; count++) await shop.ask("hello");
    const turns = await shop.rows("turns");
    const calls = turns.map(({ id }) => ledgerRow(id, "2026-12-15", 1000, { turn_id: id }));
    await shop.state.db.insertInto("ledger").values(calls).execute();

    const { text } = await (await signIn(shop)).page(`/conversations/${turns[0].conversation_id}`);

    expect(text).toContain("Total cost: $0.0260, for 26 model calls.");
  });

  test("a hold that has expired shows at its full cost, and no page settles it", async () => {
    const shop = await openShop({ database });
    const now = shop.now();
    const call = { day: "2026-12-15", visitor: "v", turn_id: "t", model: "m", reserved_at: 0 };
    const caps = { month: 1e9, day: 1e9, visitor: 1e9 };
    await reserve(shop.state, caps, { ...call, hold_micros: 70_000, expires_at: now });
    await reserve(shop.state, caps, { ...call, hold_micros: 5000, expires_at: now + 1 });
    const founder = await signIn(shop);

    expect((await founder.page()).text).toMatch(/Today\$0\.0700.*1 model call\. 1 broke off.*\$0\.0050 more is held/s);
    expect((await founder.page("/spend")).text).toMatch(/Spent\$0\.0700.*still running\$0\.0050Model calls1/s);
    expect(await shop.rows("ledger")).toMatchObject([{ outcome: "held" }, { outcome: "held" }]);
    const unsettled = await readDigest(shop, call.day);
    expect((await shop.digest()).spend).toEqual(unsettled.spend);
    expect((await shop.rows("ledger")).map(({ outcome }) => outcome).sort()).toEqual(["expired", "held"]);
  });

  test("a conversation's cost counts an expired hold, as the spend page does", async () => {
    const shop = await openShop({ database });
    await shop.ask("mugs");
    const [{ id, conversation_id }] = await shop.rows("turns");
    const expired = ledgerRow("a", "2026-12-15", 0, { turn_id: id, outcome: "held", expires_at: 0 });
    await shop.state.db.insertInto("ledger").values(expired).execute();
    const founder = await signIn(shop);

    for (const path of ["/spend", "/conversations", `/conversations/${conversation_id}`]) {
      expect((await founder.page(path)).text, path).toContain("$0.0050");
    }
  });

  test("a turn whose key was refused counts no call, as on Spend, and folds each look-up away once", async () => {
    const shop = await openShop({ database, claude: () => ({ status: 401 }) });
    await shop.ask("mugs under $70");
    const founder = await signIn(shop);

    const { text, html } = await founder.page((await founder.page("/conversations")).links["mugs under $70"]);

    expect(text).toMatch(/for 0 model calls.*The API key was refused\. No model cost/s);
    expect(text.match(/called search_catalog/g)).toHaveLength(1);
    expect(html).toMatch(/<details><summary>What was looked up<\/summary><p>Code/);
  });

  test("a question that the founder tries on Setup is no shopper's", async () => {
    const shop = await openShop({ database });
    const founder = await signIn(shop);
    await shop.ask("mugs");

    expect((await founder.submit("/setup/try", { message: "Do you sell kayaks?" })).text).toContain("kayaks");

    const { conversations, latest, unanswered } = await shop.digest();
    expect([conversations.count, latest.map(({ question }) => question), unanswered]).toEqual([1, ["mugs"], []]);
  });

  test("a conversation shows each turn's tool calls, cost, Answer and the sentence that level 3 would have shown", async () => {
    const claude = [
      { call: ["search_catalog", { query: "mug" }] },
      { answer: { lead: "found", products: [point("harbor-mug", [2], { mark: "pick" })], sentence: UNSAFE } },
    ];
    const shop = await openShop({ database, claude });
    await shop.ask("Show me a mug");
    const founder = await signIn(shop);
    const micros = (await shop.rows("ledger")).reduce((sum, row) => sum + row.cost_micros, 0);
    const cost = `$${(Math.ceil(micros / 100) / 10_000).toFixed(4)}`;

    const list = await founder.page("/conversations?show=held");
    const { text } = await founder.page(list.links["Show me a mug"]);

    expect(list.text).toContain(cost);
    for (const fact of [
      "Harbor Mug",
      `Level 3 would have shown them${UNSAFE}`,
      "harbor-mug · marked pick · lines 2",
      `2 model calls, ${cost}`,
      'Claude called search_catalog {"query":"mug"}',
    ]) {
      expect(text).toContain(fact);
    }
    expect((await founder.page("/conversations?show=rated-down")).text).toContain("No conversation matches.");
    expect((await founder.get("/conversations/%00")).status).toBe(404);
  });
});

test("a list is paged, newest first, and keeps its filter", async () => {
  const shop = await openShop();
  for (let number = 1; number <= 26; number++) {
    await shop.shopper().ask(`Do you sell kayaks k${number}?`);
    shop.passMinutes(1);
  }
  await shop.ask("mugs");
  const founder = await signIn(shop);
  const listed = ({ text }) => text.match(/k\d+|mugs/g);

  const first = await founder.page("/conversations?show=unanswered");
  const second = await founder.page(`/conversations${first.links["Next page"]}`);

  expect([listed(first).length, listed(first)[0], listed(second)]).toEqual([25, "k26", ["k1"]]);
  expect(second.links).not.toHaveProperty("Next page");
});

test("the demo's month is labelled on every page, touches nothing real, and goes with a real import", async () => {
  const shop = await openDeskShop({ files: {} });
  await shop.importPaths([`${DEMO_FOLDER}/exports`], { isSample: true });
  const founder = await signIn(shop);
  const linkIn = ({ links }, part) => Object.values(links).find((href) => href.includes(part));

  const front = await founder.page(founder.landing);
  const lists = await Promise.all(
    ["cases", "conversations", "spend", "earnings"].map((path) => founder.page(`/sample/${path}`)),
  );
  const details = [
    await founder.page(linkIn(lists[0], "/cases/")),
    await founder.page(linkIn(lists[1], "/conversations/")),
  ];
  const csv = await csvOf(founder, "/sample/ledger.csv");

  for (const page of [front, ...lists, ...details])
    expect([page.status, page.text]).toEqual([200, expect.stringContaining("Sample history.")]);
  expect(lists[3].text).toMatch(/Orders that followed a chat[1-9]/);
  expect(details[0].text).toContain("#1042");
  expect((await founder.get("/sample/knowledge")).headers.get("location")).toBe("/console/knowledge");
  expect(new Set(csv.map(({ day }) => day)).size).toBe(30);
  expect(new Set(csv.map(({ note }) => note))).toEqual(new Set(["sample, not real spend"]));
  for (const table of ["ledger", "budgets", "turns", "cases", "outbox", "refusals", "tallies", "order_claims"])
    expect(await shop.rows(table), table).toEqual([]);
  await runJobs(shop);
  await shop.deliver();
  expect(shop.mail.messages.map(({ text }) => text).join()).not.toMatch(/chipped|yoga/);
  expect((await shop.digest()).spend).toMatchObject({ last30DaysMicros: 0 });

  await shop.importFiles(STORE_FILES);
  expect((await founder.get("/sample/spend")).headers.get("location")).toBe("/console");
  expect((await founder.page()).text).not.toMatch(/sample/i);
});

test("Today points to what Setup still lacks", async () => {
  const today = async (shop) => (await signIn(shop)).page();

  expect((await today(await openShop({ files: {} }))).links).toMatchObject({
    "Add them": "/console/setup#records",
    "Set it up": "/console/setup#connect",
  });
  expect((await today(await openDeskShop())).text).toContain("Needs youNothing.");
});
