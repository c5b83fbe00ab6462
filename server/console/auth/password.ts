// The way back in that needs no terminal and no mail. Its hash does not depend on the store's secret, so it still works
// when that has been lost and every session with it.

import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { getCookie } from "hono/cookie";
import type { StateDb } from "../../db/state.ts";
import { consumeAll, type Limit, release } from "../../guards/counters.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { identifyVisitor } from "../../guards/visitor.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import type { Audit, ConsoleContext } from "../ui/context.ts";
import { endOtherSessions, setConsoleCookie } from "./sessions.ts";

export const MIN_PASSWORD_LENGTH = 10;
const MAX_PASSWORD_LENGTH = 200;
const MIN_DIFFERENT_CHARACTERS = 5;
const FIRST_GUESSES = /^(?:password|passw0rd|qwerty(?:uiop)?|floorwalker|admin|letmein|abcdefghij|0?123456789)[\d!]*$/i;
/** One of OWASP's equivalent settings, which takes 32 MB. */
const SCRYPT_COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 2 ** 20 };
const FOUNDER = "founder";

export const TOO_MANY_TRIES = "That is too many tries. Wait 15 minutes.";
const windowMs = 15 * MINUTE_MS;
const MAX_GUESSES = 5;
/** From all browsers that have never signed in, whatever addresses they have or claim. */
const STRANGERS_LIMIT = { key: "password:strangers", max: 20, windowMs };
const KNOWN_BROWSER_COOKIE = "floorwalker_known";
const KNOWN_BROWSER_MS = 365 * DAY_MS;

type GuessResult = "right" | "wrong" | "limited";

function deriveKey(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, SCRYPT_COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  return `scrypt.${salt}.${(await deriveKey(password, salt)).toString("base64url")}`;
}

async function matchesHash(password: string, stored: string): Promise<boolean> {
  const [, salt = "", key = ""] = stored.split(".");
  return timingSafeEqual(await deriveKey(password, salt), Buffer.from(key, "base64url"));
}

export async function readPasswordHash(db: StateDb): Promise<string | undefined> {
  return (await db.selectFrom("passwords").select("hash").where("id", "=", FOUNDER).executeTakeFirst())?.hash;
}

/** Whoever knew an earlier password may be signed in, so a change ends every other session. */
export async function savePassword(
  transaction: StateDb,
  session: { id: string; audit: Audit },
  hash: string,
): Promise<void> {
  const earlier = await readPasswordHash(transaction);
  await transaction
    .insertInto("passwords")
    .values({ id: FOUNDER, hash })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ hash }))
    .execute();
  if (earlier) await endOtherSessions(transaction, session.id);
  const detail = earlier ? "Changed the password, and signed out every other browser." : "Set the password.";
  await session.audit(transaction, "setting", detail);
}

/** Why this cannot be the new password, if it cannot. */
export function findPasswordProblem(password: string, repeated = password): string | undefined {
  if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH) {
    return `A password has ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`;
  }
  if (new Set(password).size < MIN_DIFFERENT_CHARACTERS || FIRST_GUESSES.test(password)) {
    return "That password is too easy to guess. Try a few unrelated words.";
  }
  return repeated === password ? undefined : "The two passwords are not the same.";
}

/** A guess is counted before it is tried, so that guesses sent together cannot pass the limit. A right one is free. */
export async function tryPassword(c: ConsoleContext, password: string, sessionId?: string): Promise<GuessResult> {
  const { services } = c.var;
  const { db } = services.state;
  const stored = await readPasswordHash(db);
  if (!stored) return "wrong";
  const limits = chooseLimits(c, stored, sessionId);
  const isAllowed = await consumeAll(db, limits, services.now());
  if (isAllowed && (await matchesHash(password, stored))) {
    await release(db, limits);
    return "right";
  }
  await countRefusal(services, "sign_in");
  return isAllowed ? "wrong" : "limited";
}

/** The founder's own browsers are counted apart, so that no stranger can use up their tries. */
function chooseLimits(c: ConsoleContext, stored: string, sessionId?: string): Limit[] {
  const limitFor = (who: string): Limit => ({ key: `password:${who}`, max: MAX_GUESSES, windowMs });
  if (sessionId) return [limitFor(sessionId)];
  if (getCookie(c, KNOWN_BROWSER_COOKIE) === knownBrowserMark(c, stored)) return [limitFor("known")];
  return [limitFor(identifyVisitor(c, c.var.services).id), STRANGERS_LIMIT];
}

/** It opens nothing, and a new password makes every earlier one worthless. */
function knownBrowserMark(c: ConsoleContext, stored: string): string {
  return c.var.services.hash("console", `known:${stored}`);
}

export async function rememberBrowser(c: ConsoleContext): Promise<void> {
  const stored = await readPasswordHash(c.var.services.state.db);
  if (stored) setConsoleCookie(c, KNOWN_BROWSER_COOKIE, knownBrowserMark(c, stored), KNOWN_BROWSER_MS);
}
