// The state database's tables. Times are milliseconds since 1970, days are the store's own, and model spend is in
// whole micro-dollars.

import type { ConsoleTables } from "./state-tables/console.ts";
import type { ConversationTables } from "./state-tables/conversations.ts";
import type { DeskTables } from "./state-tables/desk.ts";
import type { EarningsTables } from "./state-tables/earnings.ts";
import type { LimitTables } from "./state-tables/limits.ts";

export type StateSchema = LimitTables & ConversationTables & DeskTables & ConsoleTables & EarningsTables;
