// The words by which a conversation is found. A change to them needs a migration that has every conversation
// summarized again.

import { type RawBuilder, sql } from "kysely";
import { stemmer } from "stemmer";
import type { Part } from "../../tools/parts.ts";
import { cut, splitSentences } from "../../tools/text/cut.ts";
import { fold } from "../../tools/text/terms.ts";
import type { StateDb } from "../db/state.ts";
import { scan } from "./masking.ts";

/** Scripts with no spaces between words, and Korean, which joins its particles to them. */
const JOINED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const RUN = new RegExp(`[${JOINED}]+|\\p{N}+|(?:(?![${JOINED}])[\\p{L}\\p{M}])+`, "gu");
const STARTS_JOINED = new RegExp(`^[${JOINED}]`, "u");
/** Arabic writes "the", "and the" and "for the" as the start of a word. */
const ARABIC_ARTICLE = /^[وف]?(?:[بك]?ال|لل)(?=..)/;
const MAX_WORD_LENGTH = 40;
/** PostgreSQL refuses a megabyte of words in one row. */
const MAX_INDEXED_LENGTH = 300_000;
/** The fields of a part, at any depth, that a reader sees as words. */
const SHOWN_FIELDS = new Set(
  "text title heading page details label name value number reference statusText carrier leadTime chips".split(" "),
);

/** `withSingles` lets a search for one character of a joined script find it too. */
function splitWords(text: string, withSingles: boolean): string[] {
  // An apostrophe splits, so that "l'article" is found by "article".
  const runs = new Set(fold(text.replace(/['’]/g, " ")).match(RUN));
  return [...new Set([...runs].flatMap((run) => (STARTS_JOINED.test(run) ? toPairs(run, withSingles) : toStem(run))))];
}

function toStem(word: string): string {
  return stemmer(cut(word, MAX_WORD_LENGTH).replace(ARABIC_ARTICLE, ""));
}

function toPairs(run: string, withSingles: boolean): string[] {
  const characters = [...run];
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  return withSingles || pairs.length === 0 ? [...characters, ...pairs] : pairs;
}

export function listShownText(parts: Part[]): string[] {
  const collect = (value: unknown, field: string): string[] => {
    if (typeof value === "string") return SHOWN_FIELDS.has(field) ? [value] : [];
    if (Array.isArray(value)) return value.flatMap((item) => collect(item, field));
    return value ? Object.entries(value).flatMap(([name, item]) => collect(item, name)) : [];
  };
  return collect(parts, "");
}

/** Masked, since the index must hold no address. */
export async function readCaseMessages(
  db: StateDb,
  conversationIds: string[],
): Promise<{ conversation_id: string | null; text: string }[]> {
  const messages = await db
    .selectFrom("cases")
    .innerJoin("case_messages", "case_reference", "reference")
    .select(["conversation_id", "text"])
    .where("conversation_id", "in", conversationIds)
    .execute();
  return messages.map((message) => ({ ...message, text: scan(message.text).masked }));
}

export function toIndexedWords(texts: string[]): string {
  const words = splitWords(texts.join(" "), true).join(" ");
  return words.length > MAX_INDEXED_LENGTH ? words.slice(0, words.lastIndexOf(" ", MAX_INDEXED_LENGTH)) : words;
}

/** A condition on `conversation_words`. A word is only letters and digits, so nothing typed is read as syntax. */
export function hasAllWords(query: string, isPostgres: boolean): RawBuilder<boolean> {
  const words = splitWords(query, false);
  if (words.length === 0) return sql`FALSE`;
  if (isPostgres) return sql`words @@ ${words.map((word) => `'${word}'`).join(" & ")}::tsquery`;
  const match = words.map((word) => `"${word}"`).join(" ");
  return sql`+conversation_words.id IN (SELECT rowid FROM conversation_words_index(${match}))`;
}

/** The first sentence with the most of the query's words. */
export function findBestSentence(query: string, texts: string[]): string | undefined {
  const wanted = new Set(splitWords(query, false));
  let best = { count: 0, sentence: undefined as string | undefined };
  for (const sentence of texts.flatMap((text) => splitSentences(text))) {
    const count = splitWords(sentence, true).filter((word) => wanted.has(word)).length;
    if (count > best.count) best = { count, sentence };
    if (count === wanted.size) break;
  }
  return best.sentence;
}
