// The real local model, for the tests that need it. Every other test runs with it switched off.

import { copyFileSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, inject, test } from "vitest";

export const testWithModel = test.skipIf(!inject("models"));

/** Runs a test with the model and by words alone. It is given `hasModel`, to pass to `openShop`. */
export function testBothWays(name, run) {
  test(`${name}, by words alone`, () => run(false));
  testWithModel(`${name}, with the local model`, () => run(true));
}

/** The examples' vectors take seconds to make, so each shop starts from a copy of the first one's cache. */
export async function startModel({ folder, embeddings }, isPatient = true) {
  const [own, shared] = [folder, inject("scratch")].map((parent) => join(parent, "vectors.sqlite"));
  if (existsSync(shared)) copyFileSync(shared, own);
  embeddings.start({ isPatient });
  expect(await embeddings.settled()).toMatchObject({ state: "ready" });
  if (existsSync(shared)) return;
  const [cache, copy] = [new Database(own, { readonly: true }), `${shared}.${process.pid}`];
  cache.prepare("VACUUM INTO ?").run(copy);
  cache.close();
  renameSync(copy, shared);
}
