// The shopper's threads with the store, and which of them the panel shows in place of the assistant.

import type { Thread } from "../../../server/desk/cases/thread.ts";
import { recall, remember } from "../../session.ts";
import type { Emit } from "../events.ts";
import type { Api } from "./api.ts";
import { type HeldThread, isUnread, readHeld, writeHeld } from "./held-threads.ts";
import { createStore, type Store } from "./state.ts";

/** Stands for the reference of a mailed link's thread until the server has given it. */
const LINK = "link";
/** Stored for a shopper who chose the assistant. */
const ASSISTANT = "assistant";
/** A shopper who comes back within this has most likely come for the thread. */
const RECENT_MS = 3 * 24 * 60 * 60_000;

export interface ThreadsState {
  /** Those that the present shopper may see. */
  held: HeldThread[];
  /** The reference of the thread on screen, to which the message field then writes. */
  shown?: string;
  /** By reference. Undefined while it is first being read. */
  contents: Record<string, Thread | "failed" | "gone" | undefined>;
}

export interface Threads extends Store<ThreadsState> {
  /** With no reference, the assistant. */
  show(reference?: string): void;
  /** Asks for news of each open thread, and of the one on screen. */
  refresh(): Promise<void>;
  /** Turns to a thread that the shopper has come for, unless `isFree` says that they are busy with the assistant. */
  reveal(isFree: () => boolean, tabsAsked: Promise<void>): Promise<void>;
  markRead(reference: string): void;
  /** Resolves to null once the store has the message, or else to the refusal's status. */
  send(reference: string, message: string): Promise<number | null>;
  /** Takes a token that the conversation was given. `guest` is the hash of the address that replies go to. */
  add(token: string, thread: Thread, guest: string | null): void;
  setGuest(reference: string, guest: string | null): void;
  openLink(token: string): void;
  /** Drops every thread of another shopper than the one who has signed in. True if there was one. */
  identify(owner: string | null): boolean;
  drop(threads: HeldThread[]): void;
}

