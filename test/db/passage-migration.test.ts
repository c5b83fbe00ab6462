import { expect, test } from "vitest";
import { openSqlite } from "../../server/db/sqlite.ts";
import { openStore, storeFile } from "../../server/db/store.ts";
import * as records from "../../server/db/store-migrations/001-records.ts";
import { openPolicies } from "../../tools/policy/queries.ts";
import { tempFolder } from "../support/shop.ts";

test("passages that the first release stored are found without a new import", async () => {
  const folder = tempFolder();
  const blocks = [{ kind: "paragraph", text: "Within 30 days." }];
  const record = { id: "p1", page: "Help", url: null, within: [], heading: "Returns", blocks };
  const first = await openSqlite(storeFile(folder), { "001_records": records });
  first
    .prepare("INSERT INTO passages VALUES (1, 'p1', 'help.md', 'run', 'Help', NULL, 22, ?)")
    .run(JSON.stringify(record));
  first.close();

  const store = await openStore(folder);
  const matches = openPolicies(store, { url: null, currency: "USD" }).match("can I send it back");
  store.close();

  expect(matches).toMatchObject([{ passage: record }]);
});
