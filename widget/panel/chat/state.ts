// What a conversation holds in the browser, and the part of it that outlives a page load.

import type { Identity } from "../../floorwalker.d.ts";
import { readStored, writeStored } from "../../session.ts";
import { toJson } from "../host-page.ts";
import { createStore } from "../store.ts";
import type { ChatTurn } from "./turns.ts";

export interface ChatState {
  conversation: string | null;
  turns: ChatTurn[];
  /** Earlier turns are still being read back. */
  isRestoring: boolean;
  /** They could not be. */
  hasLoadFailed?: boolean;
  /** This tab has had the conversation only as a guest's. A shopper who signs in in another tab makes it theirs. */
  isGuestOnly?: boolean;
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

export const NO_CHAT: ChatState = { conversation: null, turns: [], isRestoring: false, draft: "" };
export const chat = createStore(NO_CHAT);

/** Who the page says is signed in. */
export let identity: Identity | null = null;

export function setIdentity(next: Identity | null): void {
  identity = next;
}

/** Answers are not stored: the server gives them back, and withholds an order whose proof has expired. */
export function saveChat({ conversation, draft, caseMessage, turns, isGuestOnly }: ChatState): void {
  const last = turns.at(-1);
  const isUnanswered = last?.act && last.state !== "answered" && !("order" in last.act);
  // Leaving the page cuts the stream, which looks like a failure. A turn that the server has begun is still to come.
  const unanswered = isUnanswered ? [{ ...last, parts: [], state: last.id ? "waiting" : last.state }] : [];
  writeStored("conversation", conversation);
  const isWorthKeeping = draft || caseMessage || isUnanswered || isGuestOnly;
  writeStored("unsent", isWorthKeeping ? toJson({ draft, caseMessage, turns: unanswered, isGuestOnly }) : null);
}

export function readSavedChat(): ChatState {
  const conversation = readStored("conversation");
  return { ...NO_CHAT, ...readUnsent(), conversation, isRestoring: conversation !== null };
}

function readUnsent(): Partial<ChatState> {
  try {
    const { draft, caseMessage, turns, isGuestOnly } = JSON.parse(readStored("unsent") ?? "");
    return typeof draft === "string" && Array.isArray(turns) ? { draft, caseMessage, turns, isGuestOnly } : {};
  } catch {
    return {};
  }
}
