import { useSyncExternalStore } from "react";

/** State that lives outside React, since the page's own script drives it too. */
interface Store<State> {
  get(): State;
  set(change: Partial<State>): void;
  replace(state: State): void;
  subscribe(listener: () => void): () => void;
}

export function createStore<State>(first: State): Store<State> {
  const listeners = new Set<() => void>();
  let state = first;
  function replace(next: State): void {
    state = next;
    for (const listener of listeners) listener();
  }
  return {
    get: () => state,
    set: (change) => replace({ ...state, ...change }),
    replace,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** One field, so that typing a draft does not draw the transcript again. */
export function useStore<State, Key extends keyof State>(store: Store<State>, key: Key): State[Key] {
  return useSyncExternalStore(store.subscribe, () => store.get()[key]);
}
