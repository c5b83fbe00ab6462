import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";

const TABLES = `sources syncs held_files listed_products listed_pages listed_orders unmatched_orders products passages
  orders hidden_products hidden_passages`.split(/\s+/);
const COLUMNS = [
  ...TABLES.map((table) => [table, "source"]),
  ["sources", "replaced_by"],
  ["column_choices", "input"],
  ["marks", "target"],
];

export async function up(db: Kysely<unknown>): Promise<void> {
  // The keys of the last products in a file, as JSON. If they all go at once, it may have been cut short.
  await sql`ALTER TABLE sources ADD COLUMN last_keys TEXT NOT NULL DEFAULT '[]'`.execute(db);

  // An address's query may hold a token, so a source's id now has a digest in its place. The shortest come first,
  // since the id of a file in a zip starts with the zip's.
  await sql`PRAGMA secure_delete = ON`.execute(db);
  const { rows } = await sql<{ id: string }>`
    SELECT id FROM (SELECT source AS id FROM sources UNION SELECT source FROM syncs UNION SELECT input FROM column_choices)
    WHERE id GLOB 'http*[?]*' ORDER BY length(id)`.execute(db);
  for (const { id } of rows) {
    const { origin, pathname, search } = new URL(id);
    const safe = origin + pathname + (search && `?${createHash("sha256").update(search).digest("hex").slice(0, 16)}`);
    for (const [table = "", name = ""] of COLUMNS) {
      const column = sql.ref(name);
      await sql`UPDATE OR REPLACE ${sql.table(table)} SET ${column} = ${safe} || substr(${column}, ${id.length + 1})
        WHERE ${column} = ${id} OR instr(${column}, ${`${id}/`}) = 1`.execute(db);
    }
  }
}
