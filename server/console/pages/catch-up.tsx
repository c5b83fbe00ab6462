// A page that shows figures or searches first does what the worker has not got to. Nothing but those is written.

import type { ReactElement } from "react";

const BUDGET_MS = 50;

/** Gives a note for the page when some is left, as after an upgrade, or when the database cannot be written. */
export async function catchUp(update: (budgetMs: number) => Promise<boolean>): Promise<ReactElement | undefined> {
  if (await update(BUDGET_MS).catch(() => false)) return undefined;
  return <p className="note warn">Some conversations are still being counted and indexed. Look again in a minute.</p>;
}
