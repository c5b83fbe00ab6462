// Starts, finds and ends conversations. A shopper holds a token, and the state database only its hash.

import { createHash, randomBytes } from "node:crypto";
import type { Part } from "../../tools/parts.ts";
import type { Hash } from "../config/secret.ts";
import type { State, StateDb } from "../db/state.ts";
import { consumeAll, type Visitor, visitorLimits } from "../guards/counters.ts";
import { DAY_MS } from "../time.ts";
import type { ProofDeps } from "./proofs.ts";
import { closeOthersProofs } from "./proofs.ts";

/** After this many, the next message starts a new conversation. */
const MAX_TURNS = 500;
const LATE_STARTS = { key: "late-start", max: 100, windowMs: DAY_MS };
const LATE_NONCE_LENGTH = 22;
const TOKEN_LENGTH = 43;
/** The `identity` of a conversation in which the founder tried a question. No hash of an email equals it. */
export const TRIAL_IDENTITY = "founder";

export interface Conversation {
  /** The bearer secret that the shopper holds. It is never stored. */
  token: string;
  id: string;
  /** What the last turn left for the next. Only server/ask/ knows its shape. */
  memory: object;
  /** The hash of the signed-in shopper's email. */
  identity: string | null;
  caseReference: string | null;
}

export function sha256(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

export async function findConversation(db: StateDb, token: string): Promise<Conversation | undefined> {
  const id = sha256(token);
  const row = await db
    .selectFrom("conversations")
    .selectAll()
    .where("id", "=", id)
    .where("ended_at", "is", null)
    .executeTakeFirst();
  return (
    row && { token, id, memory: JSON.parse(row.memory), identity: row.identity, caseReference: row.case_reference }
  );
}

/** The founder can still read it. Its proofs are closed too, since a first turn that is sent again finds its way back. */
export function endConversation(db: StateDb, id: string, now: number): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.updateTable("conversations").set({ ended_at: now }).where("id", "=", id).execute();
    await transaction.updateTable("proofs").set({ expires_at: now }).where("conversation_id", "=", id).execute();
  });
}

/** It stays readable, and is left out of the figures about shoppers, even if it was counted a moment ago. */
export async function markAsTrial(db: StateDb, id: string): Promise<void> {
  await db
    .updateTable("conversations")
    .set({ identity: TRIAL_IDENTITY, is_summarized: 0 })
    .where("id", "=", id)
    .execute();
}

/** The conversation that an answer's parts belong to. */
export function findConversationIn(db: StateDb, parts: Part[]): Promise<Conversation | undefined> {
  return findConversation(db, parts.find((part) => part.type === "conversation")?.id ?? "");
}

interface TokenDeps {
  state: State;
  hash: Hash;
  now(): number;
}

/** For a conversation that cannot be stored yet. It is signed, so that we know it later for one of our own making. */
export function createUnstoredToken(hash: Hash): string {
  return signNonce(hash, randomBytes(16).toString("base64url"));
}

function signNonce(hash: Hash, nonce: string): string {
  return (nonce + hash("conversation", `unstored:${nonce}`)).slice(0, TOKEN_LENGTH);
}

/** As `findConversation`, but one that began while nothing could be stored is stored now. */
export async function resumeConversation(
  { state: { db }, hash, now }: TokenDeps,
  token: string,
  visitor: Visitor,
): Promise<Conversation | undefined> {
  const known = await findConversation(db, token);
  // Hashes are compared, so that the time taken tells nothing of the signature.
  if (known || sha256(token) !== sha256(signNonce(hash, token.slice(0, LATE_NONCE_LENGTH)))) return known;
  if (await consumeAll(db, visitorLimits(visitor, LATE_STARTS), now()))
    await insertConversation(db, token, null, now());
  return findConversation(db, token);
}

async function insertConversation(db: StateDb, token: string, identity: string | null, now: number): Promise<void> {
  await db
    .insertInto("conversations")
    .values({ id: sha256(token), memory: "{}", identity, started_at: now, updated_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function isFull(db: StateDb, { id }: Conversation): Promise<boolean> {
  const turns = db.selectFrom("turns").select("id").where("conversation_id", "=", id);
  return (await turns.where("position", ">=", MAX_TURNS).limit(1).executeTakeFirst()) !== undefined;
}

interface ConversationRequest {
  /** The token that the shopper sent, if any. */
  token: string | undefined;
  requestId: string | null | undefined;
  visitor: Visitor;
  identity: string | null;
}

/** An unknown token, a full conversation's or another signed-in shopper's starts a new one, under a token that we make. */
export async function openConversation(
  deps: ProofDeps & { hash: Hash },
  opening: ConversationRequest,
): Promise<Conversation> {
  const { db } = deps.state;
  const { requestId, visitor, identity } = opening;
  const found = opening.token && (await resumeConversation(deps, opening.token, visitor));
  const known = found && !(await isFull(db, found)) && found;
  if (known && (!identity || known.identity === identity)) return known;
  if (known && identity && !known.identity) {
    await closeOthersProofs(deps, known.id, identity);
    await db.updateTable("conversations").set({ identity }).where("id", "=", known.id).execute();
    return { ...known, identity };
  }
  // A first turn that is sent again derives the same token, which we could not otherwise return.
  const token = requestId
    ? deps.hash("conversation", `${visitor.id}:${requestId}${identity ?? ""}`)
    : randomBytes(32).toString("base64url");
  await insertConversation(db, token, identity, deps.now());
  return { token, id: sha256(token), memory: {}, identity, caseReference: null };
}
