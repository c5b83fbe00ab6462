// The real local model, for the tests that need it. Every other test runs with it switched off.

import { existsSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, inject, onTestFinished, test } from "vitest";

export const testWithModel = test.skipIf(!inject("models"));

/** Runs a test with the model and by words alone. It is given `hasModel`, to pass to `openShop`. */
export function testBothWays(name, run) {
  test(`${name}, by words alone`, () => run(false));
  testWithModel(`${name}, with the local model`, () => run(true));
}

/** Vectors take seconds to make, so each shop starts with all that earlier ones have made. */
export async function startModel({ folder, embeddings }, isPatient = true) {
  const [own, shared] = [folder, inject("scratch")].map((parent) => join(parent, "vectors.sqlite"));
  copyVectors(shared, own);
  embeddings.start({ isPatient });
  expect(await embeddings.settled()).toMatchObject({ state: "ready" });
  onTestFinished(() => copyVectors(own, shared));
}

function copyVectors(from, to) {
  if (!existsSync(from)) return;
  const database = new Database(to);
  database.exec("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)");
  database.prepare("ATTACH ? AS other").run(from);
  database.exec("INSERT OR IGNORE INTO main.vectors SELECT * FROM other.vectors");
  database.close();
}
