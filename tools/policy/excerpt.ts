// The part of an overlong passage that bears on a question.

import { sentencesOf } from "../text/cut.ts";
import { runsOf } from "./cuts.ts";
import { indexPassages } from "./passage-index.ts";
import { readQuestion } from "./question.ts";
import { rankPassages } from "./rank.ts";
import { type Block, type Passage, textOf } from "./records.ts";

/** One unbroken stretch of it. That is longer than `maxLength` only when no cut is safe, as in a long table. */
export function excerptOf(passage: Passage, question: string, maxLength: number): Passage {
  if (textOf(passage.blocks).length <= maxLength) return passage;
  const room = maxLength - textOf((passage.limits ?? []).flatMap(({ blocks }) => blocks)).length;
  const runs = runsOf(passage.blocks.flatMap((block) => inSentences(block, room)));
  const index = indexPassages(runs.map((blocks, at) => ({ ...passage, id: String(at), heading: "", blocks })));
  const [best] = rankPassages(index, readQuestion(question, index));

  let start = Number(best?.passage.id ?? 0);
  let end = start + 1;
  const fits = (from: number, to: number): boolean => textOf(runs.slice(from, to).flat()).length <= room;
  // What follows a rule is likelier to limit it than what comes before.
  while (end < runs.length && fits(start, end + 1)) end++;
  while (start > 0 && fits(start - 1, end)) start--;
  return { ...passage, blocks: runs.slice(start, end).flat(), anchor: start === 0 ? passage.anchor : undefined };
}

function inSentences(block: Block, maxLength: number): Block[] {
  if (block.kind !== "paragraph" || block.text.length <= maxLength) return [block];
  return sentencesOf(block.text).map((text) => ({ kind: "paragraph", text }));
}
