// A link is exchanged, once, for a session. Both are secrets that the database knows only by a keyed hash.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";
import type { Config } from "../../config/schema.ts";
import type { Hash } from "../../config/secret.ts";
import { saveSetting } from "../../db/settings.ts";
import type { State, StateDb } from "../../db/state.ts";
import { createAudit, hasAnyoneSignedIn } from "./audit.ts";

export const LINK_MINUTES = 15;
const SESSION_MS = 30 * 24 * 60 * 60_000;
/** A host's log page may not be read until long after the start. */
const FIRST_LINK_MINUTES = 24 * 60;
const COOKIE_PATH = "/console";
export const SESSION_COOKIE = "floorwalker_session";

type TokenTable = "sign_in_links" | "sessions";

interface SessionDeps {
  state: State;
  hash: Hash;
  now(): number;
}

function hashToken(hash: Hash, table: TokenTable, secret: string): string {
  return hash("console", `${table}:${secret}`);
}

async function issueToken(deps: SessionDeps, db: StateDb, table: TokenTable, lifeMs: number): Promise<string> {
  const secret = randomBytes(32).toString("base64url");
  const row = { id: hashToken(deps.hash, table, secret), expires_at: deps.now() + lifeMs };
  await db.insertInto(table).values(row).execute();
  return secret;
}

/** The id of a secret that is known and has not expired. */
export async function findValidToken(
  deps: SessionDeps,
  table: TokenTable,
  secret: string,
): Promise<string | undefined> {
  const row = await deps.state.db
    .selectFrom(table)
    .select("id")
    .where("id", "=", hashToken(deps.hash, table, secret))
    .where("expires_at", ">", deps.now())
    .executeTakeFirst();
  return row?.id;
}

export async function createSignInLink(deps: SessionDeps, address: string, minutes = LINK_MINUTES): Promise<string> {
  const token = await issueToken(deps, deps.state.db, "sign_in_links", minutes * 60_000);
  return `${address}/console/sign-in?token=${token}`;
}

/** The new session's secret. Deleting the link is the test, so of two requests with one link only one passes. */
export function redeemLink(deps: SessionDeps, token: string): Promise<string | undefined> {
  return deps.state.durableTransaction(async (transaction) => {
    const link = await transaction
      .deleteFrom("sign_in_links")
      .where("id", "=", hashToken(deps.hash, "sign_in_links", token))
      .where("expires_at", ">", deps.now())
      .returning("id")
      .executeTakeFirst();
    if (!link) return undefined;
    // Only the links that `serve` prints last this long. Each start left one in a log that others may read.
    await transaction
      .deleteFrom("sign_in_links")
      .where("expires_at", ">", deps.now() + 2 * LINK_MINUTES * 60_000)
      .execute();
    const secret = await issueToken(deps, transaction, "sessions", SESSION_MS);
    await createAudit(hashToken(deps.hash, "sessions", secret), deps.now)(transaction, "sign_in", "Signed in.");
    return secret;
  });
}

export function endSession(deps: SessionDeps, id: string): Promise<void> {
  return deps.state.durableTransaction(async (transaction) => {
    await transaction.deleteFrom("sessions").where("id", "=", id).execute();
    await createAudit(id, deps.now)(transaction, "sign_out", "Signed out.");
  });
}

/** For a lost phone or a link that reached the wrong person. */
export function endAllSessions(deps: SessionDeps, byId: string): Promise<void> {
  return deps.state.durableTransaction(async (transaction) => {
    await transaction.deleteFrom("sign_in_links").execute();
    await transaction.deleteFrom("sessions").execute();
    await createAudit(byId, deps.now)(
      transaction,
      "sign_out",
      "Signed out every browser, and cancelled every unused link.",
    );
  });
}

export async function deleteExpiredTokens(db: StateDb, now: number): Promise<void> {
  for (const table of ["sign_in_links", "sessions"] as const) {
    await db.deleteFrom(table).where("expires_at", "<=", now).execute();
  }
}

/** Called once `serve` is listening at this address. Until someone has signed in, it returns a link to print. */
export async function prepareConsole(deps: SessionDeps, url: string): Promise<string | undefined> {
  await saveSetting(deps.state.db, "servedAt", url);
  return (await hasAnyoneSignedIn(deps.state.db)) ? undefined : createSignInLink(deps, url, FIRST_LINK_MINUTES);
}

/** Lax, so that a link in the digest opens signed in. That is safe because no GET has an effect. */
export function setSessionCookie(c: Context, { publicUrl }: Config, secret: string): void {
  const secure = [publicUrl, c.req.header("origin")].some((address) => address?.startsWith("https:"));
  setCookie(c, SESSION_COOKIE, secret, {
    path: COOKIE_PATH,
    httpOnly: true,
    sameSite: "Lax",
    secure,
    maxAge: SESSION_MS / 1000,
  });
}

export function clearSessionCookie(c: Context): void {
  deleteCookie(c, SESSION_COOKIE, { path: COOKIE_PATH });
}
