// The shopper's threads with the store, and which of them the panel shows in place of the assistant.

import type { Thread } from "../../../server/desk/cases/thread.ts";
import { readStored, writeStored } from "../../session.ts";
import { emit } from "../events.ts";
import { createStore } from "../store.ts";
import { get, post, type Reply, revoke } from "./api.ts";
import { findByReference, type HeldThread, isUnread, readHeld, writeHeld } from "./held-threads.ts";

/** Stands for the reference of a mailed link's thread until the server has given it. */
const LINK = "link";
/** Stored for a shopper who chose the assistant. */
const ASSISTANT = "assistant";
/** A shopper who comes back within this has most likely come for the thread. */
const RECENT_MS = 3 * 24 * 60 * 60_000;

interface ThreadsState {
  /** Those that the present shopper may see. */
  held: HeldThread[];
  /** The reference of the thread on screen, to which the message field then writes. */
  shown?: string;
  /** By reference. Undefined while it is first being read. */
  contents: Record<string, Thread | "failed" | "gone" | undefined>;
}

export const threads = createStore<ThreadsState>({ held: [], contents: {} });
/** Undefined until the page has said who is signed in, if anyone. */
let signedIn: string | null | undefined;
let linkToken: string | undefined;
/** A mailed link's thread that was read before the page had said. It goes to whoever the page then names. */
let unclaimed: string | undefined;
let showCount = 0;
/** A thread that was asked for before a message was sent may arrive after it, and lack it. */
let sendCount = 0;
/** By token. A page's start gives several reasons to ask at once, and they share one request. */
const requests = new Map<string, Promise<Reply<Thread>>>();

export function loadThreads(): void {
  save(readHeld());
}

/** With no reference, the assistant. */
export function showThread(reference?: string): void {
  const { held, contents } = threads.get();
  showCount++;
  writeStored("shown", reference ?? (held.length > 0 ? ASSISTANT : null));
  threads.set({ shown: reference });
  const thread = findByReference(held, reference);
  if (thread && !contents[thread.reference]) readThread(thread);
}

/** Asks for news of each open thread, and of the one on screen. */
export async function refreshThreads(): Promise<void> {
  loadThreads();
  const { held, shown, contents } = threads.get();
  const due = held.filter(
    ({ reference, isClosed }) => !isClosed || (reference === shown && contents[shown] === "failed"),
  );
  await Promise.all([...due.map(readThread), linkToken && readLink(linkToken)]);
}

/** Turns to a thread that the shopper has come for, unless `isFree` says that they are busy with the assistant. */
export async function revealThread(isFree: () => boolean, tabsAsked: Promise<void>): Promise<void> {
  function switchTo(wanted: HeldThread | undefined): void {
    if (wanted && isFree() && threads.get().shown !== LINK) showThread(wanted.reference);
  }
  const { held, shown } = threads.get();
  const last = findByReference(held, readStored("shown"));
  if (last && !shown) showThread(last.reference);
  switchTo(held.findLast(isUnread));
  const showCountBefore = showCount;
  await Promise.all([refreshThreads(), tabsAsked]);
  if (showCount === showCountBefore) switchTo(findWanted());
}

export function markRead(reference: string): void {
  update(reference, ({ replies }) => ({ repliesRead: replies }));
}

/** Resolves to whether the store has the message. */
export async function sendToThread(reference: string, message: string): Promise<boolean> {
  const thread = findByReference(threads.get().held, reference);
  if (!thread) return false;
  const after = getLoaded(reference)?.messages.length;
  const { body, status } = await post<Thread>("v1/thread", { message, after }, thread.token);
  if (status === 404 || status === 409) await readThread(thread);
  if (!body) return false;
  sendCount++;
  requests.delete(thread.token);
  receive(body);
  update(reference, () => ({ activeAt: Date.now() }));
  emit("case", { reference });
  return true;
}

/** Takes a token that the conversation was given. `guest` is the hash of the address that replies go to. */
export function addThread(token: string, thread: Thread, guest: string | null): void {
  const { reference } = thread;
  const before = findByReference(readHeld(), reference);
  const owner = signedIn ?? guest ?? before?.owner ?? null;
  const counts = { isClosed: false, replies: 0, repliesRead: 0, ...before };
  const added = { ...counts, reference, token, owner, needsSignIn: Boolean(signedIn), activeAt: Date.now() };
  save([...readHeld().filter((one) => one.reference !== reference), added]);
  receive(thread);
}

