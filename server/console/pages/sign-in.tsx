// The only console routes that need no session.

import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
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
import { hasAnyoneSignedIn } from "../auth/audit.ts";
import { takeDestination, toConsolePath } from "../auth/destination.ts";
import {
  findPasswordProblem,
  hashPassword,
  MIN_PASSWORD_LENGTH,
  readPasswordHash,
  rememberBrowser,
  savePassword,
  TOO_MANY_TRIES,
  tryPassword,
} from "../auth/password.ts";
import {
  createSignInLink,
  findValidToken,
  LINK_MINUTES,
  type NewSession,
  redeemLink,
  setSessionCookie,
  startSession,
} from "../auth/sessions.ts";
import { CONSOLE, SAMPLE } from "../ui/context.ts";
import { Field, type Fields, FormError, readFields, readParam } from "../ui/forms.tsx";
import { PublicPage, renderHtml, storeName } from "../ui/layout.tsx";

const WINDOW_MS = LINK_MINUTES * 60_000;
const MAX_REQUESTS_PER_VISITOR = 5;
/** From all visitors together. Whoever uses these up has left the founder that many live links. */
const MAIL_LIMIT = { key: "sign-in:mails", max: 3, windowMs: WINDOW_MS };
const LINK_SENT = `If that is the digest's address, a link is on its way to it. It works once, within ${LINK_MINUTES} minutes.`;
const LINK_EXPIRED = "That link has been used or has expired. Get a new one.";

export function signInRoutes(services: Services): Hono {
  return new Hono()
    .get("/", (c) => showLink(c, services))
    .post("/", (c) => signInByLink(c, services))
    .post("/password", (c) => signInByPassword(c, services))
    .post("/mail", (c) => requestLink(c, services));
}

interface SignInState {
  problem?: string;
  /** The page to land on. */
  next?: string;
}

export async function showSignIn(
  c: Context,
  outbox: Outbox,
  status: ContentfulStatusCode,
  { problem, next }: SignInState,
): Promise<Response> {
  const { db } = outbox.state;
  // The page is still shown when the database is away.
  const ways = {
    hasPassword: await readPasswordHash(db).then(Boolean, () => true),
    canMail: founderChannels(outbox).includes("mail"),
    isFirst: !(await hasAnyoneSignedIn(db).catch(() => true)),
  };
  return c.html(renderSignIn(outbox.config(), <SignInForms {...ways} problem={problem} next={next} />), status);
}

function showLink(c: Context, services: Services): Promise<Response> {
  // A whole link may have been pasted, since the one in a host's log names an address that only the host can reach.
  const token = readParam(c, "token").replace(/^.*token=/s, "");
  const next = toConsolePath(c.req.query("next"));
  return token ? showLinkForm(c, services, token, { next }) : showSignIn(c, services.outbox, 200, { next });
}

async function showLinkForm(c: Context, services: Services, token: string, state: SignInState): Promise<Response> {
  if (!(await findValidToken(services, "sign_in_links", token))) {
    return showSignIn(c, services.outbox, 401, { ...state, problem: LINK_EXPIRED });
  }
  const hasPassword = (await readPasswordHash(services.state.db)) !== undefined;
  const form = (
    <RedeemLinkForm token={token} hasPassword={hasPassword} isDemo={hasSampleRecords(services.store)} {...state} />
  );
  return c.html(renderSignIn(services.config(), form), state.problem ? 400 : 200);
}

/** As typed. Other fields are trimmed and tidied, which would make two passwords one. */
export async function readPasswords(c: Context): Promise<Fields> {
  const body = await c.req.parseBody();
  const asTyped = (name: string): string | undefined => (typeof body[name] === "string" ? body[name] : undefined);
  return { password: asTyped("password"), repeated: asTyped("repeated"), present: asTyped("present") };
}

/** A password that is refused leaves the link unused. */
async function signInByLink(c: Context, services: Services): Promise<Response> {
  const { token = "", next } = await readFields(c);
  const { password, repeated } = await readPasswords(c);
  const problem = password && findPasswordProblem(password, repeated);
  if (problem) return showLinkForm(c, services, token, { problem, next });
  // Hashing is slow on purpose, so a stranger with no link must not be able to ask for it.
  const isLive = await findValidToken(services, "sign_in_links", token);
  const passwordHash = isLive && password && (await hashPassword(password));
  const session = await services.state.durableTransaction(async (transaction) => {
    if (!(await redeemLink(services, transaction, token))) return undefined;
    const started = await startSession(services, transaction, "Signed in.");
    if (passwordHash) await savePassword(transaction, started, passwordHash);
    return started;
  });
  if (session) return enterConsole(c, services, session, next);
  await countRefusal(services, "sign_in");
  return showSignIn(c, services.outbox, 401, { problem: LINK_EXPIRED, next });
}

async function signInByPassword(c: Context, services: Services): Promise<Response> {
  const { next } = await readFields(c);
  const result = await tryPassword(c, services, (await readPasswords(c)).password ?? "");
  if (result === "limited") return showTooManyTries(c, services.outbox, next);
  if (result === "wrong") return showSignIn(c, services.outbox, 401, { problem: "That is not the password.", next });
  const session = await services.state.durableTransaction((transaction) =>
    startSession(services, transaction, "Signed in with the password."),
  );
  return enterConsole(c, services, session, next);
}

