// A section such as "Final sale" takes back part of what another grants, wherever on the page the two stand.

import { textOf } from "../../../tools/policy/records.ts";
import type { Section } from "./sections.ts";

interface Matter {
  /** How a rule grants it. */
  granted: RegExp;
  /** Any word for it. */
  named: RegExp;
  /** The heading of a section that limits it. */
  limitHeading: RegExp;
  /** How a section says that some things do not get it. */
  denied?: RegExp;
}

export const MATTERS: Matter[] = [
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

/** For each section that grants something, the sections that limit it. Those whose headings say so come first. */
export function findLimitingSections(sections: Section[]): Map<Section, Section[]> {
  const limitsByRule = new Map<Section, Section[]>();
  for (const matter of MATTERS) {
    const headed = new Set(sections.filter(({ headings }) => matter.limitHeading.test(headings.at(-1)?.text ?? "")));
    const others = sections.filter((section) => !headed.has(section));
    const rules = new Set(others.filter(({ bodies }) => matter.granted.test(textOf(bodies))));
    const denying = others.filter((section) => !rules.has(section) && denies(section, matter));
    const limits = [...headed, ...denying].slice(0, MAX_LIMITING_SECTIONS);
    for (const rule of rules) limitsByRule.set(rule, [...(limitsByRule.get(rule) ?? []), ...limits]);
  }
  return limitsByRule;
}

function denies({ bodies }: Section, { denied }: Matter): boolean {
  const text = textOf(bodies);
  return denied !== undefined && text.length <= MAX_DENIAL_LENGTH && denied.test(text);
}
