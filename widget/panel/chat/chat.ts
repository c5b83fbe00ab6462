// The conversation, and whose it is.

import type { Identity } from "../../floorwalker.d.ts";
import type { WidgetOptions } from "../../mount.ts";
import { forgetSession, hashOwner, recall, remember } from "../../session.ts";
import type { Emit } from "../events.ts";
import { pageAddress, pageLocale } from "../host-page.ts";
import type { Api } from "./api.ts";
import { type Exchange, startExchange } from "./exchange.ts";
import { readHeld } from "./held-threads.ts";
import { type ChatState, createStore, NO_CHAT, type Store, saveChat, savedChat } from "./state.ts";
import { joinTabs } from "./tabs.ts";
import { createThreads, type Threads } from "./threads.ts";
import { type Action, getAskSource, isPersonAsked, newTurn } from "./turns.ts";

const EMAIL = /[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/;

export interface Chat extends Store<ChatState>, Pick<Exchange, "retry" | "rate" | "writeToStore"> {
  threads: Threads;
  /** The shopper has come to the panel: looks for a conversation in another tab, for additions, and for replies. */
  sync(): void;
  send(message: string, act: Action): void;
  identify(identity: Identity | null): void;
  /** Ends the conversation and drops the threads on show, for the same shopper. */
  startOver(): void;
  /** Leaves nothing of anyone. */
  reset(): void;
  /** Takes up what later pages left in storage, for a page that comes back from the back-forward cache. */
  reload(): void;
}

export function createChat(api: Api, look: WidgetOptions, emit: Emit): Chat {
  const store = createStore(NO_CHAT);
  const threads = createThreads(api, emit);
  const deps = { api, store, threads, emit, requestContext };
  let exchange = startExchange(deps);
  let identity: Identity | null = null;
  let owner: string | null = null;
  /** The stored conversation is a signed-in shopper's, and this page has not yet said that they are here. */
  let isWithheld = false;
  /** The shopper has started over here, and so wants no other tab's conversation. */
  let wantsOwn = false;
  let hasOpened = false;
  /** Another tab may go on offering a conversation that has turned out to be over. */
  const adopted = new Set<string>();
  const askTabs = joinTabs({
    getOwner: () => hashOwner(identity),
    getConversation: () => store.get().conversation,
    wantsOne: () => !wantsOwn && !isWithheld && store.get().conversation === null,
    adopt(conversation) {
      if (adopted.has(owner + conversation)) return;
      adopted.add(owner + conversation);
      store.set({ conversation, isGuests: owner === null, isRestoring: store.get().turns.length === 0 });
      exchange.sync();
    },
  });

  function requestContext() {
    return { page: pageAddress(), lang: pageLocale(look), identity: identity ?? undefined };
  }

  function begin(state: ChatState): void {
    exchange.end();
    exchange = startExchange(deps);
    store.set({ ...state, email: identity?.email });
    exchange.sync();
    // The page was left while this was being answered. Its requestId makes the second attempt free.
    for (const { key } of state.turns) exchange.deliver(key);
  }

  function load(): void {
    owner = recall("owner");
    isWithheld = owner !== null && owner !== hashOwner(identity);
    begin(isWithheld ? NO_CHAT : savedChat());
  }

  function forget(): void {
    forgetSession();
    owner = hashOwner(identity);
    isWithheld = false;
    begin(NO_CHAT);
  }

  /** The server closes its proofs, and other tabs lose it too. */
  function end(): void {
    const conversation = store.get().conversation ?? recall("conversation");
    if (conversation) api.end("conversation", conversation);
    forget();
    threads.show();
  }

  function startOver(): void {
    wantsOwn = true;
    threads.drop(threads.get().held);
    // A withheld conversation is not this shopper's to end.
    if (isWithheld) forget();
    end();
  }

  /** Nothing may come between a shopper and the assistant while they write to it or wait for it. */
  function isIdle(): boolean {
    const { draft, turns, writingIn } = store.get();
    return !draft && !writingIn && turns.every(({ state }) => state !== "waiting");
  }

  function sync(): void {
    hasOpened = true;
    const tabsAsked = askTabs();
    exchange.waitFor(tabsAsked);
    exchange.sync();
    threads.reveal(isIdle, tabsAsked);
  }

  function changeShopper(next: Identity | null): void {
    identity = next;
    const hadOthersCase = threads.identify(hashOwner(next));
    if (owner === null ? hadOthersCase : owner !== hashOwner(next)) end();
    else if (isWithheld) load();
    else {
      // A guest who signs in keeps their conversation, unless a case has shown that they are somebody else.
      owner = hashOwner(next);
      store.set({ email: next?.email ?? store.get().email });
    }
  }

  store.subscribe(() => {
    if (isWithheld) return;
    saveChat(store.get());
    remember("owner", owner);
  });
  load();

  return {
    ...store,
    threads,
    sync,
    retry: (key) => exchange.retry(key),
    rate: (turn, rating) => exchange.rate(turn, rating),
    writeToStore: (email, message) => exchange.writeToStore(email, message),
    startOver,
    reset() {
      identity = null;
      threads.identify(null);
      threads.drop(readHeld());
      wantsOwn = true;
      end();
    },
    send(message, act) {
      if (isWithheld) forget();
      threads.show();
      const turn = newTurn(message, act);
      const { turns, email } = store.get();
      store.set({
        turns: [...turns, turn],
        email: ("order" in act ? act.order.email : EMAIL.exec(message)?.[0]) ?? email,
        writingIn: isPersonAsked(act) ? turn.key : undefined,
      });
      emit("ask", { via: getAskSource(act) });
      exchange.deliver(turn.key);
    },
    identify(next) {
      const isChange = hashOwner(next) !== hashOwner(identity);
      changeShopper(next);
      if (!isChange) return;
      if (hasOpened) sync();
      else threads.refresh();
    },
    reload() {
      if (recall("owner") !== owner) identity = null;
      if (!identity) threads.identify(null);
      load();
    },
  };
}
