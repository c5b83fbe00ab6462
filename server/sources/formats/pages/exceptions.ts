// What takes back part of a rule, wherever on the page it stands: a section such as "Final sale", a list of exceptions,
// or a footnote.

import { joinBlocks } from "../../../../tools/policy/records.ts";
import type { Body } from "./piece.ts";
import type { Section } from "./sections.ts";

interface Benefit {
  /** How a rule grants it. */
  granted: RegExp;
  /** Any word for it. */
  named: RegExp;
  /** The heading of a section that limits it. */
  limitHeading: RegExp;
  /** How a section says that some things do not get it. */
  denied?: RegExp;
}

const BENEFITS: Benefit[] = [
  {
    granted:
      /\b(?:(?:can|may|days to) (?:be )?return|(?<!(?:not|n[’']t) )accepts? returns|returns are accepted|day return|(?<!not be )return(?:s|ed)?\b[^.]{0,60}\bwithin \d+|pouvez retourner|jours pour (?:nous )?retourner|puedes? devolver|días para devolver|innerhalb von \d+ Tagen[^.]{0,60}zurück|\d+ Tage Rückgabe)/i,
    named: /return|refund|exchang|retour/i,
    limitHeading:
      /\b(?:final[ -]sales?|sales? (?:are|is) final|non-? ?(?:returnable|refundable)|(?:can(?:no|.)t|not) be returned|(?:return|refund)s? (?:exceptions|exclusions|restrictions)|(?:excluded|exempt|ineligible) (?:items|products|goods)|ventes? (?:finale|ferme)s?|venta final|(?:umtausch|rückgabe|widerruf) ausgeschlossen|ausschluss)/i,
    denied:
      /\b(?:(?:are|is|considered|marked) (?:as )?(?:an? )?["“]?final[ -]sale|sales are final|non-? ?(?:returnable|refundable)|(?:can(?:no|.)t|can not|may not) be (?:returned|refunded)|(?:not |in)eligible for (?:a )?(?:return|refund)|excluded from (?:our )?return|(?:not|n[’']t|unable to) (?:accept (?:any )?returns|take back)|ne (?:sont|peuvent) (?:pas|ni) (?:être )?(?:repris|retourn|rembours)|no (?:se )?(?:admiten|aceptan|aceptamos) devoluci|(?:umtausch|rückgabe|widerruf) ausgeschlossen)/i,
  },
  {
    granted: /\b(?:comes? with|is covered|are covered|warrants|warranty covers)\b/i,
    named: /warrant|cover/i,
    limitHeading:
      /\b(?:warranty (?:exceptions|exclusions|limitations|does not cover)|voids? (?:the|my|your) warranty)/i,
  },
  {
    granted:
      /\b(?:we (?:ship|deliver) (?:worldwide|internationally|everywhere|to all)|worldwide (?:shipping|delivery))/i,
    named: /\bship|deliver/i,
    limitHeading:
      /\b(?:(?:shipping|delivery) (?:exceptions|exclusions|restrictions)|we (?:do not|don.t|can(?:no|.)t) (?:ship|deliver))/i,
  },
];

/** A longer section that only mentions an exception is about something else. */
const MAX_DENIAL_LENGTH = 500;
const MAX_LIMITING_SECTIONS = 3;

/** Links each section that grants something to those that limit it. Those whose headings say so come first. */
export function linkLimitingSections(sections: Section[]): void {
  for (const { granted, limitHeading, denied } of BENEFITS) {
    const headed = new Set(sections.filter(({ headings }) => limitHeading.test(headings.at(-1)?.text ?? "")));
    const others = sections.filter((section) => !headed.has(section));
    const rules = new Set(others.filter(({ bodies }) => granted.test(joinBlocks(bodies))));
    const denies = (text: string): boolean | undefined => text.length <= MAX_DENIAL_LENGTH && denied?.test(text);
    const denying = others.filter((section) => !rules.has(section) && denies(joinBlocks(section.bodies)));
    for (const limit of [...headed, ...denying].slice(0, MAX_LIMITING_SECTIONS)) {
      for (const rule of rules) rule.limitedBy.add(limit);
    }
  }
}

const EXCEPTION_HEADING =
  /^[\d.)\s]*(?:exceptions?|exclusions?|restrictions?|non-? ?(?:returnable|refundable)|(?:what(?:.s| is) )?not (?:covered|eligible)|items (?:that )?(?:we )?can(?:no|.)t|excepciones|exclusiones|ausnahmen)\b[^?]{0,70}$/i;

/** A section that lists exceptions belongs with the rule that it limits, which is not always the one above it. */
export function joinExceptions(all: Section[]): Section[] {
  const sections: Section[] = [];
  /** The rules read since the last list of exceptions. */
  let rules: { section: Section; named: RegExp }[] = [];
  for (const section of all) {
    const above = sections.at(-1);
    const heading = section.headings.at(-1);
    const text = joinBlocks(section.bodies);
    if (!above || !heading || !EXCEPTION_HEADING.test(heading.text)) {
      sections.push(section);
      rules.push(...BENEFITS.filter(({ granted }) => granted.test(text)).map(({ named }) => ({ section, named })));
      continue;
    }
    const isItsChild = above.headings.length > 1 && section.headings.at(-2) === above.headings.at(-1);
    const words = `${section.headings.map((each) => each.text).join(" ")} ${text}`;
    const limited = isItsChild ? [] : rules.filter(({ named }) => named.test(words)).map((rule) => rule.section);
    if (limited.length === 0 || limited.includes(above)) {
      if (!heading.isLeadIn) above.bodies.push({ kind: "paragraph", text: heading.text });
      for (const body of section.bodies) above.bodies.push(body);
    } else sections.push(section);
    for (const rule of limited) if (rule !== above) rule.limitedBy.add(section);
    rules = [];
  }
  return sections;
}

// Finds the note that each mark on a page points to.

const SIGN = String.raw`\*{1,3}|[†‡]{1,2}|[¹²³⁴-⁹]{1,2}|\[\^?\d{1,2}\]`;
const MARK = new RegExp(String.raw`(?<=[^\s*†‡] ?)(?:${SIGN})(?![\p{L}\p{N}*]| \d)`, "gu");
const OPENS_NOTE = new RegExp(String.raw`^\(?(${SIGN}|\d{1,2}(?=\)))(?!\*)`, "gmu");
/** "**Final sale**" typed into a page is emphasis. */
const WRAPPED_IN_STARS = /(?<!\S)\*+[^\s*][^*\n]*\*+/g;

/** What a mark is on: a block, or a section when it is on the heading. */
export type Marked = Body | Section;

/** The notes of everything that has a mark. A mark's note is the nearest after it. */
export function linkFootnotes(sections: Section[]): Map<Marked, Body[]> {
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
      const notes = new Map(findNotes(body, section));
      const raised = body.raised?.filter((figure) => !notes.has(figure)) ?? [];
      link(body, [...findMarks(joinBlocks([body])), ...raised]);
      for (const [mark, note] of notes) nextNotes.set(mark, note);
      if (body.isFinePrint && body.kind === "paragraph") finePrint = body;
    }
    link(section, findMarks(section.headings.map(({ text }) => text).join(" ")));
  }
  return found;
}

/** "[1]", "¹" and a raised 1 are one mark. */
function plainMark(sign: string): string {
  return sign.normalize("NFKC").replace(/[[\]^]/g, "");
}

function findMarks(text: string): string[] {
  return (text.replace(WRAPPED_IN_STARS, "").match(MARK) ?? []).map(plainMark);
}

function findNotes(body: Body, { headings, bodies }: Section): [mark: string, note: Body][] {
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