export function setGuestOwner(reference: string, guest: string | null): void {
  update(reference, ({ needsSignIn }) => (needsSignIn ? {} : { owner: guest }));
}

export function openMailedLink(token: string): void {
  linkToken = token;
  setContent(LINK, undefined);
  showThread(LINK);
}

/** Drops every thread of another shopper than the one who has signed in. True if there was one. */
export function identifyThreads(owner: string | null): boolean {
  if (owner && unclaimed) update(unclaimed, () => ({ owner }));
  signedIn = owner;
  unclaimed = undefined;
  const others = owner ? readHeld().filter((thread) => thread.owner !== owner) : [];
  dropThreads(others);
  if (owner) save(readHeld().map((thread) => ({ ...thread, needsSignIn: true })));
  return others.length > 0;
}

export function dropThreads(dropped: HeldThread[]): void {
  for (const { token } of dropped) revoke("thread", token);
  save(readHeld().filter(({ reference }) => !findByReference(dropped, reference)));
}

function save(all: HeldThread[]): void {
  writeHeld(all);
  const held = readHeld().filter(({ needsSignIn, owner }) => !needsSignIn || owner === signedIn);
  const { shown = "", contents } = threads.get();
  const stays = shown === LINK || contents[shown] === "gone" || findByReference(held, shown);
  threads.set({ held, shown: stays ? shown : undefined });
}

function update(reference: string, change: (thread: HeldThread) => Partial<HeldThread>): void {
  save(readHeld().map((thread) => (thread.reference === reference ? { ...thread, ...change(thread) } : thread)));
}

function setContent(reference: string, content: ThreadsState["contents"][string]): void {
  threads.set({ contents: { ...threads.get().contents, [reference]: content } });
}

function getLoaded(reference: string): Thread | undefined {
  const content = threads.get().contents[reference];
  return typeof content === "object" ? content : undefined;
}

function receive(thread: Thread): void {
  const { reference, isClosed, messages } = thread;
  const replies = messages.filter(({ author }) => author === "store").length;
  setContent(reference, thread);
  update(reference, (before) => {
    if (replies > before.replies) emit("reply", { reference });
    return { isClosed, replies, activeAt: replies > before.replies ? Date.now() : before.activeAt };
  });
}

function fetchThread(token: string): Promise<Reply<Thread>> {
  const request = requests.get(token) ?? get<Thread>("v1/thread", token).finally(() => requests.delete(token));
  requests.set(token, request);
  return request;
}

async function readThread({ reference, token }: HeldThread): Promise<void> {
  const sendCountBefore = sendCount;
  const { body, status } = await fetchThread(token);
  if (sendCount !== sendCountBefore && getLoaded(reference)) return;
  if (body) receive(body);
  else if (status === 404) markGone(reference, token);
  else if (!getLoaded(reference)) setContent(reference, "failed");
}

function markGone(reference: string, token: string): void {
  // It may have been given a new token meanwhile.
  if (!readHeld().some((thread) => thread.token === token)) return;
  setContent(reference, "gone");
  save(readHeld().filter((thread) => thread.token !== token));
}

/** Only a link that works is kept, so a dead one cannot displace a token that the browser has. */
async function readLink(token: string): Promise<void> {
  const { body, status } = await fetchThread(token);
  if (linkToken !== token) return;
  if (body || status === 404) linkToken = undefined;
  if (!body) return setContent(LINK, status === 404 ? "gone" : "failed");
  if (signedIn === undefined) unclaimed = body.reference;
  addThread(token, body, null);
  if (threads.get().shown === LINK) showThread(body.reference);
}

function findWanted(): HeldThread | undefined {
  const { held } = threads.get();
  const isRecent = (thread: HeldThread): boolean => !thread.isClosed && Date.now() - thread.activeAt < RECENT_MS;
  return (
    held.findLast(isUnread) ?? (readStored("shown") || readStored("conversation") ? undefined : held.findLast(isRecent))
  );
}
