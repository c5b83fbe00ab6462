import { randomBytes } from "node:crypto";
import pg from "pg";
import { describe, inject, onTestFinished } from "vitest";

const byFolder = new Map();

/** Declares the same tests once for each state database. `npm run test:postgres` leaves SQLite's to `npm test`. */
export function onEachDatabase(declare) {
  if (inject("database") === "sqlite") describe("on sqlite", () => declare("sqlite"));
  describe.skipIf(!inject("postgres"))("on postgres", () => declare("postgres"));
}

/** The variables that give a shop an empty state database of this kind. `npm run test:postgres` changes the default. */
export async function databaseEnvironment(kind) {
  if ((kind ?? inject("database")) !== "postgres") return {};
  const name = `shop_${randomBytes(6).toString("hex")}`;
  // A test that names PostgreSQL runs the migrations itself. The others copy their result, which is quicker.
  await administer(`CREATE DATABASE ${name} TEMPLATE ${kind ? "template0" : "template1"}`);
  // Each is 8 MB, and a run makes about a thousand.
  onTestFinished(() => administer(`DROP DATABASE ${name} WITH (FORCE)`));
  return { DATABASE_URL: `${inject("postgres")}/${name}` };
}

async function administer(statement) {
  const client = new pg.Client(`${inject("postgres")}/postgres`);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** One database a folder, so that a command run on a test's shop finds the same state. */
export function databaseOf(folder, kind) {
  if (!byFolder.has(folder)) byFolder.set(folder, databaseEnvironment(kind));
  return byFolder.get(folder);
}
