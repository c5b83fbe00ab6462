// Groups a page's pieces under their headings, and splits a long section, never between a rule and its exception.

import { mayCutBefore } from "../../../../tools/policy/excerpt.ts";
import { joinBlocks } from "../../../../tools/policy/records.ts";
import { MAX_TEXT_LENGTH } from "../../limits.ts";
import { ACCORDION_LEVEL, BOLD_LEVEL, type Body, type Heading, MAX_HEADING_LENGTH, type Piece } from "./piece.ts";

export interface Section {
  /** Outermost first. */
  headings: Heading[];
  bodies: Body[];
  /** The sections that take back part of it, wherever on the page they stand. */
  limitedBy: Set<Section>;
}

const MAX_HEADINGS_ABOVE = 6;
const REMARK_HEADING = /^\W*(?:important|(?:please )?note|n\.?b|attention|à noter|nota|hinweis)(?!\p{L})[^?]{0,30}$/iu;
const DATE_HEADING = /^(?:last (?:updated|modified|revised)|effective date)/i;
/** The small word above a page's title, such as "Support". */
const EYEBROW = /^[^.!?\d]{1,30}$/;

export function groupIntoSections(all: Piece[]): Section[] {
  const pieces = withoutEyebrow(withUnmarkedHeadings(all));
  let section: Section = { headings: [], bodies: [], limitedBy: new Set() };
  const sections = [section];
  const title = pieces.find((piece) => piece.kind === "heading" && piece.level === 1);
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind !== "heading") {
      section.bodies.push(piece);
      continue;
    }
    const heading = asGroupTitle(piece, pieces[index + 1]);
    if (piece === title || opensSection(heading, pieces[index + 1], section)) {
      const above = section.headings.filter(({ level }) => level < heading.level).slice(-MAX_HEADINGS_ABOVE);
      section = { headings: [...above, heading], bodies: [], limitedBy: new Set() };
      sections.push(section);
    } else if (!piece.isLeadIn) {
      section.bodies.push({ kind: "paragraph", text: piece.text });
    }
  }
  return sections;
}

function withoutEyebrow(pieces: Piece[]): Piece[] {
  const [first, second] = pieces;
  const isAboveTitle = second?.kind === "heading" && second.level === 1;
  return isAboveTitle && first?.kind === "paragraph" && EYEBROW.test(first.text) ? pieces.slice(1) : pieces;
}

/** A bold line straight above a question is the title of its group, though nothing marks it as higher. */
function asGroupTitle(heading: Heading, next: Piece | undefined): Heading {
  const isAboveItsLike = next?.kind === "heading" && next.level >= ACCORDION_LEVEL && next.level <= heading.level;
  return isAboveItsLike && !heading.text.endsWith("?") ? { ...heading, level: next.level - 0.5 } : heading;
}

function opensSection(heading: Heading, next: Piece | undefined, current: Section): boolean {
  if (DATE_HEADING.test(heading.text)) return false;
  if (current.bodies.length > 0 && REMARK_HEADING.test(heading.text)) return false;
  // A heading with nothing under it is a line that the page set large. Its words belong to the text above.
  return next !== undefined && (next.kind !== "heading" || next.level > heading.level || DATE_HEADING.test(next.text));
}

/** One such line may be chance. Several are how the page is laid out. */
const MIN_TO_BE_A_PATTERN = 3;
const TITLE = /^(?:\d{1,2}[.)] )?\p{Lu}[^.,;:!@\d]{2,50}$/u;
const MAX_TITLE_WORDS = 7;
const PROSE = /^.{30,}[.!:。]/su;

/** Many pages are typed with no markup at all: a short line or a question, and under it the answer. */
function withUnmarkedHeadings(pieces: Piece[]): Piece[] {
  const titles = pieces.map((piece, index) => findUnmarkedTitle(piece, pieces[index - 1], pieces[index + 1]));
  if (titles.filter(Boolean).length < MIN_TO_BE_A_PATTERN) return pieces;
  return pieces.flatMap((piece, index): Piece[] => {
    const title = titles[index];
    if (!title || piece.kind !== "paragraph") return [piece];
    const heading: Piece = { kind: "heading", level: BOLD_LEVEL, text: title };
    const rest = piece.text.slice(title.length + 1);
    return rest ? [heading, { ...piece, text: rest }] : [heading];
  });
}

function findUnmarkedTitle(piece: Piece, previous: Piece | undefined, next: Piece | undefined): string | undefined {
  // Right under a heading of the same rank, it is the start of that heading's answer.
  if (piece.kind !== "paragraph" || (previous?.kind === "heading" && previous.level >= BOLD_LEVEL - 1)) return;
  const [line = ""] = piece.text.split("\n", 1);
  const under = piece.text.slice(line.length + 1) || (next?.kind === "paragraph" ? next.text : "");
  if (/^[^.!]+[?？]$/.test(line) && line.length <= MAX_HEADING_LENGTH) {
    return under && !/[?？]$/.test(under) ? line : undefined;
  }
  return TITLE.test(line) && line.split(" ").length <= MAX_TITLE_WORDS && PROSE.test(under) ? line : undefined;
}

/** A section stays in one part up to `whole` characters. Otherwise, a part goes on until it has `least`. */
const PART_LENGTHS = {
  headed: { whole: 2000, least: 1000 },
  // A page with no headings runs through many subjects, a paragraph or two to each.
  unheaded: { whole: 1000, least: 250 },
  // A footnote may limit any paragraph between its mark and itself.
  footnoted: { whole: 4000, least: 1000 },
};

export function splitLong(bodies: Body[], kind: keyof typeof PART_LENGTHS): Body[][] {
  const { whole, least } = PART_LENGTHS[kind];
  const parts: Body[][] = [];
  const isLong = joinBlocks(bodies).length > whole;
  let length = 0;
  for (const body of bodies) {
    const size = joinBlocks([body]).length;
    const part = parts.at(-1);
    const mayStartPart = isLong && length >= least && !body.isFinePrint && mayCutBefore(body, part?.at(-1));
    if (part && !mayStartPart && length + size <= MAX_TEXT_LENGTH) {
      part.push(body);
      length += size;
    } else {
      parts.push([body]);
      length = size;
    }
  }
  return parts;
}
