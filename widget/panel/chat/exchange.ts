// One conversation's traffic with the server. It goes one request at a time, so that each turn joins the conversation
// that the first one starts. Once `end` is called, nothing more of it is sent or heard.

import type { Part, PartOf } from "../../../tools/parts.ts";
import { hashOwner } from "../../session.ts";
import type { Emit } from "../events.ts";
import { warn } from "../host-page.ts";
import type { Api, Transcript } from "./api.ts";
import { readHeld } from "./held-threads.ts";
import type { ChatState, Store } from "./state.ts";
import type { Threads } from "./threads.ts";
import { type ChatTurn, lastPart, type Rating, shownParts, withTranscript } from "./turns.ts";

interface ExchangeDeps {
  api: Api;
  store: Store<ChatState>;
  threads: Threads;
  emit: Emit;
  /** What every question carries: the page, its language and who is signed in. */
  requestContext(): { page: string; lang?: string; identity?: unknown };
}

export interface Exchange {
  deliver(key: string): void;
  retry(key: string): void;
  /** Reads the transcript again, for what the store or another tab has added. */
  sync(): void;
  /** Holds back whatever is sent next until this has settled. */
  waitFor(work: Promise<void>): void;
  rate(turn: ChatTurn, rating: Rating): void;
  /** Opens a case, adds to it, or with no message corrects its address. Resolves to null, or to the refusal's status. */
  writeToStore(email: string, message?: string): Promise<number | null>;
  end(): void;
}

const IDENTITY_FAULTS = {
  expired: "its signature is over an hour old. Sign it again, and keep signed pages out of caches",
  invalid: "its mac does not match. Check the secret, and lower-case the email before signing",
  no_secret: "the server has no FLOORWALKER_IDENTITY_SECRET",
};

export function startExchange({ api, store, threads, emit, requestContext }: ExchangeDeps): Exchange {
  let queue = Promise.resolve();
  let hasEnded = false;
  let isSyncDue = false;

  function enqueue(job: () => Promise<void>): void {
    queue = queue.then(() => (hasEnded ? undefined : job()));
  }

  function update(change: Partial<ChatState>): void {
    if (!hasEnded) store.set(change);
  }

  function updateTurn(key: string, change: Partial<ChatTurn>): void {
    update({ turns: store.get().turns.map((turn) => (turn.key === key ? { ...turn, ...change } : turn)) });
  }

  function join(key: string, { id, turn: turnId, identity }: PartOf<"conversation">): void {
    if (identity && identity !== "accepted") {
      warn(`identify was ignored: ${IDENTITY_FAULTS[identity]}.`);
      emit("error", { code: `identity_${identity}` });
    }
    const { conversation, turns, caseReference } = store.get();
    const isNew = conversation !== null && id !== "" && id !== conversation;
    // A replayed turn may have been read back already.
    const stays = (turn: ChatTurn): boolean =>
      turn.key === key || (isNew ? turn.state === "waiting" : !turnId || turn.id !== turnId);
    update({
      conversation: id || conversation,
      turns: turns.filter(stays),
      caseReference: isNew ? undefined : caseReference,
      ...(id !== conversation && { isGuests: !identity, hasLoadFailed: false }),
    });
    updateTurn(key, { id: turnId });
  }

  async function deliver(key: string): Promise<void> {
    const { conversation, turns } = store.get();
    const turn = turns.find((held) => held.key === key);
    if (turn?.state !== "waiting") return;
    const parts: Part[] = [];
    if (requestContext().identity) update({ isGuests: false });
    const failure = await api.ask({ ...turn.act, ...requestContext(), conversation, requestId: key }, (part) => {
      parts.push(part);
      if (part.type === "conversation") join(key, part);
      else updateTurn(key, { parts: [...parts] });
    });
    updateTurn(key, { state: failure ?? "answered" });
    if (hasEnded) return;
    if (failure) return emit("error", { code: failure });
    emit("answer", {
      mode: lastPart(parts, "done")?.mode ?? "direct",
      parts: shownParts(parts).map((part) => (part.type === "notice" ? part.code : part.type)),
      products: lastPart(parts, "products")?.products.map(({ id }) => id) ?? [],
    });
  }

  async function readTranscript(): Promise<void> {
    const { conversation } = store.get();
    const reply = conversation ? await api.transcript(conversation) : undefined;
    const { turns, isRestoring, hasLoadFailed } = store.get();
    const settled = { isRestoring: false, hasLoadFailed: false };
    isSyncDue = false;
    if (reply?.status === 404 || (reply?.body && isAnotherShoppers(reply.body))) {
      const unanswered = turns.filter(({ state }) => state !== "answered");
      update({ ...settled, conversation: null, isGuests: false, caseReference: undefined, turns: unanswered });
    } else if (reply?.body) {
      const caseReference = reply.body.case?.reference;
      if (caseReference) await fetchToken(caseReference);
      update({ ...settled, turns: withTranscript(store.get().turns, reply.body.turns), caseReference });
    } else {
      // Once the transcript has been shown, a check for additions may fail unremarked.
      update({ ...settled, hasLoadFailed: reply && (isRestoring || hasLoadFailed) });
    }
  }

  /** A guest's conversation that somebody signed in to in another tab, or whose case is not the signed-in shopper's. */
  function isAnotherShoppers({ signedIn, case: open }: Transcript): boolean {
    if (!store.get().isGuests) return false;
    return signedIn ?? Boolean(requestContext().identity && open && !hasToken(open.reference));
  }

  function hasToken(reference: string): boolean {
    return readHeld().some((thread) => thread.reference === reference);
  }

  /** If this fails, the next sync tries again. */
  async function fetchToken(reference: string): Promise<void> {
    const { conversation, replyTo } = store.get();
    if (hasEnded || !conversation || hasToken(reference)) return;
    const { body } = await api.issueToken(conversation);
    if (!body || hasEnded) return;
    const { token, ...thread } = body;
    threads.add(token, thread, hashOwner({ email: replyTo }));
  }

  function sync(): void {
    if (!isSyncDue) enqueue(readTranscript);
    isSyncDue = true;
  }

  return {
    deliver: (key) => enqueue(() => deliver(key)),
    retry(key) {
      updateTurn(key, { state: "waiting" });
      enqueue(() => deliver(key));
    },
    sync,
    waitFor: (work) => enqueue(() => work),
    rate({ key, id, rating: before }, rating) {
      const { conversation } = store.get();
      if (!conversation || !id) return;
      updateTurn(key, { rating });
      enqueue(async () => {
        if ((await api.rate({ conversation, turn: id, rating })).body) emit("rating", { rating });
        else updateTurn(key, { rating: before });
      });
    },
    async writeToStore(email, message) {
      const { conversation } = store.get();
      const reply = await api.openCase({ conversation, email, message, lang: requestContext().lang });
      if (!reply.body) return reply.status;
      const { reference } = reply.body;
      update({ replyTo: email, caseEmail: email });
      await (hasToken(reference) ? threads.refresh() : fetchToken(reference));
      if (hasEnded) return null;
      threads.setGuest(reference, hashOwner({ email }));
      if (!message) return null;
      update({ caseReference: reference, caseMessage: undefined, writingIn: undefined });
      if (hasToken(reference)) threads.show(reference);
      emit("case", { reference });
      enqueue(readTranscript);
      return null;
    },
    end() {
      hasEnded = true;
    },
  };
}
