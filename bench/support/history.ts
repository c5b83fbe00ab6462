import { sql } from "kysely";
import type { Resources } from "../../server/setup/services.ts";
import { dayOf } from "../../server/time.ts";
import { shopWith } from "./stage.ts";

/** Three turns a conversation and one call a turn, over 30 days. One turn in seven is unanswered, in its own words. */
export async function shopWithHistory(turns: number): Promise<Resources> {
  const shop = await shopWith([]);
  const numbers = sql`WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${turns})`;
  const day = sql`date(${dayOf(shop.now(), "UTC")}, -(29 - n * 30 / CAST(${turns} AS INTEGER)) || ' days')`;
  const statements = [
    sql`${numbers} INSERT INTO conversations (id, memory, started_at, updated_at)
        SELECT 'c' || (n / 3), '{}', n, n FROM numbers WHERE n % 3 = 0`,
    sql`${numbers} INSERT INTO turns (id, conversation_id, position, day, message, parts, mode, gap, rating, started_at)
        SELECT 't' || n, 'c' || (n / 3), n % 3, ${day}, 'do you have model ' || n || ' in size ' || (n % 11),
          json_array(hex(zeroblob(500))), 'claude', iif(n % 7, NULL, 'no_products'), iif(n % 50, NULL, 'down'), n
        FROM numbers`,
    sql`${numbers} INSERT INTO ledger (id, day, visitor, turn_id, model, hold_micros, outcome, cost_micros, reserved_at, expires_at)
        SELECT 'l' || n, ${day}, 'v', 't' || n, 'm', 2000, 'usage', 400, n, n FROM numbers`,
  ];
  for (const statement of statements) await statement.execute(shop.state.db);
  return shop;
}
