import { type Kysely, sql } from "kysely";

// Each source keeps its own records in the listed_ tables. `products`, `passages` and `orders` are derived from them.
const SOURCES = [
  // When its data was true, and for a file when that was saved. A site or a connector has no `saved_at`.
  "ALTER TABLE sources ADD COLUMN as_of TEXT NOT NULL DEFAULT ''",
  "ALTER TABLE sources ADD COLUMN saved_at TEXT",
  // When a sync last found its products and pages to be still true.
  "ALTER TABLE sources ADD COLUMN confirmed_at TEXT",
  // Whether its last reading was a whole catalog, and a whole set of pages. Only then does it replace an older copy.
  "ALTER TABLE sources ADD COLUMN has_all_products INTEGER NOT NULL DEFAULT 0",
  "ALTER TABLE sources ADD COLUMN has_all_pages INTEGER NOT NULL DEFAULT 0",
  // The source that was imported with --replace after it.
  "ALTER TABLE sources ADD COLUMN replaced_by TEXT",
  "ALTER TABLE sources ADD COLUMN fingerprint TEXT",
  "ALTER TABLE sources ADD COLUMN ends_with_newline INTEGER NOT NULL DEFAULT 0",
  `UPDATE sources SET as_of = loaded_at, saved_at = CASE
     WHEN source LIKE 'http:%' OR source LIKE 'https:%' OR source LIKE 'shopify:%'
       OR source LIKE 'woocommerce:%' OR source LIKE 'supplier:%' THEN NULL ELSE loaded_at END`,
  // Synced files that wait for a person.
  "CREATE TABLE held_files (source TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, code TEXT NOT NULL, reason TEXT NOT NULL)",
];

const PRODUCTS = [
  // `key` is the id up to any "~". Only listings with one key can be the same product.
  `CREATE TABLE listed_products (
     key TEXT NOT NULL, source TEXT NOT NULL, id TEXT NOT NULL, run TEXT NOT NULL, as_of TEXT NOT NULL,
     state TEXT NOT NULL, is_row_number INTEGER NOT NULL, lacks_prices INTEGER NOT NULL,
     title TEXT NOT NULL, record TEXT, UNIQUE (source, id))`,
  "CREATE INDEX listed_products_by_key ON listed_products (key)",
  ...["products", "earlier_listings"].map(
    (table) => `INSERT OR IGNORE INTO listed_products
       SELECT substr(id, 1, instr(id || '~', '~') - 1), source, id, run, coalesce(loaded_at, ''), 'listed', 0, 0,
         record ->> 'title', record
       FROM ${table} LEFT JOIN sources USING (source) ORDER BY ${table}.rowid`,
  ),
  "DROP TABLE earlier_listings",
  "ALTER TABLE products DROP COLUMN run",
];

const PAGES = [
  `CREATE TABLE listed_pages (
     source TEXT NOT NULL, run TEXT NOT NULL, as_of TEXT NOT NULL, title TEXT NOT NULL, url TEXT, passages TEXT NOT NULL)`,
  "CREATE INDEX listed_pages_by_source ON listed_pages (source)",
  `INSERT INTO listed_pages
   SELECT source, run, coalesce(loaded_at, ''), page, url, json_group_array(json(record) ORDER BY passages.rowid)
   FROM passages LEFT JOIN sources USING (source) GROUP BY source, run, page, url ORDER BY min(passages.rowid)`,
  "ALTER TABLE passages DROP COLUMN run",
];

const ORDERS = [
  // `record` is the order with its other numbers and the keyed hashes of its contacts.
  `CREATE TABLE listed_orders (
     number TEXT NOT NULL, source TEXT NOT NULL, as_of TEXT NOT NULL, record TEXT NOT NULL, UNIQUE (source, number))`,
  "CREATE INDEX listed_orders_by_number ON listed_orders (number)",
  `INSERT INTO listed_orders
   SELECT id, source, as_of, json_object(
     'order', json(coalesce(own_record, record)),
     'aliases', json((SELECT json_group_array(key) FROM order_numbers WHERE order_id = orders.id)),
     'contacts', json((SELECT json_group_array(hash) FROM order_contacts WHERE order_id = orders.id)),
     'secretCheck', secret_check,
     'isForgotten', json(iif(id IN (SELECT order_id FROM forgotten_orders), 'true', 'false')))
   FROM orders ORDER BY rowid`,
  // Rows with no contact that could be either of two orders, and so are part of neither.
  "CREATE TABLE unmatched_orders (number TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (number, source)) WITHOUT ROWID",
];

const MARKS = [
  // A copy of the state database's table, and what follows from it.
  "CREATE TABLE marks (kind TEXT NOT NULL, target TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, target))",
  "CREATE TABLE featured_products (id TEXT PRIMARY KEY)",
  "CREATE TABLE hidden_products (id TEXT PRIMARY KEY, source TEXT NOT NULL, record TEXT NOT NULL)",
  "CREATE TABLE hidden_passages (id TEXT NOT NULL, source TEXT NOT NULL, record TEXT NOT NULL)",
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of [...SOURCES, ...PRODUCTS, ...PAGES, ...ORDERS, ...MARKS]) {
    await sql.raw(statement).execute(db);
  }
}
