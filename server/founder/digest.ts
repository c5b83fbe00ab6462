// One day, as the founder needs it. Spend comes from the ledger, and no setting leaves it out.

import type { Fallback } from "../ask/agent.ts";
import { type CapsMicros, capsMicros } from "../meter/ledger.ts";
import { readSpend, type Spend } from "../meter/spend.ts";
import type { Shop } from "../shop/open.ts";

const LISTED = 10;

export interface Digest {
  date: string;
  store: string | null;
  timezone: string;
  model: string;
  spend: Spend;
  capsMicros: CapsMicros;
  conversations: { count: number; turns: number; claudeTurns: number; directTurns: number };
  /** The day's latest conversations, newest first, each by its first message of the day. */
  latest: { at: string; question: string; turns: number }[];
  /** Why Claude did not answer a turn that it was meant to, commonest first. */
  fallbacks: { reason: Fallback; turns: number }[];
  /** Questions that the records had no answer to, commonest first. */
  unanswered: { question: string; code: string; times: number }[];
  /** The model's sentences that shoppers were not shown. */
  heldProse: { count: number; latest: { question: string; text: string }[] };
}

export async function buildDigest(shop: Shop, date: string): Promise<Digest> {
  const { config } = shop;
  const turns = await shop.state.db
    .selectFrom("turns")
    .select(["conversation_id", "message", "mode", "fallback", "gap", "held_prose", "started_at"])
    .where("day", "=", date)
    .orderBy("started_at")
    .orderBy("position")
    .execute();
  const conversations = groupBy(turns, (turn) => turn.conversation_id);
  const held = turns.flatMap(({ message, held_prose }) => (held_prose ? { question: message, text: held_prose } : []));
  const gaps = groupBy(turns, ({ gap, message }) => gap && `${gap} ${message.toLowerCase()}`);

  return {
    date,
    store: config.store.name ?? null,
    timezone: config.store.timezone,
    model: config.model,
    spend: await readSpend(shop.state.db, date, shop.now()),
    capsMicros: capsMicros(config.caps),
    conversations: {
      count: conversations.length,
      turns: turns.length,
      claudeTurns: turns.filter(({ mode }) => mode === "claude").length,
      directTurns: turns.filter(({ mode }) => mode === "direct").length,
    },
    latest: latestOf(conversations).map(({ first, count }) => ({
      at: new Date(first.started_at).toISOString(),
      question: first.message,
      turns: count,
    })),
    fallbacks: commonestFirst(groupBy(turns, ({ fallback }) => fallback)).map(({ first, count }) => ({
      reason: first.fallback as Fallback,
      turns: count,
    })),
    unanswered: commonestFirst(gaps).map(({ first, count }) => ({
      question: first.message,
      code: first.gap as string,
      times: count,
    })),
    heldProse: { count: held.length, latest: latestOf(held) },
  };
}

interface Group<Item> {
  first: Item;
  count: number;
}

/** An item with no key is in no group. */
function groupBy<Item>(items: Item[], keyOf: (item: Item) => string | null): Group<Item>[] {
  const groups = new Map<string, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    if (!key) continue;
    const group = groups.get(key) ?? { first: item, count: 0 };
    groups.set(key, { ...group, count: group.count + 1 });
  }
  return [...groups.values()];
}

function commonestFirst<Item>(groups: Group<Item>[]): Group<Item>[] {
  return groups.toSorted((a, b) => b.count - a.count);
}

function latestOf<Item>(items: Item[]): Item[] {
  return items.slice(-LISTED).reverse();
}
