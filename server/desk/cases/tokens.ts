// A thread's token reads one case's messages and adds to them. It opens no order and none of the conversation, and
// changes no address. Only its hash is stored.

import { randomBytes } from "node:crypto";
import { type RawBuilder, sql } from "kysely";
import { sha256 } from "../../conversations/conversations.ts";
import type { StateDb } from "../../db/state.ts";
import type { CaseRow, ThreadTokenRow } from "../../db/state-tables/desk.ts";
import { DAY_MS } from "../../time.ts";
import type { Desk } from "../desk.ts";
import { lockCase } from "./records.ts";

const LIFETIME_MS = 30 * DAY_MS;
const MAX_BROWSERS = 10;

function createSecret(): string {
  return randomBytes(32).toString("base64url");
}

type Holder = Pick<ThreadTokenRow, "case_reference" | "given_to">;

function isBrowserToken(reference: string): RawBuilder<boolean> {
  return sql`case_reference = ${reference} AND given_to = 'browser'`;
}

async function saveToken(db: StateDb, token: string, row: Holder, now: number): Promise<void> {
  await db
    .insertInto("thread_tokens")
    .values({ ...row, hash: sha256(token), expires_at: now + LIFETIME_MS })
    .execute();
}

/** For the browser that has the case's conversation. Undefined if the case is gone. */
export function issueBrowserToken({ state, now }: Desk, reference: string): Promise<string | undefined> {
  return state.durableTransaction(async (db) => {
    if (!(await lockCase(db, reference))) return undefined;
    const held = db.selectFrom("thread_tokens").select("hash").where(isBrowserToken(reference));
    const newest = held.orderBy("expires_at", "desc").limit(MAX_BROWSERS - 1);
    await db.deleteFrom("thread_tokens").where(isBrowserToken(reference)).where("hash", "not in", newest).execute();
    const token = createSecret();
    await saveToken(db, token, { case_reference: reference, given_to: "browser" }, now());
    return token;
  });
}

/** Returns a seed for the mail to wait with. The token follows from it only with the store's secret. */
export async function issueMailToken(desk: Desk, db: StateDb, reference: string): Promise<string> {
  const seed = createSecret();
  await saveToken(db, deriveMailToken(desk, seed), { case_reference: reference, given_to: "mail" }, desk.now());
  return seed;
}

export function deriveMailToken({ hash }: Desk, seed: string): string {
  return hash("case", `thread:${seed}`);
}

export function findTokenCase(db: StateDb, token: string, now: number): Promise<CaseRow | undefined> {
  return db
    .selectFrom("thread_tokens")
    .innerJoin("cases", "reference", "case_reference")
    .selectAll("cases")
    .where("hash", "=", sha256(token))
    .where("expires_at", ">", now)
    .executeTakeFirst();
}

/** A store with no mail has only the browser to reach, so each reply gives it the full time again. */
export async function renewBrowserTokens(db: StateDb, reference: string, now: number): Promise<void> {
  await db
    .updateTable("thread_tokens")
    .set({ expires_at: now + LIFETIME_MS })
    .where(isBrowserToken(reference))
    .where("expires_at", ">", now)
    .execute();
}

export async function revokeToken(db: StateDb, token: string): Promise<void> {
  await db.deleteFrom("thread_tokens").where("hash", "=", sha256(token)).execute();
}

export async function revokeMailTokens(db: StateDb, reference: string): Promise<void> {
  await db.deleteFrom("thread_tokens").where("case_reference", "=", reference).where("given_to", "=", "mail").execute();
}

/** Whether a browser can still show a reply: it has the thread's token, or the conversation. */
export async function isFollowedInBrowser({ state: { db }, now }: Desk, reference: string): Promise<boolean> {
  const token = db
    .selectFrom("thread_tokens")
    .select("hash")
    .where(isBrowserToken(reference))
    .where("expires_at", ">", now());
  const conversation = db
    .selectFrom("cases")
    .innerJoin("conversations", "conversations.id", "conversation_id")
    .select("id")
    .where("reference", "=", reference)
    .where("ended_at", "is", null);
  return Boolean((await token.executeTakeFirst()) ?? (await conversation.executeTakeFirst()));
}
