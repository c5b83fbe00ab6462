// The conversation, and whose it is.

import type { Identity } from "../../floorwalker.d.ts";
import type { WidgetOptions } from "../../mount.ts";
import { forgetSession, hashOwner, recall, remember } from "../../session.ts";
import type { Emit } from "../events.ts";
import { pageAddress, pageLocale } from "../host-page.ts";
import type { Api } from "./api.ts";
import { type Exchange, startExchange } from "./exchange.ts";
import { type ChatState, createStore, NO_CHAT, type Store, saveChat, savedChat } from "./state.ts";
import { type Action, getAskSource, isPersonAsked, newTurn } from "./turns.ts";

const EMAIL = /[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+/;

export interface Chat extends Store<ChatState>, Pick<Exchange, "sync" | "retry" | "rate" | "openCase"> {
  send(message: string, act: Action): void;
  identify(identity: Identity | null): void;
  /** A new conversation, for the same shopper. */
  startOver(): void;
  /** Takes up what later pages left in storage, for a page that comes back from the back-forward cache. */
  reload(): void;
}

export function createChat(api: Api, look: WidgetOptions, emit: Emit): Chat {
  const store = createStore(NO_CHAT);
  const deps = { api, store, emit, requestContext };
  let exchange = startExchange(deps);
  let identity: Identity | null = null;
  let owner: string | null = null;
  /** The stored conversation is a signed-in shopper's, and this page has not yet said that they are here. */
  let isWithheld = false;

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

  function startOver(): void {
    forgetSession();
    owner = hashOwner(identity);
    isWithheld = false;
    begin(NO_CHAT);
  }

  store.subscribe(() => {
    if (isWithheld) return;
    saveChat(store.get());
    remember("owner", owner);
  });
  load();

  return {
    ...store,
    sync: () => exchange.sync(),
    retry: (key) => exchange.retry(key),
    rate: (turn, rating) => exchange.rate(turn, rating),
    openCase: (email, message) => exchange.openCase(email, message),
    startOver,
    send(message, act) {
      if (isWithheld) startOver();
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
      identity = next;
      if (owner !== null && owner !== hashOwner(next)) return startOver();
      if (isWithheld) return load();
      // A guest who signs in keeps their conversation.
      owner = hashOwner(next);
      store.set({ email: next?.email ?? store.get().email });
    },
    reload() {
      if (recall("owner") !== owner) identity = null;
      load();
    },
  };
}
