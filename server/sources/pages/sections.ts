// Cuts a page into passages at its headings, and never between a rule and its exception.

import { createHash } from "node:crypto";
import { type Block, type Passage, textOf } from "../../../tools/policy/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { MAX_LABEL_LENGTH, MAX_TEXT_LENGTH } from "../limits.ts";
import type { Heading, Piece } from "./pieces.ts";

/** A longer section is split between paragraphs, where that cuts nothing off from what it limits. */
const LONG_SECTION = 2000;
const LIMITING_HEADING =
  /^(?:exceptions?|exclusions?|restrictions?|non-?returnable|(?:what.s )?not (?:covered|eligible)|important|(?:please )?note|n\.?b)\b[^?]{0,30}$/i;
const LIMITING_PARAGRAPH =
  /^(?:[*†(]|(?:however|but|except|exceptions?|unless|otherwise|only|note|please note|this|these|that|if not|in (?:that|this|such) cases?|also|additionally|unfortunately)\b)/i;
const DENIES =
  /\b(?:cannot|can[’']t|may not|not (?:be|eligible|accepted|apply|covered)|except|exclud\w+|non-\w+able)\b/i;

interface Section {
  headings: Heading[];
  blocks: Block[];
}

export function toPassages(pieces: Piece[], title: string): Omit<Passage, "page" | "url">[] {
  const passages = sectionsOf(pieces).flatMap(({ headings, blocks }) => {
    const names = headings.map(({ text }) => cut(text, MAX_LABEL_LENGTH));
    const heading = names.at(-1)?.replace(/\s*:$/, "") ?? title;
    const within = names.slice(0, -1).filter((name) => name !== title);
    return splitLong(blocks).map((part) => ({ id: idOf([...within, heading], part), within, heading, blocks: part }));
  });
  return [...new Map(passages.map((passage) => [passage.id, passage])).values()];
}

function sectionsOf(pieces: Piece[]): Section[] {
  let section: Section = { headings: [], blocks: [] };
  const sections = [section];
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind !== "heading") {
      section.blocks.push(piece);
    } else if (opensSection(piece, pieces[index + 1], section)) {
      section = { headings: [...section.headings.filter(({ level }) => level < piece.level), piece], blocks: [] };
      sections.push(section);
    } else if (!piece.isLeadIn) {
      section.blocks.push({ kind: "paragraph", text: piece.text });
    }
  }
  return sections.filter(({ blocks }) => blocks.length > 0);
}

function opensSection(heading: Heading, next: Piece | undefined, current: Section): boolean {
  const isMidSection = current.blocks.length > 0;
  if (isMidSection && LIMITING_HEADING.test(heading.text)) return false;
  // A heading with nothing under it is a line that the page set large. Its words belong to the text above.
  return heading.level === 1 || (next !== undefined && (next.kind !== "heading" || next.level > heading.level));
}

function splitLong(blocks: Block[]): Block[][] {
  const parts: Block[][] = [];
  const isLong = textOf(blocks).length > LONG_SECTION;
  let length = 0;
  for (const block of blocks.map(cutBlock)) {
    const size = textOf([block]).length;
    const part = parts.at(-1);
    const mayStartPart = isLong && length >= LONG_SECTION / 2 && standsAlone(block, part?.at(-1));
    if (part && !mayStartPart && length + size <= MAX_TEXT_LENGTH) {
      part.push(block);
      length += size;
    } else {
      parts.push([block]);
      length = size;
    }
  }
  return parts;
}

function standsAlone(block: Block, previous: Block | undefined): boolean {
  const isIntroduced = previous?.kind === "paragraph" && !/[.!。)”"]$/.test(previous.text);
  return (
    block.kind === "paragraph" && !isIntroduced && !LIMITING_PARAGRAPH.test(block.text) && !DENIES.test(block.text)
  );
}

function cutBlock(block: Block): Block {
  const text = textOf([block]);
  return text.length > MAX_TEXT_LENGTH ? { kind: "paragraph", text: cut(text, MAX_TEXT_LENGTH) } : block;
}

export function idOf(headings: string[], blocks: Block[]): string {
  const words = [...headings, textOf(blocks)].join(" ").replace(/\s+/g, " ");
  return `p${createHash("sha256").update(words).digest("hex").slice(0, 10)}`;
}
