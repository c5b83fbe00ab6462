import { type Kysely, sql } from "kysely";

// Passages are indexed in memory, by tools/policy/. The count of changes tells it when to read them again.
const STATEMENTS = [
  "DROP TRIGGER passage_dropped",
  "DROP TABLE passage_terms",
  "CREATE TABLE passage_changes (changes INTEGER NOT NULL)",
  "INSERT INTO passage_changes VALUES (0)",
  ...["insert", "update", "delete"].map(
    (change) => `CREATE TRIGGER passage_${change} AFTER ${change} ON passages BEGIN
       UPDATE passage_changes SET changes = changes + 1;
     END`,
  ),
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
