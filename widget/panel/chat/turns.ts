// A turn as the panel holds it, and how the server's transcript is folded into those already on screen.

import type { Part, PartOf } from "../../../tools/parts.ts";
import type { Events } from "../../floorwalker.d.ts";

/** The server's limit. */
const MAX_MESSAGE_LENGTH = 2000;

type Click =
  | { type: "chip"; text: string }
  | { type: "product"; id: string; options?: string[]; quantity?: number }
  | { type: "passage"; id: string }
  | { type: "person" };

/** What the shopper did: the part of /v1/ask's body that differs from turn to turn. */
export type Action =
  { message: string } | { order: { number: string; email?: string; phone?: string } } | { click: Click };
export type Failure = "unreachable" | "rate_limited" | "message_too_long";
export type Rating = "up" | "down" | null;

export interface StoredTurn {
  id: string;
  /** Empty when the store added the turn. */
  message: string;
  parts: Part[];
  rating?: Rating;
}

export interface ChatTurn extends Omit<StoredTurn, "id"> {
  /** For a turn sent from here this is its requestId, so that sending it again is neither answered nor charged twice. */
  key: string;
  /** The server's name for it, once known. */
  id?: string;
  state: "waiting" | "answered" | Failure;
  /** Absent from a turn that was read back from the server. */
  act?: Action;
}

/** A longer draft is kept whole and refused, where maxLength would cut a paste short without a word. */
export function isOverLimit(message: string): boolean {
  return [...message].length > MAX_MESSAGE_LENGTH;
}

export function createTurn(message: string, act: Action): ChatTurn {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const key = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { key, message, act, parts: [], state: "waiting" };
}

export function findLastPart<Type extends Part["type"]>(parts: Part[], type: Type): PartOf<Type> | undefined {
  return parts.findLast((part): part is PartOf<Type> => part.type === type);
}

/** A turn's last cards replace those before them, and one form serves however many orders. */
export function listShownParts(parts: Part[]): Part[] {
  return parts.filter((part) => {
    if (part.type === "conversation" || part.type === "status" || part.type === "done") return false;
    const isSingle = part.type === "products" || part.type === "order_form" || part.type === "handoff";
    return !isSingle || part === findLastPart(parts, part.type);
  });
}

export function getAskSource(act: Action): Events["ask"]["via"] {
  if ("click" in act) return act.click.type;
  return "order" in act ? "order_form" : "message";
}

export function isPersonAsked(act: Action | undefined): boolean {
  return act !== undefined && getAskSource(act) === "person";
}

/** A turn keeps its key, so that nothing on screen is drawn or announced again. One that the server lacks keeps its place. */
export function mergeTranscript(held: ChatTurn[], transcript: StoredTurn[]): ChatTurn[] {
  const merged = transcript.map((stored): ChatTurn => {
    const known = held.find(({ id }) => id === stored.id);
    return { key: stored.id, ...stored, ...known, parts: stored.parts, state: "answered" };
  });
  let place = merged.length;
  for (const turn of [...held].reverse()) {
    const found = merged.findIndex(({ key }) => key === turn.key);
    if (found >= 0) place = found;
    else merged.splice(place, 0, turn);
  }
  return merged;
}
