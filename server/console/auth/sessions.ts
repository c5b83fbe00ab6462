// A link, or the password, is exchanged for a session. The database knows a link or a session only by a keyed hash.

import { randomBytes, randomUUID } from "node:crypto";
import { setCookie } from "hono/cookie";
import type { Hash } from "../../config/secret.ts";
import { saveSetting } from "../../db/settings.ts";
import type { State, StateDb } from "../../db/state.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import type { Audit, ConsoleContext } from "../ui/context.ts";

export const LINK_MINUTES = 15;
export const SESSION_MS = 30 * DAY_MS;
/** A host's log page may not be read until long after the start. */
const FIRST_LINK_MINUTES = 24 * 60;
const SESSION_LABEL_LENGTH = 6;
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

/** Each change is logged in the transaction that makes it, so there is never one without the other. */
export function createAudit(sessionId: string, now: () => number): Audit {
  const session = sessionId.slice(0, SESSION_LABEL_LENGTH);
  return async (transaction, action, detail) => {
    const entry = { id: randomUUID(), at: now(), session, action, detail };
    await transaction.insertInto("audit").values(entry).execute();
  };
}

export async function hasAnyoneSignedIn(db: StateDb): Promise<boolean> {
  const entry = await db.selectFrom("audit").select("id").where("action", "=", "sign_in").limit(1).executeTakeFirst();
  return entry !== undefined;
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
  const { secret, row } = createToken(deps, "sign_in_links", (isFirst ? FIRST_LINK_MINUTES : LINK_MINUTES) * MINUTE_MS);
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

/** Everywhere is for a lost phone, or a link that reached the wrong person. */
export function endSession(deps: SessionDeps, id: string, isEverywhere: boolean): Promise<void> {
  return deps.state.durableTransaction(async (transaction) => {
    if (isEverywhere) await endOtherSessions(transaction, id);
    await transaction.deleteFrom("sessions").where("id", "=", id).execute();
    const detail = isEverywhere ? "Signed out every browser, and cancelled every unused link." : "Signed out.";
    await createAudit(id, deps.now)(transaction, "sign_out", detail);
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
export function setConsoleCookie(c: ConsoleContext, name: string, value: string, lifeMs: number): void {
  const { publicUrl } = c.var.services.config();
  const secure = [publicUrl, c.req.header("origin")].some((address) => address?.startsWith("https:"));
  setCookie(c, name, value, { path: COOKIE_PATH, httpOnly: true, sameSite: "Lax", secure, maxAge: lifeMs / 1000 });
}
