// Groups a page's pieces under their headings.

import { ACCORDION_LEVEL, type Body, type Heading, type Piece } from "./piece.ts";

export interface Section {
  /** Outermost first. */
  headings: Heading[];
  bodies: Body[];
}

const MAX_HEADINGS_ABOVE = 6;
const REMARK_HEADING = /^\W*(?:important|(?:please )?note|n\.?b|attention|à noter|nota|hinweis)(?!\p{L})[^?]{0,30}$/iu;
const DATE_HEADING = /^(?:last (?:updated|modified|revised)|effective date)/i;
/** The small word above a page's title, such as "Support". */
const EYEBROW = /^[^.!?\d]{1,30}$/;

export function sectionsOf(all: Piece[]): Section[] {
  const pieces = withoutEyebrow(all);
  let section: Section = { headings: [], bodies: [] };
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
      section = { headings: [...above, heading], bodies: [] };
      sections.push(section);
    } else if (!piece.isLeadIn) {
      section.bodies.push({ kind: "paragraph", text: piece.text });
    }
  }
  return sections.filter(({ bodies }) => bodies.length > 0);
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
