// A link is exchanged, once, for a session. Both are secrets that the database knows only by a keyed hash.

import { randomBytes } from "node:crypto";
import type { Shop } from "../../shop/open.ts";
import type { StateDb } from "../../state/open.ts";
import { createAudit } from "../audit/log.ts";

export const LINK_MINUTES = 15;
export const SESSION_MS = 30 * 24 * 60 * 60_000;

type TokenTable = "sign_in_links" | "sessions";

function hashToken(shop: Shop, table: TokenTable, secret: string): string {
  return shop.hash("console", `${table}:${secret}`);
}

async function issueToken(shop: Shop, db: StateDb, table: TokenTable, lifeMs: number): Promise<string> {
  const secret = randomBytes(32).toString("base64url");
  const row = { id: hashToken(shop, table, secret), expires_at: shop.now() + lifeMs };
  await db.insertInto(table).values(row).execute();
  return secret;
}

/** The id of a secret that is known and has not expired. */
export async function findValidToken(shop: Shop, table: TokenTable, secret: string): Promise<string | undefined> {
  const row = await shop.state.db
    .selectFrom(table)
    .select("id")
    .where("id", "=", hashToken(shop, table, secret))
    .where("expires_at", ">", shop.now())
    .executeTakeFirst();
  return row?.id;
}

export async function createSignInLink(shop: Shop, address: string, minutes = LINK_MINUTES): Promise<string> {
  const token = await issueToken(shop, shop.state.db, "sign_in_links", minutes * 60_000);
  return `${address}/console/sign-in?token=${token}`;
}

/** The new session's secret. Deleting the link is the test, so of two requests with one link only one passes. */
export function redeemLink(shop: Shop, token: string): Promise<string | undefined> {
  return shop.state.durableTransaction(async (transaction) => {
    const link = await transaction
      .deleteFrom("sign_in_links")
      .where("id", "=", hashToken(shop, "sign_in_links", token))
      .where("expires_at", ">", shop.now())
      .returning("id")
      .executeTakeFirst();
    if (!link) return undefined;
    // Only the links that `serve` prints last this long. Each start left one in a log that others may read.
    await transaction
      .deleteFrom("sign_in_links")
      .where("expires_at", ">", shop.now() + 2 * LINK_MINUTES * 60_000)
      .execute();
    const secret = await issueToken(shop, transaction, "sessions", SESSION_MS);
    await createAudit(shop, hashToken(shop, "sessions", secret))(transaction, "sign_in", "Signed in.");
    return secret;
  });
}

export function endSession(shop: Shop, id: string): Promise<void> {
  return shop.state.durableTransaction(async (transaction) => {
    await transaction.deleteFrom("sessions").where("id", "=", id).execute();
    await createAudit(shop, id)(transaction, "sign_out", "Signed out.");
  });
}

/** For a lost phone or a link that went astray. */
export function endAllSessions(shop: Shop, byId: string): Promise<void> {
  return shop.state.durableTransaction(async (transaction) => {
    await transaction.deleteFrom("sign_in_links").execute();
    await transaction.deleteFrom("sessions").execute();
    await createAudit(shop, byId)(
      transaction,
      "sign_out",
      "Signed out every browser, and cancelled every unused link.",
    );
  });
}

export async function deleteExpiredTokens(shop: Shop): Promise<void> {
  for (const table of ["sign_in_links", "sessions"] as const) {
    await shop.state.db.deleteFrom(table).where("expires_at", "<=", shop.now()).execute();
  }
}
