import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { stringify } from "yaml";
import { COMMAND_FILE } from "../../server/package.ts";
import { startWorker } from "../../server/worker/scheduler.ts";
import { CREDENTIALS, product, startShopify } from "../sources/connectors/stand-ins/shopify.ts";
import { outcomesOf, range, syncedShop } from "../sources/connectors/synced-shop.ts";
import { floorwalkerJson } from "../support/cli.ts";
import { databaseEnvironment, onEachDatabase } from "../support/databases.ts";
import { tempFolder } from "../support/shop.ts";

const PATIENTLY = { timeout: 60_000, interval: 50 };

const folderFor = (shopify) =>
  tempFolder({ "floorwalker.yaml": stringify({ sources: [{ ...shopify.entry, orders: false, pages: false }] }) });

function titlesIn(folder) {
  const database = new Database(join(folder, "store.sqlite"));
  expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
  const titles = database.prepare("SELECT record ->> 'title' FROM products").pluck().all();
  database.close();
  return titles.sort();
}

test("the worker goes on syncing, and a running server shows each change", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, { entry: { orders: false, pages: false } });
  const stop = startWorker(shop, { frequentMs: 50, regularMs: 50 });
  onTestFinished(stop);
  await vi.waitFor(() => expect(shop.ids()).toEqual(["mug-1"]), PATIENTLY);
  shopify.store.products.push(product(2, { title: "Teapot", updatedAt: shop.time() }));
  await vi.waitFor(async () => expect(await shop.search("teapot")).toHaveLength(1), PATIENTLY);
});

test("a sync that is killed as it writes leaves the old catalog or the new, and the next one ends right", async () => {
  const shopify = await startShopify();
  const folder = folderFor(shopify);
  const stock = (name, count) => {
    const updatedAt = new Date().toISOString();
    shopify.store.products = range(count, (n) => product(n, { title: `${name} ${n}`, updatedAt }));
    return shopify.store.products.map(({ title }) => title).sort();
  };
  const sync = () => floorwalkerJson(["sync", "--dir", folder], CREDENTIALS);
  const old = stock("Cup", 200);
  await sync();

  for (const delayMs of fc.sample(fc.integer({ min: 0, max: 400 }), { seed: 5, numRuns: 4 })) {
    const changed = stock("Bowl", 210);
    // The count is the last thing that it asks for before it writes.
    const counting = new Promise((resolve) => {
      shopify.intercept = ({ body }) => void (body.includes("ProductCount") && resolve(null));
    });
    const child = spawn(process.execPath, [COMMAND_FILE, "sync", "--dir", folder], {
      env: { ...process.env, ...CREDENTIALS },
    });
    const exited = once(child, "exit");
    await counting;
    await sleep(delayMs);
    child.kill("SIGKILL");
    await exited;
    expect([old, changed]).toContainEqual(titlesIn(folder));

    // Changed back, so that a cursor which is behind the records would take it for no change at all.
    stock("Cup", 200);
    await sync();
    expect(titlesIn(folder)).toEqual(old);
  }
});

onEachDatabase((database) => {
  test("each instance fills its own store, and two processes on one write once", async () => {
    const shopify = await startShopify({ products: range(30, (n) => product(n)) });
    const environment = { ...CREDENTIALS, ...(await databaseEnvironment(database)), FLOORWALKER_SECRET: "shared" };
    const [first, second] = [folderFor(shopify), folderFor(shopify)];
    const sync = async (folder) => outcomesOf((await floorwalkerJson(["sync", "--dir", folder], environment)).sources);

    const outcomes = await Promise.all([first, first, second].map(sync));

    expect(outcomes.flat().sort()).toEqual(["synced", "synced", "unchanged"]);
    expect([titlesIn(first).length, titlesIn(second).length]).toEqual([30, 30]);
  });
});
