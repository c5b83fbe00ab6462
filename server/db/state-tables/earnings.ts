// What is worked out from conversations: see server/conversations/summaries.ts.

import type { Generated } from "kysely";

export interface EarningsTables {
  /** One more column of that table. A trigger sets it to 0 whenever a turn is added or changed. */
  conversations: { is_summarized: Generated<0 | 1> };
  tallies: TallyRow;
  /** What a card showed as sold out or not made. A label may have the shopper's word, so it goes with the conversation. */
  wanted_options: { conversation_id: string; day: string; label: string; stock: Lack };
  /** `words` are separated by spaces. Each database indexes them in its own way. */
  conversation_words: { conversation_id: string; started_at: number; last_day: string; words: string };
  order_claims: OrderClaimRow;
  /** The highest caps that were in force on each day. */
  day_caps: { day: string; day_micros: number; month_micros: number; visitor_micros: number };
}

export type Lack = "sold_out" | "not_made";
export type Outcome = "answered" | "handed" | "unanswered";
export type ClickName = "product_click" | "cart_click";
export type CountName = Outcome | ClickName | "turns" | "claude_turns" | "direct_turns" | "rated_up" | "rated_down";

/** One figure of one conversation on one day. It holds no shopper's words, so it outlives the conversation. */
export interface TallyRow {
  conversation_id: string | null;
  day: string;
  name: CountName | "topic";
  /** The topic, or the id of the product that was clicked. Otherwise empty. */
  detail: string;
  count: number;
}

/** A conversation that an order may follow, and then that order. One row holds one of each. */
export interface OrderClaimRow {
  /** What its cart links carry. Null once the shopper is forgotten, like `number` and `order_id`. */
  mark: string | null;
  conversation_id: string | null;
  chatted_at: number;
  /** The order's number as the thank-you page gave it, and when. */
  number: string | null;
  called_at: number | null;
  /** Null, like the columns below, until an order in the records matches. */
  order_id: string | null;
  evidence: "cart_link" | "thank_you_page" | null;
  /** The day on which it was placed. */
  day: string | null;
  currency: string | null;
  /** Its total less refunds. Null when the records have no total. */
  net_e4: number | null;
  /** 0 while it is unpaid, cancelled or wholly refunded. */
  is_counted: 0 | 1 | null;
  as_of: string | null;
}
