// What outlives a page load, for as long as the tab does. Even reading storage can throw, and then nothing does.

type Key = "ordered" | "conversation" | "unsent" | "owner" | "open";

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

export function forgetSession(): void {
  for (const key of ["conversation", "unsent", "owner"] as const) remember(key, null);
}

/** Tells one signed-in shopper from the next without keeping an email. It guards nothing: the server does that. */
export function hashOwner(identity: unknown): string | null {
  const email = (identity as { email?: unknown } | null)?.email;
  if (typeof email !== "string") return null;
  let sum = 0;
  for (const letter of email.trim().toLowerCase()) sum = (sum * 65599 + letter.charCodeAt(0)) >>> 0;
  return `${sum}`;
}
