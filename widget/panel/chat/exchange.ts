// The conversation's traffic with the server. It goes one request at a time, so that each turn joins the conversation
// that the first one starts.

import type { Thread } from "../../../server/desk/cases/thread.ts";
import type { Part, PartOf } from "../../../tools/parts.ts";
import { hashOwner } from "../../session.ts";
import { emit } from "../events.ts";
import { readPageAddress, readPageLocale, warn } from "../host-page.ts";
import { ask, get, post } from "./api.ts";
import { findByReference, readHeld } from "./held-threads.ts";
import { chat, identity } from "./state.ts";
import { addThread, refreshThreads, setGuestOwner, showThread } from "./threads.ts";
import { type ChatTurn, findLastPart, listShownParts, mergeTranscript, type Rating, type StoredTurn } from "./turns.ts";

interface Transcript {
  turns: StoredTurn[];
  case?: { reference: string };
  signedIn?: true;
}

export type CaseFailure = "case_refused" | "case_failed";

const IDENTITY_FAULTS = {
  expired: "its signature is over an hour old. Sign it again, and keep signed pages out of caches",
  invalid: "its mac does not match. Check the secret, and lower-case the email before signing",
  no_secret: "the server has no FLOORWALKER_IDENTITY_SECRET",
};

let queue = Promise.resolve();
let exchange = new AbortController();
let isSyncDue = false;

/** For a change of conversation. Nothing more of the last one is sent, and its replies are ignored. */
export function restartExchange(): void {
  exchange.abort();
  exchange = new AbortController();
  queue = Promise.resolve();
  isSyncDue = false;
}

/** After each wait, a job must check that its conversation has not ended. */
export function enqueue(job: (signal: AbortSignal) => Promise<void>): void {
  const { signal } = exchange;
  queue = queue.then(() => (signal.aborted ? undefined : job(signal)));
}

export function deliverTurn(key: string): void {
  enqueue((signal) => fetchAnswer(key, signal));
}

export function retryTurn(key: string): void {
  updateTurn(key, { state: "waiting" });
  deliverTurn(key);
}

export function rateTurn({ key, id, rating: before }: ChatTurn, rating: Rating): void {
  const { conversation } = chat.get();
  if (!conversation || !id) return;
  updateTurn(key, { rating });
  enqueue(async (signal) => {
    if ((await post("v1/ratings", { conversation, turn: id, rating })).body) emit("rating", { rating });
    else if (!signal.aborted) updateTurn(key, { rating: before });
  });
}

/** Reads the transcript again, for what the store or another tab has added. */
export function syncTranscript(): void {
  if (!isSyncDue) enqueue(readTranscript);
  isSyncDue = true;
}

/** Opens a case, adds to it, or with no message corrects its address. */
export async function writeToStore(email: string, message?: string): Promise<CaseFailure | undefined> {
  const { signal } = exchange;
  const request = { conversation: chat.get().conversation, email, message, lang: readPageLocale() };
  const { body, status } = await post<{ reference: string }>(message ? "v1/cases" : "v1/cases/address", request);
  if (!body) return status === 400 ? "case_refused" : "case_failed";
  if (signal.aborted) return;
  const { reference } = body;
  chat.set({ replyTo: email, caseEmail: email });
  await (hasToken(reference) ? refreshThreads() : fetchToken(reference, signal));
  if (signal.aborted) return;
  setGuestOwner(reference, hashOwner({ email }));
  if (!message) return;
  chat.set({ caseReference: reference, caseMessage: undefined, writingIn: undefined });
  if (hasToken(reference)) showThread(reference);
  emit("case", { reference });
  enqueue(readTranscript);
}

function updateTurn(key: string, change: Partial<ChatTurn>): void {
  chat.set({ turns: chat.get().turns.map((turn) => (turn.key === key ? { ...turn, ...change } : turn)) });
}

