// The routes under /v1. Each guards, parses, delegates and writes.

import { Hono } from "hono";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { z } from "zod";
import { toCard } from "../../tools/catalog/card.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { searchProducts } from "../../tools/catalog/search.ts";
import type { Part } from "../../tools/parts.ts";
import { type Asker, answer } from "../ask/answer.ts";
import { findConversation, readTurns, withLiveProofs } from "../ask/conversations.ts";
import { askRequest, MAX_MESSAGE_LENGTH } from "../ask/request.ts";
import { publicContext } from "../ask/turn.ts";
import { checked, rateGuard, readJson, sizeGuard } from "./guards.ts";
import { Refusal } from "./refusal.ts";
import { visitorOf } from "./visitor.ts";

const MAX_PRODUCTS = 24;
const TURNS_IN_TRANSCRIPT = 50;

const productsQuery = z.object({
  q: z.string().max(MAX_MESSAGE_LENGTH).default(""),
  limit: z.preprocess(
    (limit) => limit || 10,
    z.coerce
      .number()
      .int()
      .min(1)
      .transform((limit) => Math.min(limit, MAX_PRODUCTS)),
  ),
});

export function apiRoutes(asker: Asker): Hono {
  const { shop } = asker;
  const api = new Hono();

  api.post("/ask", sizeGuard, rateGuard(shop, "ask", 1), async (c) => {
    const request = await readJson(c, askRequest);
    const visitor = visitorOf(c, shop);
    // Otherwise nginx holds the cards back until the whole turn is over.
    c.header("x-accel-buffering", "no");
    // `answer` never throws, and a write to a shopper who has left is dropped, so a turn always runs to its end.
    return streamSSE(c, (stream) => shop.finishing(send(answer(asker, request, visitor), stream)));
  });

  api.get("/products", rateGuard(shop, "products", 10), (c) => {
    if (shop.config.verbs.search_catalog === 0) throw new Refusal("switched_off", "Product search is switched off.");
    const { q, limit } = checked(c.req.query(), productsQuery);
    const search = readFilters(q);
    const products = searchProducts(publicContext(shop).catalog, search, limit);
    return c.json({ products: products.map((product) => toCard(product, search)) });
  });

  api.get("/conversation", rateGuard(shop, "conversation", 10), async (c) => {
    const token = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (!token) throw new Refusal("unauthorized", "Send the conversation's id as Authorization: Bearer ID.");
    const conversation = await findConversation(shop, token);
    if (!conversation) throw new Refusal("not_found", "There is no such conversation.");
    const turns = await readTurns(shop, conversation.id, TURNS_IN_TRANSCRIPT);
    const live = await withLiveProofs(shop, conversation.id);
    c.header("cache-control", "no-store");
    return c.json({ turns: turns.map(({ message, parts }) => ({ message, parts: live(parts) })) });
  });

  return api;
}

async function send(parts: AsyncIterable<Part>, stream: SSEStreamingApi): Promise<void> {
  for await (const part of parts) await stream.writeSSE({ data: JSON.stringify(part) });
}
