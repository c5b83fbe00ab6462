// A link, or the password, is exchanged for a session. The database knows a link or a session only by a keyed hash.

import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";
import type { Config } from "../../config/schema.ts";
import type { Hash } from "../../config/secret.ts";
import { saveSetting } from "../../db/settings.ts";
import type { State, StateDb } from "../../db/state.ts";
import { type Audit, createAudit, hasAnyoneSignedIn } from "./audit.ts";

export const LINK_MINUTES = 15;
const SESSION_MS = 30 * 24 * 60 * 60_000;
/** A host's log page may not be read until long after the start. */
const FIRST_LINK_MINUTES = 24 * 60;
export const COOKIE_PATH = "/console";
export const SESSION_COOKIE = "floorwalker_session";

type TokenTable = "sign_in_links" | "sessions";

interface SessionDeps {
  state: State;
  hash: Hash;
  now(): number;
}

interface Token {
  secret: string;
  row: { id: string; expires_at: number };
}

export interface NewSession {
  id: string;
  /** What the cookie holds. */
  secret: string;
  audit: Audit;
}

function hashToken(hash: Hash, table: TokenTable, secret: string): string {
  return hash("console", `${table}:${secret}`);
}

function createToken(deps: SessionDeps, table: TokenTable, lifeMs: number): Token {
  const secret = randomBytes(32).toString("base64url");
  return { secret, row: { id: hashToken(deps.hash, table, secret), expires_at: deps.now() + lifeMs } };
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

/** A first link is one that `serve` prints. It lasts longer, and only until someone has signed in. */
export async function createSignInLink(deps: SessionDeps, address: string, isFirst = false): Promise<string> {
  const { secret, row } = createToken(deps, "sign_in_links", (isFirst ? FIRST_LINK_MINUTES : LINK_MINUTES) * 60_000);
  await deps.state.db
    .insertInto("sign_in_links")
    .values({ ...row, is_first: Number(isFirst) })
    .execute();
  return `${address}/console/sign-in?token=${secret}`;
}

/** Deleting the link is the test, so of two requests with one link only one passes. */
export async function redeemLink(deps: SessionDeps, transaction: StateDb, token: string): Promise<boolean> {
  const link = await transaction
    .deleteFrom("sign_in_links")
    .where("id", "=", hashToken(deps.hash, "sign_in_links", token))
    .where("expires_at", ">", deps.now())
    .returning("is_first")
    .executeTakeFirst();
  return link !== undefined && !(link.is_first && (await hasAnyoneSignedIn(transaction)));
}

export async function startSession(deps: SessionDeps, transaction: StateDb, detail: string): Promise<NewSession> {
  // Each start left one in a log that others may read.
  await transaction.deleteFrom("sign_in_links").where("is_first", "=", 1).execute();
  const { secret, row } = createToken(deps, "sessions", SESSION_MS);
  await transaction.insertInto("sessions").values(row).execute();
  const audit = createAudit(row.id, deps.now);
  await audit(transaction, "sign_in", detail);
  return { id: row.id, secret, audit };
}

export async function endOtherSessions(transaction: StateDb, keptId: string): Promise<void> {
  await transaction.deleteFrom("sign_in_links").execute();
  await transaction.deleteFrom("sessions").where("id", "!=", keptId).execute();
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
  return (await hasAnyoneSignedIn(deps.state.db)) ? undefined : createSignInLink(deps, url, true);
}

/** Lax, so that a link in the digest opens signed in. That is safe because no GET has an effect. */
export function setConsoleCookie(c: Context, { publicUrl }: Config, name: string, value: string, lifeMs: number): void {
  const secure = [publicUrl, c.req.header("origin")].some((address) => address?.startsWith("https:"));
  setCookie(c, name, value, { path: COOKIE_PATH, httpOnly: true, sameSite: "Lax", secure, maxAge: lifeMs / 1000 });
}

export function setSessionCookie(c: Context, config: Config, secret: string): void {
  setConsoleCookie(c, config, SESSION_COOKIE, secret, SESSION_MS);
}

export function clearSessionCookie(c: Context): void {
  deleteCookie(c, SESSION_COOKIE, { path: COOKIE_PATH });
}
