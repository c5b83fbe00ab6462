// Building a query takes Kysely longer than running it takes SQLite, so those that every turn runs are built once.

import { type Compilable, type CompiledQuery, type Expression, type QueryResult, sql } from "kysely";
import type { StateDb } from "./open.ts";

/** What stands in a query for each value that it will be run with. */
export type Slots<Values> = { [Name in keyof Values]: Expression<Values[Name]> };

class Slot {
  readonly name: string | symbol;

  constructor(name: string | symbol) {
    this.name = name;
  }
}

const SLOTS = new Proxy({}, { get: (_, name) => sql.val(new Slot(name)) });

/** The values are bound as parameters, like those of any other query. */
export function compiled<Values extends object, Row = unknown>(
  build: (db: StateDb, slots: Slots<Values>) => Compilable<Row>,
): (db: StateDb, values: Values) => Promise<QueryResult<Row>> {
  const byDialect = new WeakMap<object, CompiledQuery<Row>>();
  return (db, values) => {
    const { adapter } = db.getExecutor();
    const query = byDialect.get(adapter) ?? build(db, SLOTS as Slots<Values>).compile();
    byDialect.set(adapter, query);
    const parameters = query.parameters.map((value) =>
      value instanceof Slot ? Reflect.get(values, value.name) : value,
    );
    return db.executeQuery({ ...query, parameters });
  };
}
