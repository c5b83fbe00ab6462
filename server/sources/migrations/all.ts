// The store database is the user's data. A released migration is never edited: add another.

import type { Migrations } from "../../shop/sqlite.ts";
import * as records from "./001-records.ts";
import * as search from "./002-search.ts";
import * as passages from "./003-passages.ts";
import * as listings from "./004-listings.ts";
import * as sync from "./005-sync.ts";
import * as forgotten from "./006-forgotten.ts";

export const STORE_MIGRATIONS: Migrations = {
  "001_records": records,
  "002_search": search,
  "003_passages": passages,
  "004_listings": listings,
  "005_sync": sync,
  "006_forgotten": forgotten,
};
