// Many pages are typed with no markup at all: a short line or a question, and under it the answer.

import { BOLD_LEVEL, MAX_HEADING_LENGTH, type Piece } from "./piece.ts";

/** One such line may be chance. Several are how the page is laid out. */
const MIN_TO_BE_A_PATTERN = 3;
const TITLE = /^(?:\d{1,2}[.)] )?\p{Lu}[^.,;:!@\d]{2,50}$/u;
const MAX_TITLE_WORDS = 7;
const PROSE = /^.{30,}[.!:。]/su;

export function withUnmarkedHeadings(pieces: Piece[]): Piece[] {
  const titles = pieces.map((piece, index) => titleIn(piece, pieces[index - 1], pieces[index + 1]));
  if (titles.filter(Boolean).length < MIN_TO_BE_A_PATTERN) return pieces;
  return pieces.flatMap((piece, index): Piece[] => {
    const title = titles[index];
    if (!title || piece.kind !== "paragraph") return [piece];
    const heading: Piece = { kind: "heading", level: BOLD_LEVEL, text: title };
    const rest = piece.text.slice(title.length + 1);
    return rest ? [heading, { ...piece, text: rest }] : [heading];
  });
}

function titleIn(piece: Piece, previous: Piece | undefined, next: Piece | undefined): string | undefined {
  // Right under a heading of the same rank, it is the start of that heading's answer.
  if (piece.kind !== "paragraph" || (previous?.kind === "heading" && previous.level >= BOLD_LEVEL - 1)) return;
  const [line = ""] = piece.text.split("\n", 1);
  const under = piece.text.slice(line.length + 1) || (next?.kind === "paragraph" ? next.text : "");
  if (/^[^.!]+[?？]$/.test(line) && line.length <= MAX_HEADING_LENGTH) {
    return under && !/[?？]$/.test(under) ? line : undefined;
  }
  return TITLE.test(line) && line.split(" ").length <= MAX_TITLE_WORDS && PROSE.test(under) ? line : undefined;
}
