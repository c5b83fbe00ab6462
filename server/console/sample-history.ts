// The demo's month of history, played through the real turn and the real desk on a clock that is set back. It has its
// own state database, in memory, with no key and no mail server, so it cannot count against a cap, reach a digest or be
// sent anywhere.

import { randomUUID } from "node:crypto";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { askRequest } from "../ask/request.ts";
import { collectTurn } from "../ask/turn.ts";
import { toSite } from "../config/schema.ts";
import { verbLevels } from "../config/verbs.ts";
import { countClick } from "../conversations/clicks.ts";
import { type Conversation, findConversationIn } from "../conversations/conversations.ts";
import { summarizeConversations } from "../conversations/summaries.ts";
import { openSettings } from "../db/settings.ts";
import { openSqliteState } from "../db/state.ts";
import type { ClickName } from "../db/state-tables/earnings.ts";
import { hasSampleRecords } from "../db/store.ts";
import { openCase } from "../desk/cases/open.ts";
import type { Desk } from "../desk/desk.ts";
import { recordCaps } from "../digest/caps.ts";
import { createServices, type Resources, type Services } from "../setup/services.ts";
import { DAY_MS, MINUTE_MS, storeToday } from "../time.ts";

const DAYS = 30;
const VISITS_BY_DAY = [4, 6, 5, 7, 4, 2, 1, 5, 8];

/** What an invented shopper asks. The answers are not scripted: direct mode finds them in the demo's records. */
interface Visit {
  messages: string[];
  rating?: "up" | "down";
  /** The link that they follow on the last card. */
  click?: ClickName;
  /** About what most such visits go on to spend, in the store's currency. */
  spends?: number;
  /** Claude's own sentence, which only the founder sees. */
  heldProse?: string;
  opensCase?: { email: string; message: string };
}

const EVERYDAY_VISITS: Visit[] = [
  { messages: ["Mugs under $10", "Is the first one dishwasher safe?"], rating: "up", click: "product_click" },
  { messages: ["How much are 250 Market Totes?"], click: "cart_click", spends: 480 },
  { messages: ["Can I return printed items?"], rating: "up" },
  { messages: ["Where is my order?", "#1042, shopper@example.com"] },
  { messages: ["What artwork formats do you take?"] },
  { messages: ["Do you have hoodies in navy?", "Is there a size chart?"], click: "cart_click", spends: 96 },
  { messages: ["Do you sell yoga mats?"] },
  {
    messages: ["Insulated bottles"],
    heldProse: "The Trail Bottle is the insulated one, with double steel walls.",
    click: "product_click",
    spends: 210,
  },
  { messages: ["Pens for a trade show", "What is a setup charge?"] },
  { messages: ["Do you ship to Canada?"] },
  { messages: ["Is there a discount for charities?"], rating: "down" },
  { messages: ["Can I get a sample first?"] },
  { messages: ["Any golf balls?"] },
  { messages: ["Do you have the Trail Bottle in orange?"] },
];

const LATEST_VISITS: Visit[] = [
  {
    messages: ["Order #1042, shopper@example.com", "Six of the mugs came chipped. I want a refund for those."],
    opensCase: { email: "shopper@example.com", message: "Six Harbor Mugs arrived chipped. Please refund those six." },
  },
  {
    messages: ["Do you offer rush service?", "I need to talk to a person"],
    opensCase: { email: "events@example.org", message: "Could 300 lanyards reach us within five working days?" },
  },
  { messages: ["How much are 100 Harbor Mugs?"], click: "cart_click", spends: 520 },
  { messages: ["Do you sell yoga mats?"] },
];

/** It is made when it is first looked at, and again each day so that it always ends today. */
export function cacheSampleHistory(resources: Resources): () => Promise<Services> | undefined {
  let made: { day: string; sample: Promise<Services> } | undefined;
  return () => {
    const day = storeToday(resources);
    if (!hasSampleRecords(resources.store)) made = undefined;
    else if (made?.day !== day) made = { day, sample: buildSampleHistory(resources) };
    return made?.sample;
  };
}

