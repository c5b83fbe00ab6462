// Each folder here is a small store as one release left it. None is ever changed, and every later release opens them all.
// To add one, use each feature in a store of the fixtures' records, and copy its folder. A backup would lack
// the secrets that the console stored.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { unseal } from "../../server/config/sealing.ts";
import { createSignInLink } from "../../server/console/auth/sessions.ts";
import { listConversations } from "../../server/conversations/history.ts";
import { summarizeConversations } from "../../server/conversations/summaries.ts";
import { listTables } from "../../server/db/copy-state.ts";
import { openStoreForWriting } from "../../server/db/store.ts";
import { emptyChanges } from "../../server/sources/records/changes.ts";
import { changeRecords } from "../../server/sources/records/derive.ts";
import { queueOrders, queueProducts } from "../../server/sources/records/run.ts";
import { listSources } from "../../server/sources/source-list.ts";
import { PASSWORD, pageOf, postForm } from "../console/founder.ts";
import { cardsOf, kindsOf, openShop, partOf, tempFolder } from "../support/shop.ts";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const RELEASES = readdirSync(HERE).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

function rowsIn(folder, file, table) {
  const database = new Database(join(folder, file));
  const exists = database.prepare("SELECT 1 FROM sqlite_master WHERE name = ?").get(table);
  const rows = exists ? database.prepare(`SELECT * FROM ${table} ORDER BY 1`).all() : undefined;
  database.close();
  // A product's page key is an index, which a release may build again, and `run` was the importer's own bookkeeping.
  return rows?.map(({ page_key: _, run: __, ...row }) => row);
}

describe.each(RELEASES)("a store of release %s", (release) => {
  const { conversation, day, dayMicros, questions, threadToken, slackAddress } = JSON.parse(
    readFileSync(join(HERE, release, "expected.json"), "utf8"),
  );
  function copy() {
    const folder = tempFolder();
    cpSync(join(HERE, release), folder, { recursive: true });
    return folder;
  }
  const open = () => openShop({ folder: copy(), files: {}, database: "sqlite", now: `${day}T23:59:00Z` });

  test("keeps every row and column that it had", async () => {
    const [before, shop] = [copy(), await open()];
    const tables = [
      ...(await listTables(shop.state.db)).map((table) => ["state.sqlite", table]),
      ...["products", "orders", "order_contacts", "passages"].map((table) => ["store.sqlite", table]),
    ];

    for (const [file, table] of tables) {
      const rows = rowsIn(before, file, table);
      if (rows) expect(rowsIn(shop.folder, file, table), table).toMatchObject(rows);
    }
  });

  test("asks for a password at the next sign-in, unless it has one", async () => {
    const shop = await open();

    const { text } = await pageOf(await fetch(await createSignInLink(shop, shop.url)));

    expect(text.includes("Choose a password now")).toBe(!rowsIn(copy(), "state.sqlite", "passwords")?.length);
  });

  test("has each source's own records, from which the very same store is derived", async () => {
    const shop = await open();
    const tables = ["products", "orders", "order_numbers", "order_contacts"];
    const readShown = () => [
      ...tables.map((table) => rowsIn(shop.folder, "store.sqlite", table)),
      shop.store.all("SELECT id, source, record FROM passages ORDER BY source, rowid"),
    ];
    const before = readShown();
    const database = await openStoreForWriting(shop.folder);

    const changes = changeRecords(database, (run) => {
      queueProducts(run, "TRUE");
      queueOrders(run, "TRUE");
      run.hasStalePages = true;
    });
    database.close();

    expect([readShown(), changes]).toEqual([before, emptyChanges()]);
    expect(listSources(shop).reduce((sum, { orders }) => sum + orders, 0)).toBe(before[1].length);
  });

  // Only the later releases have these.
  const testIfStored = threadToken ? test : () => {};

  testIfStored("opens its threads, its stored secrets and its earnings", async () => {
    const shop = await open();

    const thread = await fetch(`${shop.url}/v1/thread`, { headers: { authorization: `Bearer ${threadToken}` } });
    const signedIn = await postForm(`${shop.url}/console/sign-in/password`, { password: PASSWORD });

    expect((await thread.json()).messages).toHaveLength(2);
    expect(signedIn.status).toBe(303);
    expect(unseal(shop.hash, "slack", shop.settings().slack.sealed)).toBe(slackAddress);
    expect((await shop.digest(day)).earnings.day.clicks.product).toBe(1);
  });

  test("answers from its records, and has its conversations and spend", async () => {
    const shop = await open();
    await summarizeConversations(shop.state);
    const transcript = await fetch(`${shop.url}/v1/conversation`, {
      headers: { authorization: `Bearer ${conversation}` },
    });

    expect((await transcript.json()).turns.map(({ message }) => message)).toEqual(questions);
    const found = await listConversations(shop.state, 0, { query: questions[0], from: day }, 25, 0);
    expect(found.map(({ firstMessage }) => firstMessage)).toContain(questions[0]);
    expect((await shop.digest(day)).spend.dayMicros).toBe(dayMicros);
    expect(cardsOf(await shop.ask("navy mugs", { conversation }))[0].title).toBe("Harbor Mug");
    expect(partOf(await shop.ask("what is the return policy?"), "quote").text).toContain("within 30 days");
    expect(kindsOf(await shop.ask({ order: { number: "1042", email: "shopper@example.com" } }))).toEqual(["order"]);
  });
});
