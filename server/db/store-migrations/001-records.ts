import { type Kysely, sql } from "kysely";

// The terms are already normalised by tools/text/terms.ts, so FTS5 only has to split them at spaces.
const TOKENIZER = `tokenize = "ascii tokenchars './'"`;

// `source` is the path or URL that last listed a record, and `run` is the import that read it.
const FIRST_TABLES = [
  `CREATE TABLE sources (
     source TEXT PRIMARY KEY, is_sample INTEGER NOT NULL, loaded_at TEXT NOT NULL)`,

  `CREATE TABLE products (
     rowid INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL, run TEXT NOT NULL,
     page_key TEXT, record TEXT NOT NULL)`,
  "CREATE INDEX products_by_source ON products (source)",
  "CREATE INDEX products_by_page ON products (page_key)",
  // Narrow, so that a price filter does not read descriptions. Floor and top span every variant and quantity.
  `CREATE TABLE product_facts (
     rowid INTEGER PRIMARY KEY, id TEXT NOT NULL,
     price_e4 INTEGER, floor_price_e4 INTEGER, top_price_e4 INTEGER, available INTEGER)`,
  `CREATE VIRTUAL TABLE product_terms USING fts5 (title, labels, body, ${TOKENIZER})`,
  `CREATE TRIGGER product_dropped AFTER DELETE ON products BEGIN
     DELETE FROM product_facts WHERE rowid = old.rowid;
     DELETE FROM product_terms WHERE rowid = old.rowid;
   END`,
  "CREATE TABLE vocabulary (term TEXT PRIMARY KEY, products INTEGER NOT NULL, titles INTEGER NOT NULL) WITHOUT ROWID",

  // `secret_check` tells which secret made the order's contact hashes.
  `CREATE TABLE orders (
     id TEXT PRIMARY KEY, source TEXT NOT NULL, as_of TEXT NOT NULL, secret_check TEXT NOT NULL, record TEXT NOT NULL)`,
  "CREATE INDEX orders_by_age ON orders (as_of)",
  `CREATE TABLE order_numbers (
     order_id TEXT NOT NULL REFERENCES orders ON DELETE CASCADE, key TEXT NOT NULL,
     PRIMARY KEY (order_id, key)) WITHOUT ROWID`,
  "CREATE INDEX order_numbers_by_key ON order_numbers (key)",
  `CREATE TABLE order_contacts (
     order_id TEXT NOT NULL REFERENCES orders ON DELETE CASCADE, hash TEXT NOT NULL,
     PRIMARY KEY (order_id, hash)) WITHOUT ROWID`,

  // Rows are in page order.
  `CREATE TABLE passages (
     rowid INTEGER PRIMARY KEY, id TEXT NOT NULL, source TEXT NOT NULL, run TEXT NOT NULL,
     page TEXT NOT NULL, url TEXT, bytes INTEGER NOT NULL, record TEXT NOT NULL)`,
  "CREATE INDEX passages_by_id ON passages (id)",
  `CREATE VIRTUAL TABLE passage_terms USING fts5 (heading, within, body, ${TOKENIZER})`,
  `CREATE TRIGGER passage_dropped AFTER DELETE ON passages BEGIN
     DELETE FROM passage_terms WHERE rowid = old.rowid;
   END`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of FIRST_TABLES) await sql.raw(statement).execute(db);
}
