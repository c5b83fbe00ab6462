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
  /** The several cards from which the one last shown was picked, so that "and the third?" still has a meaning. */
  listIds?: string[];
  /** The search that found those cards, for "any cheaper?" and "show me more". */
  search?: PastSearch;
  /** The quantity and options last asked for. */
  wish?: Wish;
  /** The last turn's quotes and subjects. */
  passageIds?: string[];
  routes?: Route[];
  waiting?: Waiting;
}

export interface PastSearch {
  query: string;
  maxPrice?: number;
  options?: string[];
  /** Every product that it has shown or left out so far. */
  shownIds: string[];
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
  return {
    ...memory,
    ...(reply.cards.length > 0 && shoppingAfter(turn)),
    pageProductId: turn.pageProductId,
    passageIds: reply.ofType("quote").map(({ id }) => id),
    routes: turn.reading.clauses.map(({ route }) => route),
    waiting,
  };
}

const catalogInput = z.object({
  ...wishInput,
  query: z.string().optional().catch(undefined),
  maxPrice: z.number().optional().catch(undefined),
  without: z.array(z.string()).default([]).catch([]),
});

/** From the last catalog call, whoever made it, and whether the wish was given outright or in its query. */
function shoppingAfter({ memory, reply, trace }: Turn): Memory {
  const call = trace.findLast(
    ({ name, isError }) => !isError && (name === "search_catalog" || name === "get_products"),
  );
  const { query, maxPrice, without, options, quantity, colors } = catalogInput.parse(call?.input ?? {});
  const read = readFilters(query ?? "");
  const wish = { options, quantity: quantity ?? read.quantity, colors: colors ?? read.colors };
  const cardIds = reply.cards.map(({ id }) => id);
  if (query !== undefined) {
    return {
      cardIds,
      wish,
      listIds: undefined,
      search: { query, maxPrice, options, shownIds: [...without, ...cardIds] },
    };
  }
  const areAmong = (ids: string[] = []): boolean => cardIds.every((id) => ids.includes(id));
  const list = memory.listIds ?? memory.cardIds;
  return {
    cardIds,
    wish,
    listIds: cardIds.length === 1 && areAmong(list) ? list : undefined,
    search: areAmong(memory.search?.shownIds) ? memory.search : undefined,
  };
}