export function createThreads(api: Api, emit: Emit): Threads {
  const store = createStore<ThreadsState>({ held: [], contents: {} });
  /** Undefined until the page has said who is signed in, if anyone. */
  let signedIn: string | null | undefined;
  let link: string | undefined;
  /** A mailed link's thread that was read before the page had said. It goes to whoever the page then names. */
  let unclaimed: string | undefined;
  let choices = 0;
  /** A reading that was asked for before a message was sent may arrive after it, and lack it. */
  let sends = 0;
  const readings = new Map<string, ReturnType<Api["thread"]>>();

  function save(threads: HeldThread[]): void {
    writeHeld(threads);
    const held = readHeld().filter(({ needsSignIn, owner }) => !needsSignIn || owner === signedIn);
    const { shown = "", contents } = store.get();
    const stays = shown === LINK || contents[shown] === "gone" || held.some(({ reference }) => reference === shown);
    store.set({ held, shown: stays ? shown : undefined });
  }

  function update(reference: string, change: (thread: HeldThread) => Partial<HeldThread>): void {
    save(readHeld().map((thread) => (thread.reference === reference ? { ...thread, ...change(thread) } : thread)));
  }

  function setContent(reference: string, content: ThreadsState["contents"][string]): void {
    store.set({ contents: { ...store.get().contents, [reference]: content } });
  }

  function take(thread: Thread): void {
    const { reference, isClosed, messages } = thread;
    const replies = messages.filter(({ author }) => author === "store").length;
    setContent(reference, thread);
    update(reference, (before) => {
      if (replies > before.replies) emit("reply", { reference });
      return { isClosed, replies, activeAt: replies > before.replies ? Date.now() : before.activeAt };
    });
  }

  function add(token: string, thread: Thread, guest: string | null): void {
    const { reference } = thread;
    const before = readHeld().find((one) => one.reference === reference);
    const owner = signedIn ?? guest ?? before?.owner ?? null;
    const counts = { isClosed: false, replies: 0, repliesRead: 0, ...before };
    const added = { ...counts, reference, token, owner, needsSignIn: Boolean(signedIn), activeAt: Date.now() };
    save([...readHeld().filter((one) => one.reference !== reference), added]);
    take(thread);
  }

  function show(reference?: string): void {
    choices++;
    remember("shown", reference ?? (store.get().held.length > 0 ? ASSISTANT : null));
    store.set({ shown: reference });
    const thread = store.get().held.find((one) => one.reference === reference);
    if (thread && !store.get().contents[thread.reference]) read(thread);
  }

  /** A page's start gives several reasons to ask at once, and they share one request. */
  function fetchThread(token: string): ReturnType<Api["thread"]> {
    const reading = readings.get(token) ?? api.thread(token).finally(() => readings.delete(token));
    readings.set(token, reading);
    return reading;
  }

  async function read({ reference, token }: HeldThread): Promise<void> {
    const sendsBefore = sends;
    const { body, status } = await fetchThread(token);
    if (sends !== sendsBefore && typeof store.get().contents[reference] === "object") return;
    if (body) take(body);
    else if (status === 404) lose(reference, token);
    else if (typeof store.get().contents[reference] !== "object") setContent(reference, "failed");
  }

  function lose(reference: string, token: string): void {
    // It may have been given a new token meanwhile.
    if (!readHeld().some((thread) => thread.token === token)) return;
    setContent(reference, "gone");
    save(readHeld().filter((thread) => thread.token !== token));
  }

  /** Only a link that works is kept, so a dead one cannot displace a token that the browser has. */
  async function readLink(token: string): Promise<void> {
    const { body, status } = await fetchThread(token);
    if (link !== token) return;
    if (body || status === 404) link = undefined;
    if (!body) return setContent(LINK, status === 404 ? "gone" : "failed");
    if (signedIn === undefined) unclaimed = body.reference;
    add(token, body, null);
    if (store.get().shown === LINK) show(body.reference);
  }

  async function refresh(): Promise<void> {
    save(readHeld());
    const { held, shown, contents } = store.get();
    const due = held.filter(
      ({ reference, isClosed }) => !isClosed || (reference === shown && contents[shown] === "failed"),
    );
    await Promise.all([...due.map(read), link && readLink(link)]);
  }

  function findWanted(): HeldThread | undefined {
    const { held } = store.get();
    const isRecent = (thread: HeldThread): boolean => !thread.isClosed && Date.now() - thread.activeAt < RECENT_MS;
    return held.findLast(isUnread) ?? (recall("shown") || recall("conversation") ? undefined : held.findLast(isRecent));
  }

  function drop(dropped: HeldThread[]): void {
    for (const { token } of dropped) api.end("thread", token);
    save(readHeld().filter(({ reference }) => !dropped.some((thread) => thread.reference === reference)));
  }

  save(readHeld());
  return {
    ...store,
    show,
    refresh,
    add,
    drop,
    async reveal(isFree, tabsAsked) {
      function turnTo(wanted: HeldThread | undefined): void {
        if (wanted && isFree() && store.get().shown !== LINK) show(wanted.reference);
      }
      const last = store.get().held.find(({ reference }) => reference === recall("shown"));
      if (last && !store.get().shown) show(last.reference);
      turnTo(store.get().held.findLast(isUnread));
      const before = choices;
      await Promise.all([refresh(), tabsAsked]);
      if (choices === before) turnTo(findWanted());
    },
    markRead: (reference) => update(reference, ({ replies }) => ({ repliesRead: replies })),
    async send(reference, message) {
      const { held, contents } = store.get();
      const thread = held.find((one) => one.reference === reference);
      if (!thread) return 404;
      const seen = contents[reference];
      const after = typeof seen === "object" ? seen.messages.length : undefined;
      const { body, status } = await api.writeToThread(thread.token, { message, after });
      if (!body) {
        if (status === 404 || status === 409) await read(thread);
        return status;
      }
      sends++;
      readings.delete(thread.token);
      take(body);
      update(reference, () => ({ activeAt: Date.now() }));
      emit("case", { reference });
      return null;
    },
    setGuest: (reference, guest) => update(reference, ({ needsSignIn }) => (needsSignIn ? {} : { owner: guest })),
    openLink(token) {
      link = token;
      setContent(LINK, undefined);
      show(LINK);
    },
    identify(owner) {
      if (owner && unclaimed) update(unclaimed, () => ({ owner }));
      signedIn = owner;
      unclaimed = undefined;
      const others = owner ? readHeld().filter((thread) => thread.owner !== owner) : [];
      drop(others);
      if (owner) save(readHeld().map((thread) => ({ ...thread, needsSignIn: true })));
      return others.length > 0;
    },
  };
}