async function buildSampleHistory(real: Resources): Promise<Services> {
  const config = { ...real.config(), verbs: verbLevels.parse({}) };
  const state = await openSqliteState(":memory:");
  const sample = { ...real, state, ...(await openSettings(state.db, config)) };
  await playMonth(sample);
  await summarizeConversations(state);
  return createServices(sample, {});
}

async function playMonth(resources: Resources): Promise<void> {
  const now = resources.now();
  let played = 0;
  for (let daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
    const count = VISITS_BY_DAY[daysAgo % VISITS_BY_DAY.length] ?? 0;
    const everyday = Array.from({ length: count }, () => EVERYDAY_VISITS[played++ % EVERYDAY_VISITS.length] as Visit);
    const visits = daysAgo === 0 ? [...everyday, ...LATEST_VISITS] : everyday;
    for (const [index, visit] of visits.entries()) {
      await playVisit(resources, visit, now - daysAgo * DAY_MS - (visits.length - index) * 17 * MINUTE_MS);
      await letOthersRun();
    }
  }
}

async function playVisit(sample: Resources, visit: Visit, startMs: number): Promise<void> {
  let clock = startMs;
  const { turnDeps, desk, state } = createServices({ ...sample, now: () => clock }, {});
  await recordCaps(desk);
  const visitor = { id: `sample:${startMs}` };
  let conversation: Conversation | undefined;
  for (const message of visit.messages) {
    const request = askRequest.parse({ message, conversation: conversation?.token });
    conversation = await findConversationIn(state.db, await collectTurn(turnDeps, request, visitor));
    clock += MINUTE_MS;
  }
  if (!conversation) return;
  const turns = await state.db
    .updateTable("turns")
    .set({ mode: "claude", rating: visit.rating ?? null, held_prose: visit.heldProse ?? null })
    .where("conversation_id", "=", conversation.id)
    .returning(["id", "message"])
    .execute();
  for (const turn of turns) await insertSampleCall(desk, visitor.id, turn);
  await insertSampleSale(desk, conversation.id, visit);
  if (!visit.opensCase) return;
  await openCase(desk, { conversationId: conversation.id, visitor, ...visit.opensCase });
}

/** The order is made up too, and is in no records. Whether there is one, and its size, vary only so that days differ. */
async function insertSampleSale(desk: Desk, conversation_id: string, visit: Visit): Promise<void> {
  const { state, config, now } = desk;
  const day = storeToday(desk);
  if (visit.click) await countClick(state.db, { conversation_id, day, name: visit.click, detail: "" });
  const variation = Math.floor(now() / DAY_MS) % 5;
  if (!visit.spends || (variation === 0 && !LATEST_VISITS.includes(visit))) return;
  await state.db
    .insertInto("order_claims")
    .values({
      conversation_id,
      chatted_at: now(),
      evidence: visit.click === "cart_click" ? "cart_link" : "thank_you_page",
      day,
      currency: toSite(config()).currency,
      net_e4: visit.spends * (2 + variation) * 2500,
      is_counted: 1,
    })
    .execute();
}

/** No model is called. The cost is made up, and varies with the question only so that the days differ. */
async function insertSampleCall(desk: Desk, visitor: string, turn: { id: string; message: string }): Promise<void> {
  const { state, config, now } = desk;
  const costMicros = 600 + turn.message.length * 23;
  await state.db
    .insertInto("ledger")
    .values({
      id: randomUUID(),
      day: storeToday(desk),
      visitor,
      turn_id: turn.id,
      model: config().model,
      hold_micros: costMicros,
      outcome: "usage",
      cost_micros: costMicros,
      reserved_at: now(),
      expires_at: now(),
    })
    .execute();
}
