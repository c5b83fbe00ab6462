// What a conversation holds in the browser, and the part of it that outlives a page load.

import { recall, remember } from "../../session.ts";
import { toJson } from "../host-page.ts";
import type { ChatTurn } from "./turns.ts";

export interface ChatState {
  conversation: string | null;
  turns: ChatTurn[];
  /** Earlier turns are still being read back. */
  isRestoring: boolean;
  /** They could not be. */
  hasLoadFailed?: boolean;
  /** This tab has had the conversation only as a guest's. A shopper who signs in in another tab makes it theirs. */
  isGuests?: boolean;
  caseReference?: string;
  /** The address last given for that case, if it was given on this page. */
  replyTo?: string;
  /** What is in the message field. */
  draft: string;
  /** What has been typed into the forms, which are drawn afresh in each turn that needs them. */
  orderNumber?: string;
  orderContact?: string;
  caseEmail?: string;
  caseMessage?: string;
  /** The key of the turn whose hand-off shows its form. */
  writingIn?: string;
  /** The last email that the shopper typed or signed in with. It is never stored. */
  email?: string;
}

/** It names every field, since it is merged over the last conversation. */
export const NO_CHAT: ChatState = {
  conversation: null,
  turns: [],
  isRestoring: false,
  hasLoadFailed: undefined,
  isGuests: undefined,
  caseReference: undefined,
  replyTo: undefined,
  draft: "",
  orderNumber: undefined,
  orderContact: undefined,
  caseEmail: undefined,
  caseMessage: undefined,
  writingIn: undefined,
  email: undefined,
};

/** Answers are not stored: the server gives them back, and withholds an order whose proof has expired. */
export function saveChat({ conversation, draft, caseMessage, turns, isGuests }: ChatState): void {
  const last = turns.at(-1);
  const isUnanswered = last?.act && last.state !== "answered" && !("order" in last.act);
  // Leaving the page cuts the stream, which looks like a failure. A turn that the server has begun is still to come.
  const unanswered = isUnanswered ? [{ ...last, parts: [], state: last.id ? "waiting" : last.state }] : [];
  remember("conversation", conversation);
  const isWorthKeeping = draft || caseMessage || isUnanswered || isGuests;
  remember("unsent", isWorthKeeping ? toJson({ draft, caseMessage, turns: unanswered, isGuests }) : null);
}

export function savedChat(): ChatState {
  const conversation = recall("conversation");
  return { ...NO_CHAT, ...savedUnsent(), conversation, isRestoring: conversation !== null };
}

function savedUnsent(): Partial<ChatState> {
  try {
    const { draft, caseMessage, turns, isGuests } = JSON.parse(recall("unsent") ?? "");
    return typeof draft === "string" && Array.isArray(turns) ? { draft, caseMessage, turns, isGuests } : {};
  } catch {
    return {};
  }
}

/** State that lives outside React, since the page's own script drives it too. */
export interface Store<State> {
  get(): State;
  set(change: Partial<State>): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<State>(first: State): Store<State> {
  const listeners = new Set<() => void>();
  let state = first;
  return {
    get: () => state,
    set(change) {
      state = { ...state, ...change };
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
