// A section that lists exceptions belongs with the rule that it limits, which is not always the one above it.

import { textOf } from "../../../tools/policy/records.ts";
import { MATTERS } from "./limiting-sections.ts";
import type { Body, Heading } from "./piece.ts";
import type { Section } from "./sections.ts";

const EXCEPTION_HEADING =
  /^[\d.)\s]*(?:exceptions?|exclusions?|restrictions?|non-? ?(?:returnable|refundable)|(?:what(?:.s| is) )?not (?:covered|eligible)|items (?:that )?(?:we )?can(?:no|.)t|excepciones|exclusiones|ausnahmen)\b[^?]{0,70}$/i;

interface Ruled {
  sections: Section[];
  /** For a rule, the section further down that has its exceptions. */
  exceptionsTo: Map<Section, Section>;
}

export function withExceptions(all: Section[]): Ruled {
  const sections: Section[] = [];
  const exceptionsTo = new Map<Section, Section>();
  /** The rules read since the last list of exceptions. */
  let rules: { section: Section; named: RegExp }[] = [];
  for (const section of all) {
    const above = sections.at(-1);
    const heading = section.headings.at(-1);
    const text = textOf(section.bodies);
    if (!above || !heading || !EXCEPTION_HEADING.test(heading.text)) {
      sections.push(section);
      rules.push(...MATTERS.filter(({ granted }) => granted.test(text)).map(({ named }) => ({ section, named })));
      continue;
    }
    const isItsChild = above.headings.length > 1 && section.headings.at(-2) === above.headings.at(-1);
    const words = `${section.headings.map((each) => each.text).join(" ")} ${text}`;
    const limited = isItsChild ? [] : rules.filter(({ named }) => named.test(words)).map((rule) => rule.section);
    const joinsAbove = limited.length === 0 || limited.includes(above);
    if (joinsAbove) join(above, heading, section.bodies);
    else sections.push(section);
    for (const rule of limited.filter((other) => other !== above)) exceptionsTo.set(rule, section);
    rules = [];
  }
  return { sections, exceptionsTo };
}

function join(above: Section, heading: Heading, bodies: Body[]): void {
  if (!heading.isLeadIn) above.bodies.push({ kind: "paragraph", text: heading.text });
  for (const body of bodies) above.bodies.push(body);
}
