// The state database is the user's data. A released migration is never edited: add another.

import type { Migrations } from "../../shop/sqlite.ts";
import * as meter from "./001-meter.ts";
import * as conversations from "./002-conversations.ts";
import * as oversight from "./003-oversight.ts";
import * as desk from "./004-desk.ts";
import * as console from "./005-console.ts";
import * as proofs from "./006-proofs.ts";

export const STATE_MIGRATIONS: Migrations = {
  "001_meter": meter,
  "002_conversations": conversations,
  "003_oversight": oversight,
  "004_desk": desk,
  "005_console": console,
  "006_proofs": proofs,
};
