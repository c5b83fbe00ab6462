// What the browser keeps of each case: the thread's token, whose it is and how much has been read. No message is kept.

import { readStored, writeStored } from "../../session.ts";
import { toJson } from "../host-page.ts";

/** As long as the server honours a token. It is the server that decides. */
const KEEP_MS = 30 * 24 * 60 * 60_000;
const MAX_THREADS = 5;

export interface HeldThread {
  reference: string;
  token: string;
  /** The signed-in shopper, or else the address that a guest gave: see `hashOwner`. Null if neither is known. */
  owner: string | null;
  /** It is shown only while its owner is signed in. */
  needsSignIn: boolean;
  isClosed: boolean;
  replies: number;
  repliesRead: number;
  /** When something was last said in it, as far as this browser saw. */
  activeAt: number;
}

export function findByReference(held: HeldThread[], reference?: string | null): HeldThread | undefined {
  return held.find((thread) => thread.reference === reference);
}

export function isUnread({ replies, repliesRead }: HeldThread): boolean {
  return replies > repliesRead;
}

/** There is still something to wait for or to read. */
export function isLive(thread: HeldThread): boolean {
  return !thread.isClosed || isUnread(thread);
}

/** Stands in for storage that is blocked or full. */
let inMemory: HeldThread[] | undefined;

/** Read afresh for each use, since other tabs write here too. */
export function readHeld(): HeldThread[] {
  const held = inMemory ?? [...parse(readStored("threads")), ...parse(readStored("finished"))];
  const isFirst = (thread: HeldThread): boolean => thread === findByReference(held, thread.reference);
  return held.filter((thread) => isFirst(thread) && Date.now() - thread.activeAt < KEEP_MS);
}

/** A thread that is closed and read lasts only as long as the tab, and makes no later page ask about it. */
export function writeHeld(threads: HeldThread[]): void {
  const kept = threads.slice(-MAX_THREADS);
  const live = serialize(kept.filter(isLive));
  writeStored("threads", live);
  writeStored("finished", serialize(kept.filter((thread) => !isLive(thread))));
  if (inMemory || readStored("threads") !== live) inMemory = kept;
}

function serialize(threads: HeldThread[]): string | null {
  return threads.length > 0 ? toJson(threads) : null;
}

function parse(json: string | null): HeldThread[] {
  try {
    return JSON.parse(json ?? "[]").filter(({ token }: HeldThread) => typeof token === "string");
  } catch {
    return [];
  }
}
