import { type Kysely, sql } from "kysely";

const TOKENIZER = `tokenize = "ascii tokenchars './'"`;

// The normaliser has changed, so the index is emptied and every product is queued. Opening the store works off the queue.
const STATEMENTS = [
  "DROP TRIGGER product_dropped",
  "DROP TABLE product_terms",
  "DROP TABLE product_facts",
  "DROP TABLE vocabulary",

  // The rowids of products that were added, changed or dropped since they were indexed.
  "CREATE TABLE index_queue (rowid INTEGER PRIMARY KEY)",
  "INSERT INTO index_queue SELECT rowid FROM products",
  `CREATE TRIGGER product_dropped AFTER DELETE ON products BEGIN
     INSERT INTO index_queue VALUES (old.rowid) ON CONFLICT DO NOTHING;
   END`,

  // Narrow, so that a price filter does not read descriptions. Floor and top span every variant and quantity.
  `CREATE TABLE product_facts (
     rowid INTEGER PRIMARY KEY, price_e4 INTEGER, floor_price_e4 INTEGER, top_price_e4 INTEGER, available INTEGER)`,
  `CREATE TABLE product_texts (
     rowid INTEGER PRIMARY KEY, id TEXT NOT NULL, thing TEXT NOT NULL,
     title TEXT NOT NULL, wording TEXT NOT NULL, labels TEXT NOT NULL, body TEXT NOT NULL)`,
  // A word that is in most descriptions is in few titles, so ranking by names alone stays quick.
  `CREATE VIRTUAL TABLE product_names USING fts5 (title, labels, content = product_texts, ${TOKENIZER})`,
  `CREATE VIRTUAL TABLE product_terms USING fts5 (
     title, labels, body, content = product_texts, columnsize = 0, ${TOKENIZER})`,

  // How many products have a term anywhere, in their title or labels, and in their title.
  `CREATE TABLE vocabulary (
     term TEXT PRIMARY KEY, products INTEGER NOT NULL, names INTEGER NOT NULL, titles INTEGER NOT NULL) WITHOUT ROWID`,
  "CREATE INDEX vocabulary_of_titles ON vocabulary (term, titles) WHERE titles > 0",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
