// The part of an overlong passage that bears on a question.

import { splitSentences } from "../text/cut.ts";
import { indexPassages } from "./passage-index.ts";
import { readQuestion } from "./question.ts";
import { rankPassages } from "./rank.ts";
import type { Block, Passage } from "./records.ts";
import { joinBlocks } from "./records.ts";

/** One unbroken stretch of it. That is longer than `maxLength` only when no cut is safe, as in a long table. */
export function cutExcerpt(passage: Passage, question: string, maxLength: number): Passage {
  if (joinBlocks(passage.blocks).length <= maxLength) return passage;
  const room = maxLength - joinBlocks((passage.limits ?? []).flatMap(({ blocks }) => blocks)).length;
  const runs = splitWhereSafe(passage.blocks.flatMap((block) => splitLongParagraph(block, room)));
  const index = indexPassages(runs.map((blocks, at) => ({ ...passage, id: String(at), heading: "", blocks })));
  const [best] = rankPassages(index, readQuestion(question, index));

  let start = Number(best?.passage.id ?? 0);
  let end = start + 1;
  const fits = (from: number, to: number): boolean => joinBlocks(runs.slice(from, to).flat()).length <= room;
  // What follows a rule is likelier to limit it than what comes before.
  while (end < runs.length && fits(start, end + 1)) end++;
  while (start > 0 && fits(start - 1, end)) start--;
  return { ...passage, blocks: runs.slice(start, end).flat(), anchor: start === 0 ? passage.anchor : undefined };
}

function splitLongParagraph(block: Block, maxLength: number): Block[] {
  if (block.kind !== "paragraph" || block.text.length <= maxLength) return [block];
  return splitSentences(block.text).map((text) => ({ kind: "paragraph", text }));
}

const LIMITS_WHAT_WENT_BEFORE =
  /^(?:[*†‡(]|(?:however|but|except|exceptions?|unless|otherwise|only|note|please note|this|these|that|such|if not|in (?:that|this|such) cases?|also|additionally|unfortunately|provided|notwithstanding|to (?:be eligible|qualify)|toutefois|cependant|mais|sauf|attention|sin embargo|excepto|salvo|pero|jedoch|allerdings|ausgenommen|dies)\b)/i;
const DENIES =
  /\b(?:cannot|can[’']t|may not|not (?:be|eligible|accept\w*|apply|cover\w*|valid|available|qualify)|except|exclu[ds]\w+|non-?\w+able|final sale|sauf|ne (?:sont|peuvent|sera|seront) pas|no se (?:aceptan|admiten)|ausgeschlossen)\b/i;

/** Whether a page's text may be cut here without separating a rule from its exception. */
export function mayCutBefore(block: Block, previous: Block | undefined): boolean {
  if (block.kind !== "paragraph") return false;
  const isIntroduced = previous?.kind === "paragraph" && !/[.!。)”"]$/.test(previous.text);
  return !isIntroduced && !LIMITS_WHAT_WENT_BEFORE.test(block.text) && !DENIES.test(block.text);
}

/** The blocks in runs, with a cut wherever one is safe. */
export function splitWhereSafe(blocks: Block[]): Block[][] {
  const runs: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    if (index === 0 || mayCutBefore(block, blocks[index - 1])) runs.push([]);
    runs.at(-1)?.push(block);
  }
  return runs;
}
