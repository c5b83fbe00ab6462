import { type Kysely, sql } from "kysely";

const STATEMENTS = [
  "CREATE INDEX order_contacts_by_hash ON order_contacts (hash)",
  // The digest looks for recent orders that have stopped moving.
  "CREATE INDEX orders_by_placing ON orders (record ->> 'placedAt')",

  // A copy of the state database's list. `at` is when the person was forgotten: a later order is a new matter.
  "CREATE TABLE forgotten_contacts (hash TEXT PRIMARY KEY, at TEXT NOT NULL) WITHOUT ROWID",
  "CREATE TABLE forgotten_orders (order_id TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID",

  // These hold for every writer. An order loses its phones with its email, whichever of them is written first.
  `CREATE TRIGGER order_forgotten AFTER INSERT ON forgotten_orders BEGIN
     DELETE FROM order_contacts WHERE order_id = new.order_id;
   END`,
  `CREATE TRIGGER contact_of_forgotten_order BEFORE INSERT ON order_contacts
   WHEN EXISTS (SELECT 1 FROM forgotten_orders WHERE order_id = new.order_id) BEGIN
     SELECT RAISE(IGNORE);
   END`,
  `CREATE TRIGGER contact_of_forgotten_person AFTER INSERT ON order_contacts
   WHEN EXISTS (SELECT 1 FROM forgotten_contacts WHERE hash = new.hash) BEGIN
     INSERT INTO forgotten_orders
     SELECT id, hash FROM orders JOIN forgotten_contacts ON hash = new.hash
     WHERE id = new.order_id AND coalesce(julianday(record ->> 'placedAt'), 0) <= julianday(at);
   END`,
  // A real store's orders may have the same numbers as the demo's.
  `CREATE TRIGGER samples_dropped AFTER DELETE ON sources WHEN old.is_sample BEGIN
     DELETE FROM forgotten_orders;
   END`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
