import { Hono } from "hono";
import { z } from "zod";
import { printable } from "../../tools/text/cut.ts";
import { findConversation } from "../ask/conversations.ts";
import { withoutCardNumbers } from "../ask/masking.ts";
import { askRequest } from "../ask/request.ts";
import { CASE_WINDOW_MS, openCase } from "../desk/cases/open.ts";
import type { Desk } from "../desk/desk.ts";
import { countRefusal } from "../state/refusals.ts";
import { rateGuard, readJson, sizeGuard } from "./guards.ts";
import { Refusal } from "./refusal.ts";
import { identifyVisitor } from "./visitor.ts";

/** One mailbox, in any script. It has none of the signs that could start a second address or a header. */
const EMAIL_ADDRESS = /^[\p{L}\p{M}\p{N}._%+'&=~#$*/-]{1,64}@(?:[\p{L}\p{M}\p{N}-]{1,63}\.)+[\p{L}\p{M}\p{N}-]{2,63}$/u;

const caseRequest = z.object({
  conversation: z.string().min(1).max(200),
  email: z.string().trim().max(254).regex(EMAIL_ADDRESS, "is not an email address"),
  message: askRequest.shape.message.unwrap().unwrap(),
  lang: askRequest.shape.lang,
});

/** Mounted under /v1, behind the origin guard. */
export function caseRoutes(desk: Desk): Hono {
  const { shop } = desk;
  return new Hono().post("/cases", sizeGuard, rateGuard(shop, "cases", 1), async (c) => {
    const { conversation: token, email, message: written, lang } = await readJson(c, caseRequest);
    const conversation = await findConversation(shop, token);
    const message = withoutCardNumbers(printable(written.replaceAll("\r\n", "\n")));
    const opened = conversation
      ? await openCase(desk, {
          conversationId: conversation.id,
          visitor: identifyVisitor(c, shop),
          email,
          message,
          lang,
        })
      : "no_conversation";
    if (opened === "no_conversation") throw new Refusal("not_found", "There is no such conversation.");
    if (opened !== "rate_limited") return c.json(opened);
    await countRefusal(shop, "case_rate");
    c.header("retry-after", String(CASE_WINDOW_MS / 1000));
    const advice = `That is more than ${shop.config.cases.perHour} messages to the store in an hour. Try again later.`;
    return c.json({ error: { code: "rate_limited", message: advice } }, 429);
  });
}
