// Which elements a page's own style hides. A style sheet that it only links to is not fetched.

import { InputError } from "../../errors.ts";
import { isPanel } from "./accordions.ts";
import { attribute, type Element, elementBefore, find, isElement, parentOf, perElement, rawText } from "./dom.ts";
import { compileSelector, namesToLookUp, requiredName } from "./selectors.ts";
import { readStyleRules, type StyleRule } from "./style-rules.ts";

/** Rules times the elements that each is tried on. A large theme needs a small part of this. */
const MAX_TRIES = 5_000_000;

interface CompiledRule extends StyleRule {
  picks(element: Element): boolean;
}

export function hiddenByStyle(name: string, html: Element): (element: Element) => boolean {
  const rulesByName = indexRules(readStyleRules(html));
  let tries = 0;
  return perElement((element) => {
    const candidates = namesToLookUp(element).flatMap((key) => rulesByName.get(key) ?? []);
    tries += candidates.length;
    if (tries > MAX_TRIES) {
      throw new InputError("too_large", `${name} has too many style rules to tell what they hide. Save only its text.`);
    }
    if (!candidates.some((rule) => rule.hides && rule.picks(element))) return false;
    const winners = findWinners(candidates.filter((rule) => rule.picks(element)));
    return winners.some((rule) => rule.hides && holds(rule, element)) && !isShownLater(element);
  });
}

/** Only the properties that some rule hides by are worth looking at. */
function indexRules(rules: StyleRule[]): Map<string, CompiledRule[]> {
  const hiding = new Set(rules.filter(({ hides }) => hides).map(({ property }) => property));
  const index = new Map<string, CompiledRule[]>();
  for (const rule of rules.filter(({ property }) => hiding.has(property))) {
    const key = requiredName(rule.selector);
    if (!index.has(key)) index.set(key, []);
    index.get(key)?.push({ ...rule, picks: compileSelector(rule.selector) });
  }
  return index;
}

/** The rule that decides each property. */
function findWinners(rules: StyleRule[]): StyleRule[] {
  const weakestFirst = rules.toSorted(
    (a, b) => Number(a.isImportant) - Number(b.isImportant) || a.specificity - b.specificity || a.order - b.order,
  );
  return [...new Map(weakestFirst.map((rule) => [rule.property, rule])).values()];
}

function holds({ property, isImportant }: StyleRule, element: Element): boolean {
  // A wrapper may have no size only to close the gaps between children that set their own.
  if (property === "font-size" && element.childNodes.some(isElement)) return false;
  const inline = attribute(element, "style")?.toLowerCase().split(";") ?? [];
  const own = inline.find((declaration) => declaration.split(":")[0]?.trim() === property);
  return own === undefined || isImportant || /:\s*0[a-z]*\s*$/.test(own);
}

/** An accordion's answer is one tap away, and a theme may hide the whole page until its fonts have loaded. */
function isShownLater(element: Element): boolean {
  const isMain = (inner: Element): boolean => inner.tagName === "main";
  const isWholePage = /^(?:html|body)$/.test(element.tagName) || isMain(element) || find(element, isMain) !== undefined;
  return isWholePage || isPanel(element) || isOnlyAnswer(element);
}

/** All that stands between a question and the next, or the end of its box. */
function isOnlyAnswer(element: Element): boolean {
  const isQuestion = (one: Element | undefined): boolean =>
    one !== undefined && /[?？]\W*$/.test(rawText(one).slice(-20));
  if (!isQuestion(elementBefore(element))) return false;
  const siblings = parentOf(element)?.childNodes.filter(isElement) ?? [];
  const next = siblings[siblings.indexOf(element) + 1];
  return next === undefined || isQuestion(next);
}
