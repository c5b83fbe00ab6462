// What stays and what goes when sources are read again.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { showProgress } from "../../server/cli/import.ts";
import { storeFile } from "../../server/db/store.ts";
import { COMMAND_FILE } from "../../server/package.ts";
import { createProduct, createVariant } from "../../server/sources/entries.ts";
import { importFrom } from "../../server/sources/import.ts";
import { feed, ORDERS } from "../support/fixtures.ts";
import { emptyStore, pricesOf } from "../support/imports.ts";
import { tempFolder } from "../support/shop.ts";

const csv = (...rows) => ["Name,Price,Stock", ...rows].join("\n");
const rowsOf = (count, price = 1) => Array.from({ length: count }, (_, index) => `Item ${index},${price},1`);
const entry = (id) => ({ type: "product", product: createProduct({ id, title: id, variants: [createVariant({})] }) });
const sourceOf = (entries, more) => ({
  id: "api",
  name: "api",
  async *read() {
    yield { kind: "catalog", entries };
  },
  ...more,
});

function isLocked(folder) {
  const database = new Database(storeFile(folder), { timeout: 0 });
  try {
    database.exec("BEGIN IMMEDIATE; ROLLBACK");
    return false;
  } catch {
    return true;
  } finally {
    database.close();
  }
}

test("a product that two sources list stays, as the other lists it, until both have dropped it", async () => {
  const store = emptyStore();
  await store.importFiles({ "a.csv": csv("Mug,1,1", "Pen,1,1") });
  await store.importFiles({ "b.csv": csv("Mug,2,1", "Cap,2,1") });
  expect(pricesOf(store.products()).mug).toEqual([2]);

  await store.importFiles({ "b.csv": csv("Cap,2,1") });
  expect(pricesOf(store.products())).toEqual({ mug: [1], pen: [1], cap: [2] });

  await store.importFiles({ "b.csv": csv("Mug,2,1", "Cap,2,1") });
  await store.importFiles({ "a.csv": csv("Pen,1,1") });
  await store.importFiles({ "b.csv": csv("Cap,2,1") });
  expect(pricesOf(store.products())).toEqual({ pen: [1], cap: [2] });
});

test("a file that is cut short in its first half drops nothing, unless a person accepts it", async () => {
  const store = emptyStore();
  const whole = csv(...rowsOf(30));
  await store.importFiles({ "a.csv": whole });
  for (let length = 0; length < whole.length / 2; length += 7) {
    await store.importFiles({ "a.csv": whole.slice(0, length) }, { isUnattended: true }).catch(() => {});
    expect(Object.values(pricesOf(store.products())), `cut at ${length}`).toEqual(Array(30).fill([1]));
  }

  await store.importFiles({ "a.csv": csv(...rowsOf(2)) }, { accept: true });

  expect(store.products()).toHaveLength(2);
});

test("a catalog that has become an error page, or lists nothing, is kept", async () => {
  const store = emptyStore();
  await store.importFiles({ "a.json": feed({ products: [{ id: "mug", title: "Mug" }] }) });

  await expect(store.importFiles({ "a.json": "<html><p>Back soon.</p>" })).rejects.toThrow("is now only a page");
  const [{ warnings }] = await store.importFiles({ "a.json": feed({ products: [], orders: ORDERS }) });

  expect(warnings).toEqual([expect.stringContaining("1 product from the last reading was kept")]);
  expect(store.products()).toHaveLength(1);
});

test("a folder that has lost its only catalog keeps the products until a person imports it", async () => {
  const store = emptyStore();
  const folder = tempFolder({ "a.csv": csv("Mug,1,1"), "returns.md": "Returns take 30 days." });
  await store.importPaths([folder]);
  rmSync(join(folder, "a.csv"));

  await store.importPaths([folder], { isUnattended: true });
  expect(store.products()).toHaveLength(1);

  await store.importPaths([folder]);
  expect(store.products()).toEqual([]);
});

test("a source is read with no lock held, changes nothing if it fails, and drops nothing if it lists only changes", async () => {
  const { options, products } = emptyStore();
  await importFrom([sourceOf([entry("mug")])], options);
  async function* failing() {
    yield entry("pen");
    throw new Error(isLocked(options.folder) ? "locked" : "the site went away");
  }

  await expect(importFrom([sourceOf(failing())], options)).rejects.toThrow("the site went away");
  await importFrom([sourceOf([entry("cap")], { keeps: ["catalog"] })], options);
  await importFrom([sourceOf([entry("hat")], { keeps: ["catalog"] })], options);

  expect(products().map(({ id }) => id)).toEqual(["mug", "cap", "hat"]);
});

test("an import that is killed while it writes leaves the old data whole, and the next one works", async () => {
  const store = emptyStore();
  await store.importFiles({ "a.csv": csv("Mug,1,1") });
  const file = join(tempFolder({ "big.csv": csv(...rowsOf(8000)) }), "big.csv");
  const child = spawn(process.execPath, [COMMAND_FILE, "import", file, "--replace", "--dir", store.options.folder], {
    env: {},
  });
  const exited = once(child, "exit");

  while (child.exitCode === null && !isLocked(store.options.folder)) await pause(5);
  child.kill("SIGKILL");

  expect(await exited).toEqual([null, "SIGKILL"]);
  expect(pricesOf(store.products())).toEqual({ mug: [1] });
  await store.importFiles({ "a.csv": csv("Mug,2,1") });
  expect(pricesOf(store.products())).toEqual({ mug: [2] });
});

test("a slow import says how far it is, and a quick one says nothing", async () => {
  async function shownWith(stepMs) {
    let [shown, now] = ["", 0];
    const { update } = showProgress({ write: (text) => (shown += text) }, () => (now += stepMs));
    await emptyStore().importFiles({ "a.csv": csv(...rowsOf(3)) }, { onProgress: update });
    return shown;
  }
  expect(await shownWith(5000)).toMatch(
    /Reading 2 rows of .*a\.csv\n.*Saving 3 of 3 records of .*\nIndexing for search\n$/s,
  );
  expect(await shownWith(1)).toBe("");
});