async function enterConsole(c: Context, services: Services, session: NewSession, next?: string): Promise<Response> {
  setSessionCookie(c, services.config(), session.secret);
  await rememberBrowser(c, services);
  return c.redirect(takeDestination(c, next) ?? (await landingPage(services.state.db, services.store)), 303);
}

function showTooManyTries(c: Context, outbox: Outbox, next?: string): Promise<Response> {
  c.header("retry-after", String(WINDOW_MS / 1000));
  return showSignIn(c, outbox, 429, { problem: TOO_MANY_TRIES, next });
}

async function requestLink(c: Context, services: Services): Promise<Response> {
  const { email = "", next } = await readFields(c);
  const limit = { key: "sign-in", max: MAX_REQUESTS_PER_VISITOR, windowMs: WINDOW_MS };
  if (!(await consumeAll(services.state.db, visitorLimits(identifyVisitor(c, services), limit), services.now()))) {
    await countRefusal(services, "sign_in");
    return showTooManyTries(c, services.outbox, next);
  }
  // Not waited for, so that neither the reply nor its timing tells whether the address was right.
  const mailing = mailLink(services.outbox, email, toConsolePath(next)).catch((error: unknown) =>
    services.log.error({ cause: errorMessage(error) }, "A sign-in link could not be mailed"),
  );
  void services.track(mailing);
  return c.html(renderSignIn(services.config(), <p role="status">{LINK_SENT}</p>));
}

function renderSignIn(config: Config, content: ReactElement): string {
  return renderHtml(
    <PublicPage title="Sign in to the console" config={config}>
      {content}
    </PublicPage>,
  );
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

/** Nobody's first sight of the console should be an empty page. */
async function landingPage(db: StateDb, store: StoreReader): Promise<string> {
  const hasHistory = await db.selectFrom("turns").select("id").limit(1).executeTakeFirst();
  if (hasHistory) return CONSOLE;
  if (hasSampleRecords(store)) return SAMPLE;
  return store.get("SELECT 1 FROM sources") ? CONSOLE : `${CONSOLE}/setup`;
}

interface SignInFormsProps extends SignInState {
  hasPassword: boolean;
  canMail: boolean;
  isFirst: boolean;
}

function SignInForms({ hasPassword, canMail, isFirst, problem, next }: SignInFormsProps): ReactElement {
  const destination = next && <input type="hidden" name="next" value={next} />;
  return (
    <>
      <FormError>{problem}</FormError>
      {hasPassword && (
        <>
          <form method="post" action={`${CONSOLE}/sign-in/password`}>
            {destination}
            <Field name="password" label="Password" type="password" autoComplete="current-password" required />
            <button type="submit">Sign in</button>
          </form>
          <h2>Forgotten it?</h2>
          <p>A link that works once signs you in, and lets you choose a new password.</p>
        </>
      )}
      {isFirst && (
        <form action={`${CONSOLE}/sign-in`}>
          {destination}
          <p>Nobody has signed in yet. Until someone has, the server prints a link in its log each time it starts.</p>
          <Field name="token" label="The link from the log" autoComplete="off" autoCapitalize="none" required />
          <button type="submit">Use this link</button>
        </form>
      )}
      {canMail && (
        <form method="post" action={`${CONSOLE}/sign-in/mail`}>
          {destination}
          <Field name="email" label="The address that the digest goes to" type="email" autoComplete="email" required />
          <button type="submit" className={hasPassword || isFirst ? "second" : undefined}>
            Mail me a link
          </button>
        </form>
      )}
      <p className="quiet">
        With a terminal, run the command that starts the server with <code>login</code> in place of <code>serve</code>.
        It takes the same <code>--dir</code>, and prints a link.
      </p>
    </>
  );
}

interface RedeemLinkProps extends SignInState {
  token: string;
  hasPassword: boolean;
  isDemo: boolean;
}

/** Mail scanners open every link that they see, so opening one only shows this form. */
function RedeemLinkForm({ token, hasPassword, isDemo, problem, next }: RedeemLinkProps): ReactElement {
  return (
    <form method="post" action={`${CONSOLE}/sign-in`}>
      <FormError>{problem}</FormError>
      <input type="hidden" name="token" value={token} />
      {next && <input type="hidden" name="next" value={next} />}
      <p>This link works once, and keeps this browser signed in for 30 days.</p>
      {hasPassword || isDemo ? (
        <details open={problem !== undefined}>
          <summary>Choose a new password too</summary>
          <NewPasswordFields />
        </details>
      ) : (
        <>
          <p>Choose a password now. It is how you get back in.</p>
          <NewPasswordFields required />
        </>
      )}
      <button type="submit">Sign in</button>
    </form>
  );
}

export function NewPasswordFields({ required }: { required?: boolean }): ReactElement {
  const shared = { type: "password", autoComplete: "new-password", minLength: MIN_PASSWORD_LENGTH, required };
  return (
    <>
      <Field name="password" label="New password" hint={`At least ${MIN_PASSWORD_LENGTH} characters.`} {...shared} />
      <Field name="repeated" label="The same again" {...shared} />
    </>
  );
}
