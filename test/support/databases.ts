import { randomBytes } from "node:crypto";
import pg from "pg";
import { describe, inject } from "vitest";

/** Declares the same tests once for each state database. */
export function onEachDatabase(declare) {
  describe("on sqlite", () => declare("sqlite"));
  describe.skipIf(!inject("postgres"))("on postgres", () => declare("postgres"));
}

/** The variables that give a shop an empty state database of this kind. */
export async function databaseEnvironment(kind) {
  if (kind !== "postgres") return {};
  const name = `shop_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(`${inject("postgres")}/postgres`);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  return { DATABASE_URL: `${inject("postgres")}/${name}` };
}
