// What outlives a page load. Even reading storage can throw, and then nothing does.

type Key = "ordered" | "conversation" | "unsent" | "owner" | "open" | "shown" | "finished" | "threads";

/** Only the tokens of a case's threads outlive the tab. */
function chooseStorage(key: Key): Storage {
  return key === "threads" ? localStorage : sessionStorage;
}

export function readStored(key: Key): string | null {
  try {
    return chooseStorage(key).getItem(`floorwalker:${key}`);
  } catch {
    return null;
  }
}

export function writeStored(key: Key, value: string | null): void {
  try {
    if (value === null) removeStored(key);
    else chooseStorage(key).setItem(`floorwalker:${key}`, value);
  } catch {
    // The chat goes on from memory.
  }
}

export function removeStored(key: Key): void {
  try {
    chooseStorage(key).removeItem(`floorwalker:${key}`);
  } catch {
    // Then nothing was kept.
  }
}

export function clearSession(): void {
  for (const key of ["conversation", "unsent", "owner", "finished"] as const) removeStored(key);
}

/** Tells one signed-in shopper from the next without keeping an email. It guards nothing: the server does that. */
export function hashOwner(identity: unknown): string | null {
  const email = (identity as { email?: unknown } | null)?.email;
  if (typeof email !== "string") return null;
  let sum = 0;
  for (const letter of email.trim().toLowerCase()) sum = (sum * 65599 + letter.charCodeAt(0)) >>> 0;
  return `${sum}`;
}
