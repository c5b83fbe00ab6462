import { type Kysely, sql } from "kysely";

const STATEMENTS = [
  // A cursor says what this database already holds, so it lives here and not in the state that instances share.
  `CREATE TABLE syncs (
     source TEXT PRIMARY KEY, read_at TEXT, error TEXT, warnings TEXT NOT NULL, cursor TEXT NOT NULL)`,
  // `record` is null when the supplier does not know the purchase order.
  `CREATE TABLE supplier_orders (
     order_id TEXT NOT NULL REFERENCES orders ON DELETE CASCADE, source TEXT NOT NULL, purchase_order TEXT NOT NULL,
     record TEXT, PRIMARY KEY (order_id, source, purchase_order)) WITHOUT ROWID`,
  // The order as its own source gave it, when `record` also has what suppliers say.
  "ALTER TABLE orders ADD COLUMN own_record TEXT",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
