// Holds what an import has read so far, so that memory stays flat whatever the size of the catalog.

import Database from "better-sqlite3";

/** Lists of plain values, each under a key. SQLite moves them to a nameless file, which goes with the process. */
export class Spool<Value> {
  readonly #database = new Database("");
  readonly #insert: Database.Statement<[string, string]>;
  readonly #select: Database.Statement<[string], string>;
  readonly #selectAll: Database.Statement<[string], string>;

  constructor() {
    this.#database.exec(`
      PRAGMA journal_mode = OFF;
      CREATE TABLE items (key TEXT NOT NULL, value TEXT NOT NULL);
      CREATE INDEX items_by_key ON items (key);
      BEGIN`);
    this.#insert = this.#database.prepare("INSERT INTO items VALUES (?, ?)");
    const select = "SELECT value FROM items WHERE key = ? ORDER BY rowid";
    this.#select = this.#database.prepare<[string], string>(select).pluck();
    this.#selectAll = this.#database.prepare<[string], string>(select).pluck();
  }

  add(key: string, value: Value): void {
    this.#insert.run(key, JSON.stringify(value));
  }

  *values(key: string): Generator<Value> {
    for (const json of this.#select.iterate(key)) yield JSON.parse(json);
  }

  /** Unlike `values`, this may be called while another key's values are being gone through. */
  all(key: string): Value[] {
    return this.#selectAll.all(key).map((json) => JSON.parse(json));
  }

  /** In the order in which each was first used. */
  keys(): Iterable<string> {
    return this.#database
      .prepare<[], string>("SELECT key FROM items GROUP BY key ORDER BY min(rowid)")
      .pluck()
      .iterate();
  }

  close(): void {
    this.#database.close();
  }
}
