// Finds the note that each mark on a page points to.

import { textOf } from "../../../tools/policy/records.ts";
import type { Body } from "./piece.ts";
import type { Section } from "./sections.ts";

const SIGN = String.raw`\*{1,3}|[†‡]{1,2}|[¹²³⁴-⁹]{1,2}|\[\^?\d{1,2}\]`;
const MARK = new RegExp(String.raw`(?<=[^\s*†‡] ?)(?:${SIGN})(?![\p{L}\p{N}*]| \d)`, "gu");
const OPENS_NOTE = new RegExp(String.raw`^\(?(${SIGN}|\d{1,2}(?=\)))(?!\*)`, "gmu");
/** "**Final sale**" typed into a page is emphasis. */
const WRAPPED_IN_STARS = /(?<!\S)\*+[^\s*][^*\n]*\*+/g;

/** What a mark is on: a block, or a section when it is on the heading. */
export type Marked = Body | Section;

/** The notes of everything that has a mark. A mark's note is the nearest after it. */
export function footnotesOf(sections: Section[]): Map<Marked, Body[]> {
  const found = new Map<Marked, Body[]>();
  const nextNotes = new Map<string, Body>();
  for (const section of sections.toReversed()) {
    // Editors drop a note's own sign, and then only its italics are left to tell it by.
    let finePrint: Body | undefined;
    const link = (marked: Marked, marks: string[]): void => {
      const notes = marks.flatMap((mark) => nextNotes.get(mark) ?? (/\d/.test(mark) ? [] : (finePrint ?? [])));
      if (notes.length > 0) found.set(marked, [...new Set(notes)]);
    };
    for (const body of section.bodies.toReversed()) {
      const notes = new Map(notesIn(body, section));
      const raised = body.raised?.filter((figure) => !notes.has(figure)) ?? [];
      link(body, [...marksIn(textOf([body])), ...raised]);
      for (const [mark, note] of notes) nextNotes.set(mark, note);
      if (body.isFinePrint && body.kind === "paragraph") finePrint = body;
    }
    link(section, marksIn(section.headings.map(({ text }) => text).join(" ")));
  }
  return found;
}

/** "[1]", "¹" and a raised 1 are one mark. */
function plainMark(sign: string): string {
  return sign.normalize("NFKC").replace(/[[\]^]/g, "");
}

function marksIn(text: string): string[] {
  return (text.replace(WRAPPED_IN_STARS, "").match(MARK) ?? []).map(plainMark);
}

function notesIn(body: Body, { headings, bodies }: Section): [mark: string, note: Body][] {
  if (body.kind === "paragraph") {
    const signs = [...body.text.matchAll(OPENS_NOTE)].map(([, sign = ""]) => plainMark(sign));
    const figures = body.raised?.filter((figure) => body.text.startsWith(figure)) ?? [];
    return [...signs, ...figures].map((mark) => [mark, body]);
  }
  if (body.kind !== "list") return [];
  // Markdown takes a note that opens with a star and a space for a list of one item.
  if (!body.ordered) return body.items.length === 1 && body === bodies.at(-1) ? [["*", body]] : [];
  if (!body.isFinePrint && !/^(?:foot)?notes\b/i.test(headings.at(-1)?.text ?? "")) return [];
  return body.items.map((text, index) => [String(index + 1), { kind: "paragraph", text }]);
}
