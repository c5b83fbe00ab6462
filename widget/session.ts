// What outlives a page load, for as long as the tab does. Even reading storage can throw, and then nothing does.

type Key = "conversation" | "open";

export function recall(key: Key): string | null {
  try {
    return sessionStorage.getItem(`floorwalker:${key}`);
  } catch {
    return null;
  }
}

export function remember(key: Key, value: string | null): void {
  try {
    if (value === null) sessionStorage.removeItem(`floorwalker:${key}`);
    else sessionStorage.setItem(`floorwalker:${key}`, value);
  } catch {
    // The chat goes on from memory.
  }
}
