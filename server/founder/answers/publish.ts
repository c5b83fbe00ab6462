// The founder's answers reach the store database as one more source, on each instance.

import Database from "better-sqlite3";
import type { Shop } from "../../shop/open.ts";
import { isBusy } from "../../shop/sqlite.ts";
import { storeFile } from "../../sources/database.ts";
import { FOUNDERS_ANSWERS, type Page, type Source } from "../../sources/entries.ts";
import { importFrom } from "../../sources/import.ts";
import { pageOfAnswers } from "../../sources/pages/own-answers.ts";
import { readLiveAnswers } from "./records.ts";

const PAGE_TITLE = "Our answers";
const MAX_ROUNDS = 3;

/** False when an import holds the store database. The worker then tries again. */
export async function publishAnswers(shop: Shop): Promise<boolean> {
  // Reading again after each write catches an answer that was saved, or written over, meanwhile.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const rows = await readLiveAnswers(shop.state.db);
    const answers = rows.map(({ question, text }) => ({ question, answer: text }));
    const page = pageOfAnswers(PAGE_TITLE, answers);
    if (isPublished(shop, page)) return true;
    if (isLocked(shop)) return false;
    await importFrom([toSource(page)], { folder: shop.folder, hash: shop.hash, now: shop.now() });
  }
  return false;
}

function isPublished({ store }: Shop, { passages }: Page): boolean {
  const stored = store.all<{ id: string }>("SELECT id FROM passages WHERE source = ?", FOUNDERS_ANSWERS);
  const joinIds = (some: { id: string }[]): string => [...new Set(some.map(({ id }) => id))].sort().join();
  return joinIds(stored) === joinIds(passages);
}

/** Waiting for the lock would stop this thread, and every shopper's answer with it. */
function isLocked({ folder }: Shop): boolean {
  const database = new Database(storeFile(folder), { timeout: 0 });
  try {
    database.exec("BEGIN IMMEDIATE; ROLLBACK");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    database.close();
  }
}

function toSource(page: Page): Source {
  return {
    id: FOUNDERS_ANSWERS,
    name: "Your answers",
    async *read() {
      if (page.passages.length > 0) yield { kind: "policy", entries: [{ type: "page", page }] };
    },
  };
}
