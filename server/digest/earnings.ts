// What came of shoppers' conversations, by day. These figures outlive the conversations that they are from.

import { summarizeConversations } from "../conversations/summaries.ts";
import type { StateDb } from "../db/state.ts";
import type { CountName, Outcome } from "../db/state-tables/earnings.ts";
import { formatAmountE4 } from "../format.ts";
import { addDays } from "../time.ts";
import { matchOrdersOn, type OrderDeps } from "./orders.ts";

const NO_COUNTS: Record<CountName, number> = {
  answered: 0,
  handed: 0,
  unanswered: 0,
  turns: 0,
  claude_turns: 0,
  direct_turns: 0,
  rated_up: 0,
  rated_down: 0,
  product_click: 0,
  cart_click: 0,
};

export interface Earnings {
  /** Those with a message on the day. Each is one of answered, handed to a person and unanswered. */
  conversations: number;
  outcomes: Record<Outcome, number>;
  turns: { all: number; claude: number; direct: number };
  ratings: { up: number; down: number };
  clicks: { product: number; cart: number };
  /** Orders that followed a chat. `leftOut` were unpaid, cancelled or wholly refunded, and are in no other figure. */
  orders: { count: number; byCartLink: number; byThankYouPage: number; withoutTotal: number; leftOut: number };
  /** Less refunds, one entry a currency, that with the most orders first. */
  revenue: { currency: string; amountE4: number; orders: number }[];
}

export interface EarningsPeriod {
  total: Earnings;
  /** Oldest first. */
  days: (Earnings & { day: string })[];
}

/** The worker does this too, but a reader should not have to wait for its next round. False if some is left to do. */
export async function updateEarnings(
  deps: OrderDeps,
  last: string,
  count: number,
  budgetMs?: number,
): Promise<boolean> {
  const isComplete = await summarizeConversations(deps.state, budgetMs);
  await matchOrdersOn(deps, addDays(last, 1 - count), last);
  return isComplete;
}

/** The `count` days that end on `last`. */
export async function readEarnings(db: StateDb, last: string, count: number): Promise<EarningsPeriod> {
  const first = addDays(last, 1 - count);
  const tallies = await readTallies(db, first, last);
  const orders = await readOrders(db, first, last);
  const days = Array.from({ length: count }, (_, index) => {
    const day = addDays(last, index + 1 - count);
    const isOnDay = (row: { day: string | null }): boolean => row.day === day;
    return { day, ...addUp(tallies.filter(isOnDay), orders.filter(isOnDay)) };
  });
  return { total: addUp(tallies, orders), days };
}

type Tallies = Awaited<ReturnType<typeof readTallies>>;
type Orders = Awaited<ReturnType<typeof readOrders>>;

function readTallies(db: StateDb, first: string, last: string) {
  return db
    .selectFrom("tallies")
    .select(({ fn }) => ["name", "day", fn.sum<number>("count").as("count")])
    .where("name", "in", Object.keys(NO_COUNTS) as CountName[])
    .where("day", ">=", first)
    .where("day", "<=", last)
    .groupBy(["name", "day"])
    .$narrowType<{ name: CountName }>()
    .execute();
}

function readOrders(db: StateDb, first: string, last: string) {
  return db
    .selectFrom("order_claims")
    .select(["day", "currency", "evidence", "is_counted"])
    .select(({ fn }) => [
      fn.countAll<number>().as("count"),
      fn.count<number>("net_e4").as("withTotal"),
      fn.sum<number | null>("net_e4").as("amountE4"),
    ])
    .where("day", ">=", first)
    .where("day", "<=", last)
    .where("is_counted", "is not", null)
    .groupBy(["day", "currency", "evidence", "is_counted"])
    .$narrowType<{ currency: string }>()
    .execute();
}

function addUp(tallies: Tallies, allOrders: Orders): Earnings {
  const counts = { ...NO_COUNTS };
  for (const { name, count } of tallies) counts[name] += count;
  const { answered, handed, unanswered } = counts;
  const orders = allOrders.filter(({ is_counted }) => is_counted);
  const sum = (rows: Orders, field: "count" | "withTotal" | "amountE4" = "count"): number =>
    rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const currencies = new Set(orders.filter(({ withTotal }) => withTotal > 0).map(({ currency }) => currency));
  const revenue = [...currencies].sort().map((currency) => {
    const rows = orders.filter((row) => row.currency === currency);
    return { currency, amountE4: sum(rows, "amountE4"), orders: sum(rows, "withTotal") };
  });
  return {
    conversations: answered + handed + unanswered,
    outcomes: { answered, handed, unanswered },
    turns: { all: counts.turns, claude: counts.claude_turns, direct: counts.direct_turns },
    ratings: { up: counts.rated_up, down: counts.rated_down },
    clicks: { product: counts.product_click, cart: counts.cart_click },
    orders: {
      count: sum(orders),
      byCartLink: sum(orders.filter(({ evidence }) => evidence === "cart_link")),
      byThankYouPage: sum(orders.filter(({ evidence }) => evidence === "thank_you_page")),
      withoutTotal: sum(orders) - sum(orders, "withTotal"),
      leftOut: sum(allOrders) - sum(orders),
    },
    revenue: revenue.sort((a, b) => b.orders - a.orders),
  };
}

/** "$340.00", or "$340.00 and €20.00": two currencies are never added. */
export function formatRevenue({ revenue }: Earnings): string {
  return revenue.map(({ amountE4, currency }) => formatAmountE4(amountE4, currency)).join(" and ");
}

export function formatOutcomeShare({ outcomes, conversations }: Earnings, outcome: Outcome): string {
  return `${Math.round((100 * outcomes[outcome]) / Math.max(1, conversations))}%`;
}

export interface Topic {
  topic: string;
  conversations: number;
}

/** Commonest first. */
export function readTopics(db: StateDb, first: string, last: string, limit: number): Promise<Topic[]> {
  return db
    .selectFrom("tallies")
    .select(({ fn }) => ["detail as topic", fn.countAll<number>().as("conversations")])
    .where("name", "=", "topic")
    .where("day", ">=", first)
    .where("day", "<=", last)
    .groupBy("detail")
    .orderBy("conversations", "desc")
    .orderBy("detail")
    .limit(limit)
    .execute();
}
