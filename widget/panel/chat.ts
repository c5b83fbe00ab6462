// The conversation's state. It lives outside React, since the page's own script drives it too.

import type { Part } from "../../tools/parts.ts";
import { recall, remember } from "../session.ts";
import { type Act, type Failure, getTranscript, postAsk } from "./api.ts";

export interface ChatTurn {
  /** Also its requestId, so that sending it again is neither answered nor charged twice. */
  id: string;
  message: string;
  parts: Part[];
  state: "waiting" | "answered" | Failure;
  /** Absent from a turn that was read back after a page load. */
  act?: Act;
}

export interface ChatState {
  isOpen: boolean;
  takesFocus: boolean;
  turns: ChatTurn[];
}

export interface Chat {
  subscribe(listener: () => void): () => void;
  state(): ChatState;
  open(how: { takesFocus: boolean }): void;
  close(): void;
  send(message: string, act: Act): void;
  retry(turn: ChatTurn): void;
  reset(): void;
}

export function createChat(server: string): Chat {
  const listeners = new Set<() => void>();
  let state: ChatState = { isOpen: false, takesFocus: false, turns: [] };
  let conversation = recall("conversation");
  // Turns go one at a time, so that each joins the conversation that the first one starts.
  let queue = restore();

  function update(change: Partial<ChatState>): void {
    state = { ...state, ...change };
    for (const listener of listeners) listener();
  }

  function updateTurn(id: string, change: Partial<ChatTurn>): void {
    update({ turns: state.turns.map((turn) => (turn.id === id ? { ...turn, ...change } : turn)) });
  }

  function join(id: string | null): void {
    conversation = id;
    remember("conversation", id);
  }

  async function restore(): Promise<void> {
    const restoring = conversation;
    const earlier = restoring ? await getTranscript(server, restoring) : [];
    if (conversation !== restoring) return;
    const turns = earlier.map((turn): ChatTurn => ({ ...turn, id: randomId(), state: "answered" }));
    update({ turns: [...turns, ...state.turns] });
  }

  async function deliver({ id, act }: ChatTurn): Promise<void> {
    // After a reset, a turn of the old conversation is neither sent nor heard.
    const isCurrent = (): boolean => state.turns.some((turn) => turn.id === id);
    if (!isCurrent()) return;
    const parts: Part[] = [];
    // The query string is left out: it can hold a shopper's email.
    const body = { ...act, conversation, requestId: id, page: location.origin + location.pathname };
    const failure = await postAsk(server, body, (part) => {
      if (!isCurrent()) return;
      if (part.type === "conversation") join(part.id || null);
      parts.push(part);
      updateTurn(id, { parts: [...parts] });
    });
    updateTurn(id, { state: failure ?? "answered" });
  }

  function enqueue(turn: ChatTurn): void {
    queue = queue.then(() => deliver(turn));
  }

  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    state: () => state,
    open({ takesFocus }) {
      remember("open", "1");
      update({ isOpen: true, takesFocus });
    },
    close() {
      remember("open", null);
      update({ isOpen: false });
    },
    send(message, act) {
      const turn: ChatTurn = { id: randomId(), message, act, parts: [], state: "waiting" };
      update({ turns: [...state.turns, turn] });
      enqueue(turn);
    },
    retry(turn) {
      updateTurn(turn.id, { state: "waiting" });
      enqueue(turn);
    },
    reset() {
      join(null);
      update({ turns: [] });
    },
  };
}

/** Not randomUUID, which a page served over plain HTTP lacks. */
function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
