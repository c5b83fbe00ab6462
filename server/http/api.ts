// The routes under /v1. Each guards, parses, delegates and writes.

import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { toCard, toDetailedCard } from "../../tools/catalog/card.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { searchProducts } from "../../tools/catalog/search.ts";
import type { Part } from "../../tools/parts.ts";
import { buildToolContext, type TurnDeps } from "../ask/context.ts";
import { askRequest, MAX_MESSAGE_LENGTH, ratingRequest } from "../ask/request.ts";
import { runTurn } from "../ask/turn.ts";
import type { Conversation } from "../conversations/conversations.ts";
import { endConversation, findConversation, resumeConversation } from "../conversations/conversations.ts";
import { rateTurn, readTranscript } from "../conversations/turns.ts";
import { letOthersRun, waitInLine } from "../event-loop.ts";
import { Refusal, rateGuard, readJson, sizeGuard, validate } from "../guards/middleware.ts";
import { identifyVisitor } from "../guards/visitor.ts";

const MAX_PRODUCTS = 24;

const productsQuery = z.object({
  q: z.string().max(MAX_MESSAGE_LENGTH).default(""),
  limit: z.preprocess((limit) => limit || 10, z.coerce.number().int().min(1)),
});

const pageQuery = z.object({ url: z.string().max(8000) });

/** Makes shutdown wait for a turn, even one whose shopper has left. */
type Track = (turn: Promise<void>) => Promise<void>;

export function apiRoutes(deps: TurnDeps, track: Track): Hono {
  const { state, config } = deps;
  const api = new Hono();

  api.post("/ask", sizeGuard, rateGuard(deps, "ask", 1), async (c) => {
    const request = await readJson(c, askRequest);
    return streamParts(c, runTurn(deps, request, identifyVisitor(c, deps)), track);
  });

  api.get("/products", rateGuard(deps, "products", 10), async (c) => {
    if (config().verbs.search_catalog === 0) throw new Refusal("switched_off", "Product search is switched off.");
    const { q, limit } = validate(c.req.query(), productsQuery);
    const { catalog } = buildToolContext(deps);
    await letOthersRun();
    const search = readFilters(q, catalog);
    await letOthersRun();
    const products = searchProducts(catalog, search, Math.min(limit, MAX_PRODUCTS));
    return c.json({ products: products.map((product) => toCard(product, search, q)) });
  });

  api.get("/conversation", rateGuard(deps, "conversation", 10), async (c) => {
    const conversation = await requireConversation(c, deps, readBearer(c, "the conversation's id"));
    c.header("cache-control", "no-store");
    return c.json(await readTranscript(deps, conversation));
  });

  api.post("/conversation/end", rateGuard(deps, "conversation", 10), async (c) => {
    const conversation = await findConversation(state.db, readBearer(c, "the conversation's id"));
    if (conversation) await endConversation(state.db, conversation.id, deps.now());
    return c.json({ ok: true });
  });

  api.post("/ratings", sizeGuard, rateGuard(deps, "ratings", 10), async (c) => {
    const { conversation: token, turn, rating } = await readJson(c, ratingRequest);
    const conversation = await requireConversation(c, deps, token);
    const isRated = await rateTurn(state.db, conversation.id, turn, rating);
    if (!isRated) throw new Refusal("not_found", "That conversation has no such turn.");
    return c.json({ ok: true });
  });

  api.get("/page", rateGuard(deps, "page", 10), (c) => {
    const { url } = validate(c.req.query(), pageQuery);
    const product = config().verbs.get_products > 0 ? buildToolContext(deps).catalog.atPage(url) : null;
    return c.json({ product: product && toDetailedCard(product) });
  });

  return api;
}

export function readBearer(c: Context, what: string): string {
  const token = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (!token) throw new Refusal("unauthorized", `Send ${what} as Authorization: Bearer ID.`);
  return token;
}

export async function requireConversation(c: Context, deps: TurnDeps, token: string): Promise<Conversation> {
  const conversation = await resumeConversation(deps, token, identifyVisitor(c, deps));
  if (!conversation) throw new Refusal("not_found", "There is no such conversation.");
  return conversation;
}

function streamParts(c: Context, parts: AsyncIterable<Part>, track: Track): Response {
  // Otherwise nginx holds the cards back until the whole turn is over.
  c.header("x-accel-buffering", "no");
  c.res = streamSSE(c, async (stream) => {
    // The turn does not wait for its writes, so it is saved even if the shopper has left or stopped reading.
    const writes: Promise<void>[] = [];
    async function writeAll(): Promise<void> {
      await waitInLine();
      for await (const part of parts) writes.push(stream.writeSSE({ data: JSON.stringify(part) }));
    }
    await track(writeAll());
    await Promise.all(writes);
  });
  // Hono sets these for HTTP/1.1. Node sets them for whichever version the client or its proxy speaks.
  c.res.headers.delete("connection");
  c.res.headers.delete("transfer-encoding");
  return c.res;
}
