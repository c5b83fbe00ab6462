// The only console routes that need no session.

import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ReactElement } from "react";
import type { StoreReader } from "../../../tools/store.ts";
import type { Config } from "../../config/schema.ts";
import { serverAddress } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { hasSampleRecords } from "../../db/store.ts";
import { errorMessage } from "../../errors.ts";
import { consume, consumeAll, visitorLimits } from "../../guards/counters.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { identifyVisitor } from "../../guards/visitor.ts";
import { mailConfigError, sendMail } from "../../outbox/mail.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import { founderChannels } from "../../outbox/queue.ts";
import type { Services } from "../../setup/services.ts";
import { createSignInLink, findValidToken, LINK_MINUTES, redeemLink, setSessionCookie } from "../auth/sessions.ts";
import { CONSOLE, SAMPLE } from "../ui/context.ts";
import { Field, FormError, readFields, readParam } from "../ui/forms.tsx";
import { PublicPage, renderHtml, storeName } from "../ui/layout.tsx";

const WINDOW_MS = LINK_MINUTES * 60_000;
const MAX_REQUESTS_PER_VISITOR = 5;
/** From all visitors together. Whoever uses these up has left the founder that many live links. */
const MAIL_LIMIT = { key: "sign-in:mails", max: 3, windowMs: WINDOW_MS };
const LINK_EXPIRED = "That link has been used or has expired. Get a new one.";

export function signInRoutes(services: Services): Hono {
  const page = (c: Context, content: ReactElement): Response => c.html(renderSignIn(services.config(), content));
  return new Hono()
    .get("/", async (c) => {
      const token = readParam(c, "token");
      if (!token) return showSignIn(c, services.outbox, 200);
      const isLive = await findValidToken(services, "sign_in_links", token);
      return isLive ? page(c, <RedeemLinkForm token={token} />) : showSignIn(c, services.outbox, 401, LINK_EXPIRED);
    })
    .post("/", async (c) => {
      const secret = await redeemLink(services, (await readFields(c)).token ?? "");
      if (!secret) {
        await countRefusal(services, "sign_in");
        return showSignIn(c, services.outbox, 401, LINK_EXPIRED);
      }
      setSessionCookie(c, services.config(), secret);
      return c.redirect(await landingPage(services.state.db, services.store), 303);
    })
    .post("/mail", async (c) => {
      const limit = { key: "sign-in", max: MAX_REQUESTS_PER_VISITOR, windowMs: WINDOW_MS };
      if (!(await consumeAll(services.state.db, visitorLimits(identifyVisitor(c, services), limit), services.now()))) {
        await countRefusal(services, "sign_in");
        c.header("retry-after", String(WINDOW_MS / 1000));
        return showSignIn(c, services.outbox, 429, `That is too many tries. Wait ${LINK_MINUTES} minutes.`);
      }
      const { email = "" } = await readFields(c);
      // Not waited for, so that neither the reply nor its timing tells whether the address was right.
      const mailing = mailLink(services.outbox, email).catch((error: unknown) =>
        services.log.error({ cause: errorMessage(error) }, "A sign-in link could not be mailed"),
      );
      void services.track(mailing);
      return page(c, <LinkSentNote />);
    });
}

export function showSignIn(c: Context, outbox: Outbox, status: ContentfulStatusCode, problem?: string): Response {
  const canMail = founderChannels(outbox).includes("mail");
  return c.html(renderSignIn(outbox.config(), <RequestLinkForm canMail={canMail} problem={problem} />), status);
}

function renderSignIn(config: Config, content: ReactElement): string {
  return renderHtml(
    <PublicPage title="Sign in to the console" config={config}>
      {content}
    </PublicPage>,
  );
}

/** It goes round the outbox, which would keep the link in the clear. */
async function mailLink(outbox: Outbox, email: string): Promise<void> {
  const to = outbox.config().digest?.to;
  if (to === undefined || email.toLowerCase() !== to.toLowerCase()) return;
  if (!(await consume(outbox.state.db, MAIL_LIMIT, outbox.now()))) return;
  const configError = mailConfigError(outbox);
  if (configError) throw new Error(configError);
  const address = await serverAddress(outbox.state.db, outbox.config());
  if (!address) throw new Error("publicUrl is not set");
  const text = [
    `This link signs you in. It works once, within ${LINK_MINUTES} minutes.`,
    await createSignInLink(outbox, address),
    "If you did not ask for it, ignore this mail, and do not pass it on.",
  ];
  const subject = `Sign in to the console of ${storeName(outbox.config())}`;
  const result = await sendMail(outbox, randomUUID(), { subject, text: text.join("\n\n") });
  if (result.kind !== "done") throw new Error(result.cause);
}

/** Nobody's first sight of the console should be an empty page. */
async function landingPage(db: StateDb, store: StoreReader): Promise<string> {
  const hasHistory = await db.selectFrom("turns").select("id").limit(1).executeTakeFirst();
  if (hasHistory) return CONSOLE;
  if (hasSampleRecords(store)) return SAMPLE;
  return store.get("SELECT 1 FROM sources") ? CONSOLE : `${CONSOLE}/setup`;
}

function RequestLinkForm({ canMail, problem }: { canMail: boolean; problem?: string }): ReactElement {
  return (
    <>
      <FormError>{problem}</FormError>
      <p>The console has no password. You sign in with a link that works once.</p>
      {canMail && (
        <form method="post" action={`${CONSOLE}/sign-in/mail`}>
          <Field name="email" label="The address that the digest goes to" type="email" autoComplete="email" required />
          <button type="submit">Mail me a link</button>
        </form>
      )}
      <p>
        {canMail ? "Or run" : "To get one, run"} <code>npx floorwalker login</code> in the store's folder. Until someone
        has signed in, the server also prints a link in its log each time it starts.
      </p>
    </>
  );
}

function LinkSentNote(): ReactElement {
  return (
    <p role="status">
      If that is the digest's address, a link is on its way to it. It works once, within {LINK_MINUTES} minutes.
    </p>
  );
}

/** Mail scanners open every link that they see, so opening one only shows this button. */
function RedeemLinkForm({ token }: { token: string }): ReactElement {
  return (
    <form method="post" action={`${CONSOLE}/sign-in`}>
      <input type="hidden" name="token" value={token} />
      <p>This link works once, and keeps this browser signed in for 30 days.</p>
      <button type="submit">Sign in</button>
    </form>
  );
}
