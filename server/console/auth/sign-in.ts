// The only console routes that need no session.

import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { serverAddress } from "../../db/settings.ts";
import { hasSampleRecords } from "../../db/store.ts";
import { errorMessage } from "../../errors.ts";
import { consume, consumeAll, visitorLimits } from "../../guards/counters.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { identifyVisitor } from "../../guards/visitor.ts";
import { mailConfigError, sendMail } from "../../outbox/mail.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { Services } from "../../setup/services.ts";
import { MINUTE_MS } from "../../time.ts";
import { CONSOLE, type ConsoleContext, type ConsoleEnv, SAMPLE } from "../ui/context.ts";
import { storeName } from "../ui/layout.tsx";
import { readFields, readParam, readPasswords } from "../ui/requests.ts";
import { takeDestination, toConsolePath } from "./destination.ts";
import {
  findPasswordProblem,
  hashPassword,
  rememberBrowser,
  savePassword,
  TOO_MANY_TRIES,
  tryPassword,
} from "./password.ts";
import {
  createSignInLink,
  findValidToken,
  LINK_MINUTES,
  type NewSession,
  redeemLink,
  SESSION_COOKIE,
  SESSION_MS,
  setConsoleCookie,
  startSession,
} from "./sessions.ts";
import { LINK_EXPIRED, showLinkForm, showLinkSent, showSignIn } from "./sign-in-page.tsx";

const WINDOW_MS = LINK_MINUTES * MINUTE_MS;
const VISITOR_LIMIT = { key: "sign-in", max: 5, windowMs: WINDOW_MS };
/** From all visitors together. Whoever uses these up has left the founder that many live links. */
const MAIL_LIMIT = { key: "sign-in:mails", max: 3, windowMs: WINDOW_MS };

export const signInRoutes = new Hono<ConsoleEnv>()
  .get("/", (c) => {
    // A whole link may have been pasted, since the one in a host's log names an address that only the host can reach.
    const token = readParam(c, "token").replace(/^.*token=/s, "");
    const next = toConsolePath(c.req.query("next"));
    return token ? showLinkForm(c, token, { next }) : showSignIn(c, 200, { next });
  })
  .post("/", readFields, signInByLink)
  .post("/password", readFields, signInByPassword)
  .post("/mail", readFields, requestLink);

/** A password that is refused leaves the link unused. */
async function signInByLink(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const { token = "", next } = c.var.fields;
  const { password, repeated } = await readPasswords(c);
  const problem = password && findPasswordProblem(password, repeated);
  if (problem) return showLinkForm(c, token, { problem, next });
  // Hashing is slow on purpose, so a stranger with no link must not be able to ask for it.
  const isLive = await findValidToken(services, "sign_in_links", token);
  const passwordHash = isLive && password && (await hashPassword(password));
  const session = await services.state.durableTransaction(async (transaction) => {
    if (!(await redeemLink(services, transaction, token))) return undefined;
    const started = await startSession(services, transaction, "Signed in.");
    if (passwordHash) await savePassword(transaction, started, passwordHash);
    return started;
  });
  if (session) return enterConsole(c, session);
  await countRefusal(services, "sign_in");
  return showSignIn(c, 401, { problem: LINK_EXPIRED, next });
}

async function signInByPassword(c: ConsoleContext): Promise<Response> {
  const { services, fields } = c.var;
  const result = await tryPassword(c, (await readPasswords(c)).password ?? "");
  if (result === "limited") return showTooManyTries(c);
  if (result === "wrong") return showSignIn(c, 401, { problem: "That is not the password.", next: fields.next });
  const session = await services.state.durableTransaction((transaction) =>
    startSession(services, transaction, "Signed in with the password."),
  );
  return enterConsole(c, session);
}

async function enterConsole(c: ConsoleContext, session: NewSession): Promise<Response> {
  setConsoleCookie(c, SESSION_COOKIE, session.secret, SESSION_MS);
  await rememberBrowser(c);
  return c.redirect(takeDestination(c, c.var.fields.next) ?? (await chooseLandingPage(c.var.services)), 303);
}

/** Nobody's first sight of the console should be an empty page. */
async function chooseLandingPage({ state, store }: Services): Promise<string> {
  const hasHistory = await state.db.selectFrom("turns").select("id").limit(1).executeTakeFirst();
  if (hasHistory) return CONSOLE;
  if (hasSampleRecords(store)) return SAMPLE;
  return store.get("SELECT 1 FROM sources") ? CONSOLE : `${CONSOLE}/setup`;
}

function showTooManyTries(c: ConsoleContext): Promise<Response> {
  c.header("retry-after", String(WINDOW_MS / 1000));
  return showSignIn(c, 429, { problem: TOO_MANY_TRIES, next: c.var.fields.next });
}

async function requestLink(c: ConsoleContext): Promise<Response> {
  const { services, fields } = c.var;
  const limits = visitorLimits(identifyVisitor(c, services), VISITOR_LIMIT);
  if (!(await consumeAll(services.state.db, limits, services.now()))) {
    await countRefusal(services, "sign_in");
    return showTooManyTries(c);
  }
  // Not waited for, so that neither the reply nor its timing tells whether the address was right.
  const mailing = mailLink(services.outbox, fields.email ?? "", toConsolePath(fields.next)).catch((error: unknown) =>
    services.log.error({ cause: errorMessage(error) }, "A sign-in link could not be mailed"),
  );
  void services.track(mailing);
  return showLinkSent(c);
}

/** It goes round the outbox, which would keep the link in the clear. */
async function mailLink(outbox: Outbox, email: string, next?: string): Promise<void> {
  const to = outbox.config().digest?.to;
  if (to === undefined || email.toLowerCase() !== to.toLowerCase()) return;
  if (!(await consume(outbox.state.db, MAIL_LIMIT, outbox.now()))) return;
  const configError = mailConfigError(outbox);
  if (configError) throw new Error(configError);
  const address = await serverAddress(outbox.state.db, outbox.config());
  if (!address) throw new Error("publicUrl is not set");
  const text = [
    `This link signs you in. It works once, within ${LINK_MINUTES} minutes.`,
    (await createSignInLink(outbox, address)) + (next ? `&${new URLSearchParams({ next })}` : ""),
    "If you did not ask for it, ignore this mail, and do not pass it on.",
  ];
  const subject = `Sign in to the console of ${storeName(outbox.config())}`;
  const result = await sendMail(outbox, randomUUID(), { subject, text: text.join("\n\n") });
  if (result.kind !== "done") throw new Error(result.cause);
}
