// The conversation, and whose it is.

import type { Identity } from "../../floorwalker.d.ts";
import { clearSession, hashOwner, readStored, writeStored } from "../../session.ts";
import { emit } from "../events.ts";
import { words } from "../words.ts";
import { revoke } from "./api.ts";
import { deliverTurn, enqueue, restartExchange, syncTranscript } from "./exchange.ts";
import { readHeld } from "./held-threads.ts";
import { type ChatState, chat, identity, NO_CHAT, readSavedChat, saveChat, setIdentity } from "./state.ts";
import { askTabs, joinTabs } from "./tabs.ts";
import {
  dropThreads,
  identifyThreads,
  loadThreads,
  refreshThreads,
  revealThread,
  showThread,
  threads,
} from "./threads.ts";
import { type Action, createTurn, getAskSource, isPersonAsked } from "./turns.ts";

const EMAIL = /[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/;

/** Whose the stored conversation is: see `hashOwner`. */
let owner: string | null = null;
/** It is a signed-in shopper's, and this page has not yet said that they are here. */
let isWithheld = false;
/** The shopper has started over here, and so wants no other tab's conversation. */
let wantsOwn = false;
let hasOpened = false;
/** Another tab may go on offering a conversation that has turned out to be over. */
const adopted = new Set<string>();

export function startChat(): void {
  loadThreads();
  joinTabs(adopt);
  chat.subscribe(() => {
    if (isWithheld) return;
    saveChat(chat.get());
    writeStored("owner", owner);
  });
  loadChat();
}

/** Takes up what later pages left in storage, for a page that comes back from the back-forward cache. */
export function reloadChat(): void {
  if (readStored("owner") !== owner) setIdentity(null);
  if (!identity) identifyThreads(null);
  loadChat();
}

/** The shopper has come to the panel: looks for a conversation in another tab, for additions, and for replies. */
export function syncChat(): void {
  hasOpened = true;
  const tabsAsked = askTabs(canAdopt);
  enqueue(() => tabsAsked);
  syncTranscript();
  revealThread(isIdle, tabsAsked);
}

export function sendMessage(message: string, action: Action = { message }): void {
  if (isWithheld) clearChat();
  showThread();
  const turn = createTurn(message, action);
  const { turns, email } = chat.get();
  chat.set({
    turns: [...turns, turn],
    email: ("order" in action ? action.order.email : EMAIL.exec(message)?.[0]) ?? email,
    writingIn: isPersonAsked(action) ? turn.key : undefined,
  });
  emit("ask", { via: getAskSource(action) });
  deliverTurn(turn.key);
}

export function askForPerson(): void {
  sendMessage(words.say("asked_person"), { click: { type: "person" } });
}

export function identify(next: Identity | null): void {
  const nextOwner = hashOwner(next);
  const isChange = nextOwner !== hashOwner(identity);
  setIdentity(next);
  const hadOthersCase = identifyThreads(nextOwner);
  if (owner === null ? hadOthersCase : owner !== nextOwner) endChat();
  else if (isWithheld) loadChat();
  else {
    // A guest who signs in keeps their conversation, unless a case has shown that they are somebody else.
    owner = nextOwner;
    chat.set({ email: next?.email ?? chat.get().email });
  }
  if (!isChange) return;
  if (hasOpened) syncChat();
  else refreshThreads();
}

/** Ends the conversation and drops the threads on show, for the same shopper. */
export function startOver(): void {
  wantsOwn = true;
  dropThreads(threads.get().held);
  // A withheld conversation is not this shopper's to end.
  if (isWithheld) clearChat();
  endChat();
}

/** Leaves nothing of anyone. */
export function resetChat(): void {
  setIdentity(null);
  identifyThreads(null);
  dropThreads(readHeld());
  wantsOwn = true;
  endChat();
}

function beginChat(state: ChatState): void {
  restartExchange();
  chat.replace({ ...state, email: identity?.email });
  syncTranscript();
  // The page was left while this was being answered. Its requestId makes the second attempt free.
  for (const { key } of state.turns) deliverTurn(key);
}

function loadChat(): void {
  owner = readStored("owner");
  isWithheld = owner !== null && owner !== hashOwner(identity);
  beginChat(isWithheld ? NO_CHAT : readSavedChat());
}

function clearChat(): void {
  clearSession();
  owner = hashOwner(identity);
  isWithheld = false;
  beginChat(NO_CHAT);
}

/** The server closes its proofs, and other tabs lose it too. */
function endChat(): void {
  const conversation = chat.get().conversation ?? readStored("conversation");
  if (conversation) revoke("conversation", conversation);
  clearChat();
  showThread();
}

function canAdopt(): boolean {
  return !wantsOwn && !isWithheld && chat.get().conversation === null;
}

/** Takes up a conversation that another tab offers. */
function adopt(conversation: string): void {
  if (!canAdopt() || adopted.has(owner + conversation)) return;
  adopted.add(owner + conversation);
  chat.set({ conversation, isGuestOnly: owner === null, isRestoring: chat.get().turns.length === 0 });
  syncTranscript();
}

/** Nothing may come between a shopper and the assistant while they write to it or wait for it. */
function isIdle(): boolean {
  const { draft, turns, writingIn } = chat.get();
  return !draft && !writingIn && turns.every(({ state }) => state !== "waiting");
}
