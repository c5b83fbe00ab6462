// The founder's answers reach the store database as one more source, on each instance.

import type { StoreReader } from "../../tools/store.ts";
import { cut } from "../../tools/text/cut.ts";
import type { Hash } from "../config/secret.ts";
import type { State } from "../db/state.ts";
import { isStoreLocked } from "../db/store.ts";
import { FOUNDERS_ANSWERS, type Page, type Reading } from "./entries.ts";
import { plainLines } from "./formats/pages/description.ts";
import { collapse } from "./formats/pages/dom.ts";
import { hashPassage } from "./formats/pages/passages.ts";
import { importFrom } from "./import.ts";
import { MAX_LABEL_LENGTH, MAX_TEXT_LENGTH } from "./limits.ts";

const PAGE_TITLE = "Our answers";
const MAX_ROUNDS = 3;

interface AnswerDeps {
  folder: string;
  state: State;
  store: StoreReader;
  hash: Hash;
  now(): number;
}

/** False when an import holds the store database. The worker then tries again. */
export async function publishAnswers({ folder, state, store, hash, now }: AnswerDeps): Promise<boolean> {
  // Reading again after each write catches an answer that was saved, or written over, meanwhile.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const standing = state.db.selectFrom("answers").where("withdrawn_at", "is", null).orderBy("id");
    const page = pageOfAnswers(PAGE_TITLE, await standing.select(["question", "text as answer"]).execute());
    if (isPublished(store, page)) return true;
    if (isStoreLocked(folder)) return false;
    async function* read(): AsyncGenerator<Reading> {
      if (page.passages.length > 0) yield { kind: "policy", entries: [{ type: "page", page }] };
    }
    await importFrom([{ id: FOUNDERS_ANSWERS, name: "Your answers", read }], { folder, hash, now: now() });
  }
  return false;
}

function isPublished(store: StoreReader, { passages }: Page): boolean {
  const sql = "SELECT value ->> 'id' AS id FROM listed_pages, json_each(passages) WHERE source = ?";
  const stored = store.all<{ id: string }>(sql, FOUNDERS_ANSWERS);
  const joinIds = (some: { id: string }[]): string => [...new Set(some.map(({ id }) => id))].sort().join();
  return joinIds(stored) === joinIds(passages);
}

/** The founder's answers as one page. They are plain text, and each stays one passage whatever it holds. */
export function pageOfAnswers(title: string, answers: { question: string; answer: string }[]): Page {
  const passages = answers.map(({ question, answer }) => {
    const heading = cut(collapse(question), MAX_LABEL_LENGTH);
    const blocks = plainLines(cut(answer, MAX_TEXT_LENGTH)).map((text) => ({ kind: "paragraph" as const, text }));
    return { id: hashPassage([title, heading], blocks), within: [], heading, blocks, isOwnAnswer: true };
  });
  return { title, url: null, passages: passages.filter(({ blocks }) => blocks.length > 0) };
}
