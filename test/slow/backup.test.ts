import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { founderAt, redeem } from "../console/founder.ts";
import { floorwalker, floorwalkerJson, serve } from "../support/cli.ts";
import { databaseEnvironment, onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { kindsOf, openShop, shopperAt, tempFolder } from "../support/shop.ts";

const DAY = ["--date", "2026-12-15"];
const PROOF = { order: { number: "1042", email: "shopper@example.com" } };

async function busyShop(database) {
  const shop = await openShop({ claude: helpfulModel, database });
  const [{ id: conversation }] = await shop.ask("mugs");
  const body = JSON.stringify({ conversation, email: "shopper@example.com", message: "Call me." });
  await fetch(`${shop.url}/v1/cases`, { method: "POST", headers: { "content-type": "application/json" }, body });
  return { ...shop, conversation };
}

async function expectRestored(folder, environment, { conversation }, spend) {
  const { url } = await serve(["--dir", folder], environment);
  const transcript = await fetch(`${url}/v1/conversation`, { headers: { authorization: `Bearer ${conversation}` } });
  expect(await transcript.json()).toMatchObject({
    turns: [{ message: "mugs" }, {}],
    case: { reference: expect.any(String) },
  });
  expect(kindsOf(await shopperAt(url).ask(PROOF))).toEqual(["order"]);
  const digest = await floorwalkerJson(["digest", "--dir", folder, ...DAY], environment);
  expect(digest.spend.dayMicros).toBeGreaterThanOrEqual(spend.dayMicros);
  expect(digest.earnings.day.outcomes.handed).toBe(1);
  const { stdout } = await floorwalker(["login", "--dir", folder], environment);
  const signedIn = await redeem(url, /http\S+/.exec(stdout)[0]);
  const founder = await founderAt(url, signedIn.headers.get("set-cookie"));
  expect((await founder.page("/conversations?q=harbor+call")).links).toHaveProperty("mugs");
}

onEachDatabase((database) => {
  test("a backup made while shoppers are being answered serves as the store it was", async () => {
    const shop = await busyShop(database);
    const { spend } = await shop.digest();
    const target = join(tempFolder(), "monday");
    const { DATABASE_URL } = shop.environment;
    let isDone = false;

    const backup = floorwalker(["backup", target, "--dir", shop.folder], { DATABASE_URL }).finally(() => {
      isDone = true;
    });
    while (!isDone) await shop.shopper("192.0.2.7").ask("bottles");

    expect((await backup).code).toBe(0);
    expect(spend.dayMicros).toBeGreaterThan(0);
    await expectRestored(target, {}, shop, spend);
  });
});

test("a backup writes over nothing, and is not made of a folder that holds no store", async () => {
  const shop = await openShop();
  const taken = tempFolder({ "notes.txt": "mine" });

  const over = await floorwalker(["backup", taken, "--dir", shop.folder]);
  const empty = await floorwalker(["backup", "--dir", taken]);

  expect([over.stderr, empty.stderr]).toEqual([
    expect.stringContaining("not empty"),
    expect.stringContaining("holds no store"),
  ]);
  expect(readdirSync(taken)).toEqual(["notes.txt"]);
});

describe.skipIf(!inject("postgres"))("on postgres", () => {
  test("the state moves whole, but not from under a running server, nor over another store's", async () => {
    const shop = await busyShop("sqlite");
    const { spend } = await shop.digest();
    const environment = await databaseEnvironment("postgres");
    const copy = async () => (await floorwalkerJson(["backup", "--dir", shop.folder])).folder;
    const [first, second] = [await copy(), await copy()];

    const running = await floorwalker(["move-state", "--dir", shop.folder], environment);
    const moved = await floorwalker(["move-state", "--dir", first], environment);
    const over = await floorwalker(["move-state", "--dir", second], environment);

    expect([running.stderr, moved.code, over.stderr]).toEqual([
      expect.stringContaining("Stop floorwalker serve"),
      0,
      expect.stringContaining("already has"),
    ]);
    expect([first, second].map((folder) => existsSync(join(folder, "state.sqlite")))).toEqual([false, true]);
    await expectRestored(first, environment, shop, spend);
  });
});