async function fetchAnswer(key: string, signal: AbortSignal): Promise<void> {
  const { conversation, turns } = chat.get();
  const turn = turns.find((held) => held.key === key);
  if (turn?.state !== "waiting") return;
  const parts: Part[] = [];
  if (identity) chat.set({ isGuestOnly: false });
  const context = { page: readPageAddress(), lang: readPageLocale(), identity: identity ?? undefined };
  const failure = await ask({ ...turn.act, ...context, conversation, requestId: key }, (part) => {
    if (signal.aborted) return;
    parts.push(part);
    if (part.type === "conversation") joinConversation(key, part);
    else updateTurn(key, { parts: [...parts] });
  });
  if (signal.aborted) return;
  updateTurn(key, { state: failure ?? "answered" });
  if (failure) return emit("error", { code: failure });
  emit("answer", {
    mode: findLastPart(parts, "done")?.mode ?? "direct",
    parts: listShownParts(parts).map((part) => (part.type === "notice" ? part.code : part.type)),
    products: findLastPart(parts, "products")?.products.map(({ id }) => id) ?? [],
  });
}

function joinConversation(key: string, { id, turn: turnId, identity: signIn }: PartOf<"conversation">): void {
  if (signIn && signIn !== "accepted") {
    warn(`identify was ignored: ${IDENTITY_FAULTS[signIn]}.`);
    emit("error", { code: `identity_${signIn}` });
  }
  const { conversation, turns, caseReference } = chat.get();
  const isNew = conversation !== null && id !== "" && id !== conversation;
  // A replayed turn may have been read back already.
  const stays = (turn: ChatTurn): boolean =>
    turn.key === key || (isNew ? turn.state === "waiting" : !turnId || turn.id !== turnId);
  chat.set({
    conversation: id || conversation,
    turns: turns.filter(stays),
    caseReference: isNew ? undefined : caseReference,
    ...(id !== conversation && { isGuestOnly: !signIn, hasLoadFailed: false }),
  });
  updateTurn(key, { id: turnId });
}

async function readTranscript(signal: AbortSignal): Promise<void> {
  const { conversation } = chat.get();
  const reply = conversation ? await get<Transcript>("v1/conversation", conversation) : undefined;
  if (signal.aborted) return;
  const { turns, isRestoring, hasLoadFailed } = chat.get();
  const settled = { isRestoring: false, hasLoadFailed: false };
  isSyncDue = false;
  if (reply?.status === 404 || (reply?.body && isAnotherShoppers(reply.body))) {
    const unanswered = turns.filter(({ state }) => state !== "answered");
    chat.set({ ...settled, conversation: null, isGuestOnly: false, caseReference: undefined, turns: unanswered });
  } else if (reply?.body) {
    const caseReference = reply.body.case?.reference;
    if (caseReference) await fetchToken(caseReference, signal);
    if (signal.aborted) return;
    chat.set({ ...settled, turns: mergeTranscript(chat.get().turns, reply.body.turns), caseReference });
  } else {
    // Once the transcript has been shown, a check for additions may fail unremarked.
    chat.set({ ...settled, hasLoadFailed: reply && (isRestoring || hasLoadFailed) });
  }
}

/** A guest's conversation that somebody signed in to in another tab, or whose case is not the signed-in shopper's. */
function isAnotherShoppers({ signedIn, case: open }: Transcript): boolean {
  if (!chat.get().isGuestOnly) return false;
  return signedIn ?? Boolean(identity && open && !hasToken(open.reference));
}

function hasToken(reference: string): boolean {
  return Boolean(findByReference(readHeld(), reference));
}

/** If this fails, the next sync tries again. */
async function fetchToken(reference: string, signal: AbortSignal): Promise<void> {
  const { conversation, replyTo } = chat.get();
  if (!conversation || hasToken(reference)) return;
  const { body } = await post<Thread & { token: string }>("v1/cases/token", { conversation });
  if (!body || signal.aborted) return;
  const { token, ...thread } = body;
  addThread(token, thread, hashOwner({ email: replyTo }));
}
