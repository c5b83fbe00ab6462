// The only console routes that need no session.

import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ReactElement } from "react";
import { mailConfigError, sendMail } from "../../desk/outbox/mail.ts";
import { founderChannels } from "../../desk/outbox/queue.ts";
import { identifyVisitor } from "../../http/visitor.ts";
import { errorMessage } from "../../input-error.ts";
import type { Installation } from "../../installation.ts";
import { consume } from "../../state/counters.ts";
import { countRefusal } from "../../state/refusals.ts";
import { serverAddress } from "../address.ts";
import { hasSampleRecords } from "../sample/history.ts";
import { PublicPage, renderHtml, storeName } from "../ui/document.tsx";
import { readFields, readParam } from "../ui/input.ts";
import { CONSOLE, SAMPLE } from "../ui/viewer.ts";
import { setSessionCookie } from "./guards.ts";
import { LinkSentNote, RedeemLinkForm, RequestLinkForm } from "./pages.tsx";
import { createSignInLink, findValidToken, LINK_MINUTES, redeemLink } from "./sessions.ts";

const WINDOW_MS = LINK_MINUTES * 60_000;
const MAX_REQUESTS_PER_VISITOR = 5;
/** From all visitors together. Whoever uses these up has left the founder that many live links. */
const MAX_MAILS = 3;
const LINK_EXPIRED = "That link has been used or has expired. Get a new one.";

export function signInRoutes(installation: Installation): Hono {
  const { shop } = installation;
  const page = (c: Context, content: ReactElement): Response => c.html(renderSignIn(installation, content));
  return new Hono()
    .get("/", async (c) => {
      const token = readParam(c, "token");
      if (!token) return showSignIn(c, installation, 200);
      const isLive = await findValidToken(shop, "sign_in_links", token);
      return isLive ? page(c, <RedeemLinkForm token={token} />) : showSignIn(c, installation, 401, LINK_EXPIRED);
    })
    .post("/", async (c) => {
      const secret = await redeemLink(shop, (await readFields(c)).token ?? "");
      if (!secret) {
        await countRefusal(shop, "sign_in");
        return showSignIn(c, installation, 401, LINK_EXPIRED);
      }
      setSessionCookie(c, shop, secret);
      return c.redirect(await landingPage(installation), 303);
    })
    .post("/mail", async (c) => {
      const limit = { key: `sign-in:${identifyVisitor(c, shop)}`, max: MAX_REQUESTS_PER_VISITOR, windowMs: WINDOW_MS };
      if (!(await consume(shop.state.db, limit, shop.now()))) {
        await countRefusal(shop, "sign_in");
        c.header("retry-after", String(WINDOW_MS / 1000));
        return showSignIn(c, installation, 429, `That is too many tries. Wait ${LINK_MINUTES} minutes.`);
      }
      const { email = "" } = await readFields(c);
      // Not waited for, so that neither the reply nor its timing tells whether the address was right.
      const mailing = mailLink(installation, email).catch((error: unknown) =>
        shop.log.error({ cause: errorMessage(error) }, "A sign-in link could not be mailed"),
      );
      void shop.finishing(mailing);
      return page(c, <LinkSentNote />);
    });
}

export function showSignIn(
  c: Context,
  installation: Installation,
  status: ContentfulStatusCode,
  problem?: string,
): Response {
  const canMail = founderChannels(installation.desk).includes("mail");
  return c.html(renderSignIn(installation, <RequestLinkForm canMail={canMail} problem={problem} />), status);
}

function renderSignIn({ shop }: Installation, content: ReactElement): string {
  return renderHtml(
    <PublicPage title="Sign in to the console" config={shop.config}>
      {content}
    </PublicPage>,
  );
}

/** It goes round the outbox, which would keep the link in the clear. */
async function mailLink({ shop, desk }: Installation, email: string): Promise<void> {
  const to = shop.config.digest?.to;
  if (to === undefined || email.toLowerCase() !== to.toLowerCase()) return;
  if (!(await consume(shop.state.db, { key: "sign-in:mails", max: MAX_MAILS, windowMs: WINDOW_MS }, shop.now())))
    return;
  const fault = mailConfigError(desk);
  if (fault) throw new Error(fault);
  const address = await serverAddress(shop);
  if (!address) throw new Error("publicUrl is not set");
  const text = [
    `This link signs you in. It works once, within ${LINK_MINUTES} minutes.`,
    await createSignInLink(shop, address),
    "If you did not ask for it, ignore this mail, and do not pass it on.",
  ];
  const subject = `Sign in to the console of ${storeName(shop.config)}`;
  const attempt = await sendMail(desk, randomUUID(), { subject, text: text.join("\n\n") });
  if (attempt.kind !== "done") throw new Error(attempt.cause);
}

/** Nobody's first sight of the console should be an empty page. */
async function landingPage({ shop }: Installation): Promise<string> {
  const hasHistory = await shop.state.db.selectFrom("turns").select("id").limit(1).executeTakeFirst();
  if (hasHistory) return CONSOLE;
  if (hasSampleRecords(shop)) return SAMPLE;
  return shop.store.get("SELECT 1 FROM sources") ? CONSOLE : `${CONSOLE}/setup`;
}
