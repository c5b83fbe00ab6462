// Makes a page's passages: each a section or a part of one, with whatever limits it.

import { createHash } from "node:crypto";
import { type Block, joinBlocks, type Limit } from "../../../../tools/policy/records.ts";
import { cut } from "../../../../tools/text/cut.ts";
import { InputError } from "../../../errors.ts";
import type { Page } from "../../entries.ts";
import { MAX_LABEL_LENGTH, MAX_PAGE_BYTES, MAX_TEXT_LENGTH } from "../../limits.ts";
import { memoize } from "./dom.ts";
import { joinExceptions, linkFootnotes, linkLimitingSections, type Marked } from "./exceptions.ts";
import { isSizeChart } from "./html.ts";
import type { Body, Piece } from "./piece.ts";
import { groupIntoSections, type Section, splitLong } from "./sections.ts";

type PagePassage = Page["passages"][number];
type Place = Pick<PagePassage, "within" | "heading" | "anchor">;

/** An answer this long to the same question is the same answer, whichever group it is listed in. */
const MIN_LENGTH_OF_A_REPEAT = 80;
const MAX_LIMITS = 4;
/** Of a longer section of exceptions, only its opening parts are quoted after the rule, under its heading and link. */
const MAX_LIMIT_LENGTH = 4000;
/** Each rule carries a copy of what limits it, so a page of many rules can grow to many times its size. */
const MAX_COPIED_LENGTH = 4 * MAX_PAGE_BYTES;
const TOO_MANY_COPIES = "has too many rules with long exceptions. Split it into smaller pages.";

export function toPassages(name: string, pieces: Piece[], title: string): PagePassage[] {
  const all = groupIntoSections(pieces).map((section) => withoutDecoration(section, title));
  const sections = joinExceptions(all.filter(({ bodies }) => bodies.length > 0));
  linkLimitingSections(sections);
  const footnotes = linkFootnotes(sections);
  const splitOnce = memoize((section: Section) => splitSection(section, title, footnotes));
  let copiedLength = 0;

  const passages = sections.flatMap((section) => {
    const exceptions = [...section.limitedBy].flatMap((other) => takeOpening(splitOnce(other)));
    return splitOnce(section).map(({ place, bodies }) => {
      const notes = new Set([section, ...bodies].flatMap((marked) => footnotes.get(marked) ?? []));
      const limits = [
        ...[...notes].slice(0, MAX_LIMITS).map((note) => toLimit("footnote", { ...place, anchor: undefined }, [note])),
        ...exceptions.map((part) => toLimit("exceptions", part.place, part.bodies)),
      ];
      copiedLength += joinBlocks(limits.flatMap(({ blocks }) => blocks)).length;
      if (copiedLength > MAX_COPIED_LENGTH) throw new InputError("too_large", `${name} ${TOO_MANY_COPIES}`);
      return toPassage(place, bodies, limits);
    });
  });
  return withoutRepeats(passages);
}

function withoutDecoration(section: Section, title: string): Section {
  const names = [title, ...section.headings.map(({ text }) => text)];
  const isContent = (body: Body): boolean =>
    body.kind === "picture" ? isSizeChart(body, names) : /[\p{L}\p{N}]/u.test(joinBlocks([body]));
  return { ...section, bodies: section.bodies.filter(isContent) };
}

function toPlace({ headings }: Section, title: string): Place {
  const names = headings.map(({ text }) => cut(text, MAX_LABEL_LENGTH).replace(/\s*:$/, ""));
  const within = names.slice(0, -1).filter((name) => name !== title);
  return { within, heading: names.at(-1) || title, anchor: headings.at(-1)?.anchor };
}

interface Part {
  place: Place;
  bodies: Body[];
  length: number;
}

function splitSection(section: Section, title: string, footnotes: Map<Marked, Body[]>): Part[] {
  const place = toPlace(section, title);
  const own = new Set(section.bodies);
  const hasFootnote = section.bodies.some((body) => footnotes.get(body)?.some((note) => own.has(note)));
  const usual = place.heading === title ? "unheaded" : "headed";
  return splitLong(section.bodies, hasFootnote ? "footnoted" : usual).map((bodies, index) => ({
    place: index === 0 ? place : { ...place, anchor: undefined },
    bodies,
    length: joinBlocks(bodies).length,
  }));
}

function takeOpening(parts: Part[]): Part[] {
  let length = 0;
  const end = parts.findIndex((part) => {
    length += part.length;
    return length > MAX_LIMIT_LENGTH;
  });
  return end < 0 ? parts : parts.slice(0, Math.max(1, end));
}

function toLimit(kind: Limit["kind"], place: Place, bodies: Body[]): Limit {
  return { ...toPassage(place, bodies, []), kind };
}

function toPassage(place: Place, bodies: Body[], limits: Limit[]): PagePassage {
  const blocks = bodies.map(toBlock);
  const isAnAnswer = /[?？]$/.test(place.heading) && joinBlocks(blocks).length >= MIN_LENGTH_OF_A_REPEAT;
  const names = [...(isAnAnswer ? [] : place.within), place.heading, ...limits.map(({ id }) => id)];
  return { id: hashPassage(names, blocks), ...place, blocks, ...(limits.length > 0 && { limits }) };
}

function toBlock({ raised: _, isFinePrint: __, ...block }: Body): Block {
  const text = joinBlocks([block]);
  return text.length > MAX_TEXT_LENGTH ? { kind: "paragraph", text: cut(text, MAX_TEXT_LENGTH) } : block;
}

/** A theme may print a page twice, once for phones and inside one more wrapper with a title of its own. */
function withoutRepeats(passages: PagePassage[]): PagePassage[] {
  const seen = new Set<string>();
  return passages.filter(({ id, within, heading, blocks }) => {
    const words = `${heading} ${joinBlocks(blocks).replace(/\s+/g, " ") || id}`;
    const [own = words, ...shorter] = [...within, ""].map((_, depth) => [...within.slice(depth), words].join("\n"));
    const isRepeat = [id, own, ...shorter].some((key) => seen.has(key));
    seen.add(id).add(own);
    return !isRepeat;
  });
}

export function hashPassage(headings: string[], blocks: Block[]): string {
  const pictures = blocks.flatMap((block) => (block.kind === "picture" ? block.url : []));
  const words = [...headings, joinBlocks(blocks), ...pictures].join(" ").replace(/\s+/g, " ");
  return `p${createHash("sha256").update(words).digest("hex").slice(0, 10)}`;
}
