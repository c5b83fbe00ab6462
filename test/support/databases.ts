import { randomBytes } from "node:crypto";
import pg from "pg";
import { describe, inject } from "vitest";

const byFolder = new Map();

/** Declares the same tests once for each state database. */
export function onEachDatabase(declare) {
  describe.skipIf(inject("database") === "postgres")("on sqlite", () => declare("sqlite"));
  describe.skipIf(!inject("postgres"))("on postgres", () => declare("postgres"));
}

/** The variables that give a shop an empty state database of this kind. `npm run test:postgres` changes the default. */
export async function databaseEnvironment(kind = inject("database")) {
  if (kind !== "postgres") return {};
  const name = `shop_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(`${inject("postgres")}/postgres`);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  return { DATABASE_URL: `${inject("postgres")}/${name}` };
}

/** One database a folder, so that a command run on a test's shop finds the same state. */
export function databaseOf(folder, kind) {
  if (!byFolder.has(folder)) byFolder.set(folder, databaseEnvironment(kind));
  return byFolder.get(folder);
}
