// What code carries from one turn to the next, whichever planner answered.

import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import type { Answer } from "../../tools/answer.ts";
import { type SearchInput, searchInput } from "../../tools/catalog/search-catalog.ts";
import { type Selection, selectionSchema } from "../../tools/catalog/selection.ts";
import type { Card, Part } from "../../tools/parts.ts";
import { hasCardDetails } from "../conversations/masking.ts";
import type { Turn } from "./context.ts";

const NONCE_BYTES = 16;

/** It is stored as JSON, so a new field must be optional. */
export interface Memory {
  /** The product whose page the shopper is on. */
  pageProductId?: string;
  /** The cards last shown, in order, unless the shopper has since come to another product's page. */
  cardIds?: string[];
  /** The several cards from which the one last shown was picked, so that "and the third?" still has a meaning. */
  listIds?: string[];
  /** The search that found those cards, with every narrowing so far and every product that it has shown. */
  search?: SearchInput & { shownIds: string[] };
  /** The quantity, imprint and options last asked for. */
  selection?: Selection;
  /** The last turn's quotes. */
  passageIds?: string[];
  /** What the last turn was about, where that was not products. */
  topic?: "policy" | "order" | "action";
  waiting?: Waiting;
  /** The last message had part of a payment card, so this one may have the rest. */
  gaveCard?: boolean;
}

/** A question about an order that is waiting on a proof, with the pieces given so far. */
export interface Waiting {
  number?: string;
  /** How `number` is stored, since what a shopper gave for it may be their phone. */
  sealedNumber?: string;
  contactHashes?: string[];
  /** The question was one that only a person can settle, such as whether this order can be returned. */
  needsPerson?: boolean;
  expiresAt: number;
}

/** On another product's page, "this" and "it" are that product, and what was asked of the last one no longer holds. */
export function recall(stored: Memory, pageProductId: string | undefined, now: number): Memory {
  const waiting = stored.waiting && stored.waiting.expiresAt > now ? stored.waiting : undefined;
  const memory = { ...stored, waiting, pageProductId };
  if (!pageProductId || pageProductId === stored.pageProductId) return memory;
  const listIds = stored.listIds ?? stored.cardIds;
  return { ...memory, listIds, cardIds: undefined, search: undefined, selection: undefined };
}

export function remember(turn: Turn, answer: Answer, parts: Part[]): Memory {
  const cards = parts.flatMap((part) => (part.type === "products" ? part.products : []));
  return {
    ...turn.memory,
    ...(cards.length > 0 && rememberCards(turn, answer, cards)),
    passageIds: parts.flatMap((part) => (part.type === "quote" ? part.id : [])),
    topic: findTopic(parts),
    gaveCard: hasCardDetails(turn.message) || undefined,
  };
}

/** The key is made from the conversation's token, which only the shopper holds. */
export function sealMemory(memory: Memory, token: string): Memory {
  if (!memory.waiting?.number) return memory;
  const { number, ...waiting } = memory.waiting;
  const nonce = randomBytes(NONCE_BYTES);
  const sealed = Buffer.concat([nonce, createCipheriv("aes-256-ctr", toKey(token), nonce).update(number)]);
  return { ...memory, waiting: { ...waiting, sealedNumber: sealed.toString("base64url") } };
}

export function unsealMemory(memory: Memory, token: string): Memory {
  if (!memory.waiting?.sealedNumber) return memory;
  const { sealedNumber, ...waiting } = memory.waiting;
  const sealed = Buffer.from(sealedNumber, "base64url");
  const decipher = createDecipheriv("aes-256-ctr", toKey(token), sealed.subarray(0, NONCE_BYTES));
  return { ...memory, waiting: { ...waiting, number: decipher.update(sealed.subarray(NONCE_BYTES)).toString() } };
}

function toKey(token: string): Buffer {
  return createHash("sha256").update(`memory:${token}`).digest();
}

function findTopic(parts: Part[]): Memory["topic"] {
  const kinds = parts.map((part) => (part.type === "notice" ? part.code : part.type));
  if (kinds.includes("cannot_change")) return "action";
  if (kinds.includes("order") || kinds.includes("order_form")) return "order";
  return kinds.includes("quote") && !kinds.includes("products") ? "policy" : undefined;
}

function rememberCards({ memory, calls }: Turn, answer: Answer, cards: Card[]): Memory {
  const cardIds = cards.map(({ id }) => id);
  const areAmong = (ids: string[] = []): boolean => cardIds.every((id) => ids.includes(id));
  const list = memory.listIds ?? memory.cardIds;
  const search = findSearch(calls, cardIds) ?? (areAmong(memory.search?.shownIds) ? memory.search : undefined);
  // An option that no card has is dropped, or it would spoil every later price.
  const made = cards.findIndex(({ choice }) => choice?.stock !== "not_made");
  const options = made < 0 ? cards[0]?.choice?.values : answer.products.find(({ id }) => id === cardIds[made])?.options;
  const isPriced = cards.some(({ estimate }) => estimate);
  const { quantity, split, imprintColors } = answer;
  const selection = { options, quantity, split, imprintColors: isPriced || !quantity ? imprintColors : undefined };
  return {
    cardIds,
    listIds: cardIds.length === 1 && areAmong(list) ? list : undefined,
    search: search && made < 0 ? { ...search, options: undefined } : search,
    selection: selectionSchema.safeParse(selection).data,
  };
}

/** The last search of this turn that found any of these cards. */
function findSearch(calls: Turn["calls"], cardIds: string[]): Memory["search"] {
  const call = calls.findLast(
    ({ name, result }) => name === "search_catalog" && result.shown?.products?.some(({ id }) => cardIds.includes(id)),
  );
  if (!call) return undefined;
  const { without = [], ...input } = searchInput.parse(call.input);
  return { ...input, shownIds: [...without, ...cardIds] };
}
