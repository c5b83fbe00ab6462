// The shopper's routes to a case. They are apart from the rest of /v1, since only these are handed the desk.

import { type Context, Hono } from "hono";
import { z } from "zod";
import { printable } from "../../tools/text/cut.ts";
import type { TurnDeps } from "../ask/context.ts";
import { asksForChange } from "../ask/local/urgency.ts";
import { askRequest } from "../ask/request.ts";
import { withoutCardNumbers } from "../conversations/masking.ts";
import { openCase } from "../desk/cases/open.ts";
import { CASE_WINDOW_MS, readThread, type Thread, writeToThread } from "../desk/cases/thread.ts";
import { issueBrowserToken, revokeToken } from "../desk/cases/tokens.ts";
import type { Desk } from "../desk/desk.ts";
import { Refusal, rateGuard, readJson, sizeGuard } from "../guards/middleware.ts";
import { countRefusal } from "../guards/refusals.ts";
import { identifyVisitor } from "../guards/visitor.ts";
import { readBearer, requireConversation } from "./api.ts";

/** One mailbox, in any script. It has none of the signs that could start a second address or a header. */
const EMAIL_ADDRESS = /^[\p{L}\p{M}\p{N}._%+'&=~#$*/-]{1,64}@(?:[\p{L}\p{M}\p{N}-]{1,63}\.)+[\p{L}\p{M}\p{N}-]{2,63}$/u;
const THREAD_TOKEN = "the thread's token";
const NO_THREAD = "That token opens no thread. It may have expired.";
const NO_CASE = "That conversation has no open case.";

const message = askRequest.shape.message
  .unwrap()
  .unwrap()
  .transform((written) => withoutCardNumbers(printable(written.replaceAll("\r\n", "\n"))));
const conversationRequest = z.object({ conversation: z.string().min(1).max(200) });
const addressRequest = conversationRequest.extend({
  email: z.string().trim().max(254).regex(EMAIL_ADDRESS, "is not an email address"),
});
const caseRequest = addressRequest.extend({ message, lang: askRequest.shape.lang });
const threadRequest = z.object({ message, after: z.int().min(0).optional() });

export function caseRoutes(desk: Desk, turnDeps: TurnDeps): Hono {
  const { db } = desk.state;
  const writeRate = rateGuard(desk, "cases", 1);
  const readRate = rateGuard(desk, "thread", 10);
  const api = new Hono();

  api.post("/cases", sizeGuard, writeRate, async (c) => sendToCase(c, await readJson(c, caseRequest)));

  api.post("/cases/address", sizeGuard, writeRate, async (c) =>
    sendToCase(c, { ...(await readJson(c, addressRequest)), message: "" }),
  );

  api.post("/cases/token", sizeGuard, writeRate, async (c) => {
    const { conversation } = await readJson(c, conversationRequest);
    const { caseReference } = await requireConversation(c, turnDeps, conversation);
    const token = caseReference && (await issueBrowserToken(desk, caseReference));
    if (!token) throw new Refusal("not_found", NO_CASE);
    return c.json({ token, ...(await requireThread(c, token)) });
  });

  api.get("/thread", readRate, async (c) => c.json(await requireThread(c, readBearer(c, THREAD_TOKEN))));

  api.post("/thread", sizeGuard, writeRate, async (c) => {
    const token = readBearer(c, THREAD_TOKEN);
    const request = await readJson(c, threadRequest);
    // Before the message is read for its intent, which costs far more.
    await requireThread(c, token);
    const isUrgent = await asksForChange(turnDeps, request.message);
    const written = await writeToThread(desk, token, { ...request, isUrgent, visitor: identifyVisitor(c, desk) });
    if (written === "closed") throw new Refusal("case_closed", "The store has closed this case, so nothing was added.");
    return written === "rate_limited" ? refuseRate(c) : c.json(await requireThread(c, token));
  });

  api.post("/thread/end", readRate, async (c) => {
    await revokeToken(db, readBearer(c, THREAD_TOKEN));
    return c.json({ ok: true });
  });

  async function sendToCase(c: Context, request: z.infer<typeof addressRequest> & { message: string }) {
    const { id: conversationId } = await requireConversation(c, turnDeps, request.conversation);
    const isUrgent = await asksForChange(turnDeps, request.message);
    const opened = await openCase(desk, { ...request, conversationId, isUrgent, visitor: identifyVisitor(c, desk) });
    if (opened === "no_case") throw new Refusal("not_found", NO_CASE);
    return opened === "rate_limited" ? refuseRate(c) : c.json(opened);
  }

  async function requireThread(c: Context, token: string): Promise<Thread> {
    const thread = await readThread(desk, token);
    if (!thread) throw new Refusal("not_found", NO_THREAD);
    c.header("cache-control", "no-store");
    return thread;
  }

  async function refuseRate(c: Context): Promise<Response> {
    await countRefusal(desk, "case_rate");
    c.header("retry-after", String(CASE_WINDOW_MS / 1000));
    const reason = `That is more than ${desk.config().cases.perHour} messages to the store in an hour. Try again later.`;
    return c.json({ error: { code: "rate_limited", message: reason } }, 429);
  }

  return api;
}
