// The routes under /v1. Each guards, parses, delegates and writes.

import { Hono } from "hono";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { z } from "zod";
import { toCard, toDetailedCard } from "../../tools/catalog/card.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { searchProducts } from "../../tools/catalog/search.ts";
import type { Part } from "../../tools/parts.ts";
import { type Asker, answer } from "../ask/answer.ts";
import { type Conversation, findConversation } from "../ask/conversations.ts";
import { askRequest, MAX_MESSAGE_LENGTH, ratingRequest } from "../ask/request.ts";
import { rateTurn, readTranscript } from "../ask/transcript.ts";
import { publicContext } from "../ask/turn.ts";
import { recordUntrustedProxy } from "../state/proxy.ts";
import { rateGuard, readJson, sizeGuard, validate } from "./guards.ts";
import { Refusal } from "./refusal.ts";
import { identifyVisitor } from "./visitor.ts";

const MAX_PRODUCTS = 24;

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

const pageQuery = z.object({ url: z.string().max(8000) });

export function apiRoutes(asker: Asker): Hono {
  const { shop } = asker;
  const api = new Hono().use(async (c, next) => {
    if (shop.config.trustProxy === 0 && c.req.header("x-forwarded-for")) await recordUntrustedProxy(shop);
    await next();
  });

  api.post("/ask", sizeGuard, rateGuard(shop, "ask", 1), async (c) => {
    const request = await readJson(c, askRequest);
    const parts = answer(asker, request, identifyVisitor(c, shop));
    // Otherwise nginx holds the cards back until the whole turn is over.
    c.header("x-accel-buffering", "no");
    return streamSSE(c, (stream) => shop.finishing(writeParts(stream, parts)));
  });

  api.get("/products", rateGuard(shop, "products", 10), (c) => {
    if (shop.config.verbs.search_catalog === 0) throw new Refusal("switched_off", "Product search is switched off.");
    const { q, limit } = validate(c.req.query(), productsQuery);
    const search = readFilters(q);
    const products = shop.store.inOneRead(() => searchProducts(publicContext(shop).catalog, search, limit));
    return c.json({ products: products.map((product) => toCard(product, search)) });
  });

  api.get("/conversation", rateGuard(shop, "conversation", 10), async (c) => {
    const token = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (!token) throw new Refusal("unauthorized", "Send the conversation's id as Authorization: Bearer ID.");
    c.header("cache-control", "no-store");
    return c.json(await readTranscript(shop, await requireConversation(token)));
  });

  api.post("/ratings", sizeGuard, rateGuard(shop, "ratings", 10), async (c) => {
    const { conversation: token, turn, rating } = await readJson(c, ratingRequest);
    const conversation = await requireConversation(token);
    const isRated = await rateTurn(shop, conversation.id, turn, rating);
    if (!isRated) throw new Refusal("not_found", "That conversation has no such turn.");
    return c.json({ ok: true });
  });

  api.get("/page", rateGuard(shop, "page", 10), (c) => {
    const { url } = validate(c.req.query(), pageQuery);
    const product = shop.config.verbs.get_products > 0 ? publicContext(shop).catalog.atPage(url) : null;
    return c.json({ product: product && toDetailedCard(product, {}, []) });
  });

  async function requireConversation(token: string): Promise<Conversation> {
    const conversation = await findConversation(shop, token);
    if (!conversation) throw new Refusal("not_found", "There is no such conversation.");
    return conversation;
  }

  return api;
}

/** Hono ignores a write once the shopper has left, so the turn still runs to its end and is saved. */
async function writeParts(stream: SSEStreamingApi, parts: AsyncIterable<Part>): Promise<void> {
  for await (const part of parts) await stream.writeSSE({ data: JSON.stringify(part) });
}
