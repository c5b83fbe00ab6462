import { z } from "zod";
import type { Wish } from "../../tools/catalog/card.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { wishInput } from "../../tools/catalog/wish.ts";
import type { Route } from "./router.ts";
import type { Turn } from "./turn.ts";

/** What code carries from one turn to the next. It is stored as JSON, so a new field must be optional. */
export interface Memory {
  /** The product whose page the shopper was last on. */
  pageProductId?: string;
  /** The cards last shown, in order. */
  cardIds?: string[];
  /** The quantity and options last asked for. */
  wish?: Wish;
  /** The last turn's quotes and subjects. */
  passageIds?: string[];
  routes?: Route[];
  waiting?: Waiting;
}

/** A question about an order that is waiting on a proof, with the pieces given so far. */
export interface Waiting {
  number?: string;
  contactHashes?: string[];
  /** The question was one that only a person can settle, such as whether this order can be returned. */
  needsPerson?: boolean;
  expiresAt: number;
}

export function withoutExpired(memory: Memory, now: number): Memory {
  return memory.waiting && memory.waiting.expiresAt <= now ? { ...memory, waiting: undefined } : memory;
}

export function memoryAfter(turn: Turn, waiting: Waiting | undefined): Memory {
  const { memory, reply } = turn;
  const hasCards = reply.cards.length > 0;
  return {
    pageProductId: turn.pageProductId,
    cardIds: hasCards ? reply.cards.map(({ id }) => id) : memory.cardIds,
    wish: hasCards ? lastWish(turn) : memory.wish,
    passageIds: reply.ofType("quote").map(({ id }) => id),
    routes: turn.reading.clauses.map(({ route }) => route),
    waiting,
  };
}

const catalogInput = z.object({ ...wishInput, query: z.string().catch("") });

/** Whoever made the last catalog call, and whether the wish was given outright or in its query. */
function lastWish({ trace }: Turn): Wish {
  const call = trace.findLast(
    ({ name, isError }) => !isError && (name === "search_catalog" || name === "get_products"),
  );
  const { query, options, quantity, colors } = catalogInput.parse(call?.input);
  const read = readFilters(query);
  return { options, quantity: quantity ?? read.quantity, colors: colors ?? read.colors };
}
