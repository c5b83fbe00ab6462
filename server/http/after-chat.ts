// What a browser reports after a chat: a card's link that was followed, and the order on the thank-you page.

import { Hono } from "hono";
import { z } from "zod";
import { printable } from "../../tools/text/cut.ts";
import { buildToolContext, type TurnDeps } from "../ask/context.ts";
import { claimOrder, countClick } from "../conversations/clicks.ts";
import { rateGuard, readJson, sizeGuard } from "../guards/middleware.ts";
import { countStored, mayStore } from "../guards/storage.ts";
import { identifyVisitor } from "../guards/visitor.ts";
import { storeToday } from "../time.ts";
import { requireConversation } from "./api.ts";

const conversation = z.string().max(200);

const clickRequest = z.object({ conversation, type: z.enum(["product", "cart"]), id: z.string().max(255) });

const ORDER_NUMBER = /^[^@]*\d[^@]*$/;
const asText = z.union([z.string().transform(printable), z.int().transform(String)]);
const orderRequest = z.object({
  conversation,
  number: asText.pipe(z.string().max(40).regex(ORDER_NUMBER, "is not an order's number")),
});

export function afterChatRoutes(deps: TurnDeps): Hono {
  const { state, now } = deps;

  return new Hono()
    .post("/clicks", sizeGuard, rateGuard(deps, "clicks", 3), async (c) => {
      const { conversation: token, type, id } = await readJson(c, clickRequest);
      const { id: conversation_id } = await requireConversation(c, deps, token);
      // Only the catalog's own ids are kept, since a click outlives its conversation.
      const [product] = buildToolContext(deps).catalog.byIds([id]);
      const day = storeToday(deps);
      const visitor = identifyVisitor(c, deps);
      if (product && (await mayStore(deps, visitor))) {
        await countClick(state.db, { conversation_id, day, name: `${type}_click`, detail: product.id });
        await countStored(deps, visitor);
      }
      return c.json({ ok: true });
    })
    .post("/orders", sizeGuard, rateGuard(deps, "orders", 1), async (c) => {
      const { conversation: token, number } = await readJson(c, orderRequest);
      const { id } = await requireConversation(c, deps, token);
      await claimOrder(state.db, id, number, now());
      return c.json({ ok: true });
    });
}
