// A section that lists exceptions belongs with the rule that it limits, which is not always the one above it.

import { textOf } from "../../../tools/policy/records.ts";
import type { Section } from "./sections.ts";

const EXCEPTION_HEADING =
  /^[\d.)\s]*(?:exceptions?|exclusions?|restrictions?|non-? ?(?:returnable|refundable)|(?:what(?:.s| is) )?not (?:covered|eligible)|items (?:that )?(?:we )?can(?:no|.)t|excepciones|exclusiones|ausnahmen)\b[^?]{0,70}$/i;
const MATTERS = [
  {
    granted:
      /\b(?:(?:can|may|days to) (?:be )?return|accepts? returns|returns are accepted|day return|pouvez retourner)/i,
    named: /return|refund|exchang|retour/i,
  },
  { granted: /\b(?:comes? with|is covered|are covered|warrants|warranty covers)\b/i, named: /warrant|cover/i },
];
const MAX_SECTIONS_APART = 12;

export interface Ruled {
  sections: Section[];
  /** For a rule, the section further down that has its exceptions. */
  exceptionsTo: Map<Section, Section>;
}

export function withExceptions(all: Section[]): Ruled {
  const sections: Section[] = [];
  const exceptionsTo = new Map<Section, Section>();
  for (const section of all) {
    const above = sections.at(-1);
    const heading = section.headings.at(-1);
    if (!above || !heading || !EXCEPTION_HEADING.test(heading.text)) {
      sections.push(section);
      continue;
    }
    const rules = rulesLimitedBy(section, sections.slice(-MAX_SECTIONS_APART));
    const isItsChild = above.headings.length > 1 && section.headings.at(-2) === above.headings.at(-1);
    const joinsAbove = isItsChild || rules.length === 0 || rules.includes(above);
    if (!joinsAbove) sections.push(section);
    else if (heading.isLeadIn) above.bodies = [...above.bodies, ...section.bodies];
    else above.bodies = [...above.bodies, { kind: "paragraph", text: heading.text }, ...section.bodies];
    for (const rule of isItsChild ? [] : rules) {
      if (!exceptionsTo.has(rule) && !(joinsAbove && rule === above)) exceptionsTo.set(rule, section);
    }
  }
  return { sections, exceptionsTo };
}

function rulesLimitedBy({ headings, bodies }: Section, earlier: Section[]): Section[] {
  const words = `${headings.map(({ text }) => text).join(" ")} ${textOf(bodies)}`;
  const matters = MATTERS.filter(({ named }) => named.test(words));
  return earlier.filter((section) => matters.some(({ granted }) => granted.test(textOf(section.bodies))));
}
