// Where a page's text may be cut without parting a rule from its exception.

import type { Block } from "./records.ts";

const LIMITS_WHAT_WENT_BEFORE =
  /^(?:[*†‡(]|(?:however|but|except|exceptions?|unless|otherwise|only|note|please note|this|these|that|such|if not|in (?:that|this|such) cases?|also|additionally|unfortunately|provided|notwithstanding|to (?:be eligible|qualify)|toutefois|cependant|mais|sauf|attention|sin embargo|excepto|salvo|pero|jedoch|allerdings|ausgenommen|dies)\b)/i;
const DENIES =
  /\b(?:cannot|can[’']t|may not|not (?:be|eligible|accept\w*|apply|cover\w*|valid|available|qualify)|except|exclu[ds]\w+|non-?\w+able|final sale|sauf|ne (?:sont|peuvent|sera|seront) pas|no se (?:aceptan|admiten)|ausgeschlossen)\b/i;

export function mayCutBefore(block: Block, previous: Block | undefined): boolean {
  if (block.kind !== "paragraph") return false;
  const isIntroduced = previous?.kind === "paragraph" && !/[.!。)”"]$/.test(previous.text);
  return !isIntroduced && !LIMITS_WHAT_WENT_BEFORE.test(block.text) && !DENIES.test(block.text);
}

/** The blocks in runs, with a cut wherever one is safe. */
export function runsOf(blocks: Block[]): Block[][] {
  const runs: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    if (index === 0 || mayCutBefore(block, blocks[index - 1])) runs.push([]);
    runs.at(-1)?.push(block);
  }
  return runs;
}
