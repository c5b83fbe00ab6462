// Plays the script through the real turn and the real desk, on a clock that is set back.

import { randomUUID } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { openCase } from "../../desk/cases/open.ts";
import { openDesk } from "../../desk/desk.ts";
import { DAY_MS, dayOf, MINUTE_MS } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import { askOnce } from "../conversations/ask-once.ts";
import { EVERYDAY_VISITS, LATEST_VISITS, type Visit } from "./script.ts";

const DAYS = 30;
const VISITS_BY_DAY = [4, 6, 5, 7, 4, 2, 1, 5, 8];

export async function playMonth(shop: Shop): Promise<void> {
  const now = shop.now();
  let played = 0;
  for (let daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
    const count = VISITS_BY_DAY[daysAgo % VISITS_BY_DAY.length] ?? 0;
    const everyday = Array.from({ length: count }, () => EVERYDAY_VISITS[played++ % EVERYDAY_VISITS.length] as Visit);
    const visits = daysAgo === 0 ? [...everyday, ...LATEST_VISITS] : everyday;
    for (const [index, visit] of visits.entries()) {
      await playVisit(shop, visit, now - daysAgo * DAY_MS - (visits.length - index) * 17 * MINUTE_MS);
      await letOthersRun();
    }
  }
}

async function playVisit(sample: Shop, visit: Visit, startMs: number): Promise<void> {
  let clock = startMs;
  const shop = { ...sample, now: () => clock };
  const visitor = `sample:${startMs}`;
  let conversation: { token: string; id: string } | undefined;
  for (const message of visit.messages) {
    conversation = await askOnce({ shop, meter: null }, { message, conversation: conversation?.token }, visitor);
    clock += MINUTE_MS;
  }
  if (!conversation) return;
  const turns = await shop.state.db
    .updateTable("turns")
    .set({ mode: "claude", rating: visit.ratesDown ? "down" : null, held_prose: visit.heldProse ?? null })
    .where("conversation_id", "=", conversation.id)
    .returning(["id", "message"])
    .execute();
  for (const turn of turns) await insertSampleCall(shop, visitor, turn);
  if (!visit.opensCase) return;
  await openCase(openDesk(shop, {}), { conversationId: conversation.id, visitor, ...visit.opensCase });
}

/** No model is called. The cost is made up, and varies with the question only so that the days differ. */
async function insertSampleCall(shop: Shop, visitor: string, turn: { id: string; message: string }): Promise<void> {
  const costMicros = 600 + turn.message.length * 23;
  await shop.state.db
    .insertInto("ledger")
    .values({
      id: randomUUID(),
      day: dayOf(shop.now(), shop.config.store.timezone),
      visitor,
      turn_id: turn.id,
      model: shop.config.model,
      hold_micros: costMicros,
      outcome: "usage",
      cost_micros: costMicros,
      reserved_at: shop.now(),
      expires_at: shop.now(),
    })
    .execute();
}
