// Which elements a page's style hides.

import { type AtRule, type Container, CssSyntaxError, type Declaration, parse, type Root, type Rule } from "postcss";
import { InputError } from "../../../errors.ts";
import {
  attribute,
  childElements,
  compileSelector,
  type Element,
  type ElementTest,
  elementBefore,
  find,
  findAll,
  matches,
  memoize,
  parentElement,
  rawText,
} from "./dom.ts";
import { isPanel } from "./headings.ts";

/** Rules times the elements that each is tried on. A large theme needs a small part of this. */
const MAX_TRIES = 5_000_000;

interface CompiledRule extends StyleRule {
  /** Its place among all the page's rules. */
  order: number;
  picks(element: Element): boolean;
}

/** `linkedRules` are those of the style sheets that the page links to, where they could be fetched. */
export function hiddenByStyle(name: string, html: Element, linkedRules: StyleRule[] = []): ElementTest {
  const ownRules = findAll(html, "style").flatMap((style) => readStyleRules(rawText(style), attribute(style, "media")));
  const rulesByName = indexRules([...withoutToggles(linkedRules), ...ownRules]);
  let tries = 0;
  return memoize((element) => {
    const candidates = namesToLookUp(element).flatMap((key) => rulesByName.get(key) ?? []);
    tries += candidates.length;
    if (tries > MAX_TRIES) {
      throw new InputError("too_large", `${name} has too many style rules to tell what they hide. Save only its text.`);
    }
    if (!candidates.some((rule) => rule.hides && rule.picks(element))) return false;
    const winners = findWinners(candidates.filter((rule) => rule.picks(element)));
    return winners.some((rule) => rule.hides && isInForce(rule, element)) && !isShownLater(element);
  });
}

/** A theme hides much that its script shows on a tap, and then it has another rule that shows the same thing. */
function withoutToggles(rules: StyleRule[]): StyleRule[] {
  const toKey = ({ property, selector }: StyleRule): string => `${property} ${requiredName(selector)}`;
  const shown = new Set(rules.filter(({ hides }) => !hides).map(toKey));
  return rules.filter((rule) => !rule.hides || !shown.has(toKey(rule)));
}

/** Only the properties that some rule hides by are worth looking at. */
function indexRules(rules: StyleRule[]): Map<string, CompiledRule[]> {
  const hiding = new Set(rules.filter(({ hides }) => hides).map(({ property }) => property));
  const index = new Map<string, CompiledRule[]>();
  for (const [order, rule] of rules.filter(({ property }) => hiding.has(property)).entries()) {
    const key = requiredName(rule.selector);
    if (!index.has(key)) index.set(key, []);
    index.get(key)?.push({ ...rule, order, picks: compileIfValid(rule.selector) });
  }
  return index;
}

/** The rule that decides each property. */
function findWinners(rules: CompiledRule[]): StyleRule[] {
  const weakestFirst = rules.toSorted(
    (a, b) => Number(a.isImportant) - Number(b.isImportant) || a.specificity - b.specificity || a.order - b.order,
  );
  return [...new Map(weakestFirst.map((rule) => [rule.property, rule])).values()];
}

function isInForce({ property, isImportant }: StyleRule, element: Element): boolean {
  // A wrapper may have no size only to close the gaps between children that set their own.
  if (property === "font-size" && childElements(element).length > 0) return false;
  const inline = attribute(element, "style")?.toLowerCase().split(";") ?? [];
  const own = inline.find((declaration) => declaration.split(":")[0]?.trim() === property);
  return own === undefined || isImportant || /:\s*0[a-z]*\s*$/.test(own);
}

/** An accordion's answer is one tap away, and a theme may hide the whole page until its fonts have loaded. */
function isShownLater(element: Element): boolean {
  const isWholePage = matches(element, "html, body, main") || find(element, "main") !== undefined;
  return isWholePage || isPanel(element) || isOnlyAnswer(element);
}

/** All that stands between a question and the next, or the end of its box. */
function isOnlyAnswer(element: Element): boolean {
  const isQuestion = (one: Element | undefined): boolean =>
    one !== undefined && /[?？]\W*$/.test(rawText(one).slice(-20));
  if (!isQuestion(elementBefore(element))) return false;
  const siblings = childElements(parentElement(element));
  const next = siblings[siblings.indexOf(element) + 1];
  return next === undefined || isQuestion(next);
}

// The rules of a page's <style> elements that bear on whether an element is seen.

export interface StyleRule {
  selector: string;
  property: string;
  hides: boolean;
  isImportant: boolean;
  specificity: number;
}

const FAR_AWAY = /^-\d{4,}/;
const NOTHING = /^0(?:\.0+)?(?:[a-z]+|%)?$/;
/** For each property, the values that hide an element. */
const HIDING = new Map([
  ["display", /^none$/],
  ["visibility", /^(?:hidden|collapse)$/],
  ["content-visibility", /^hidden$/],
  ["opacity", NOTHING],
  ["font-size", NOTHING],
  ["height", NOTHING],
  ["max-height", NOTHING],
  ["clip", /^rect\((?:[01](?:px)?[, ]*){4}\)$/],
  ["left", FAR_AWAY],
  ["top", FAR_AWAY],
  ["text-indent", FAR_AWAY],
]);
/** A theme hides these only until its script has run, or until they are scrolled to. */
const AWAITS_A_SCRIPT = /animat|elementor-invisible|cloak|reveal|fade|lazy|data-aos|\.wow\b|no-js|scroll-trigger/i;
/** States that a visitor brings about with the pointer or the keyboard. */
const VISITORS_STATE = /(?<!\():(?:hover|focus(?:-within|-visible)?|checked|target)\b|(?<!\()\[open\]/g;

export function readStyleRules(source: string, media = ""): StyleRule[] {
  const css = source.replace(/<!--|-->/g, "");
  const whole = parseCss(css);
  const rules: StyleRule[][] = [];
  // A browser drops only the rule that is at fault, while the parser refuses the whole sheet.
  for (const root of whole ? [whole] : splitIntoRules(css).map(parseCss)) {
    root?.walkDecls((declaration) => void rules.push(toRules(declaration, media)));
  }
  return rules.flat();
}

function parseCss(css: string): Root | undefined {
  try {
    return parse(css, { map: false });
  } catch (error) {
    if (error instanceof CssSyntaxError) return undefined;
    throw error;
  }
}

function splitIntoRules(css: string): string[] {
  const rules: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
    depth = Math.max(0, depth + (brace === "{" ? 1 : -1));
    if (depth > 0) continue;
    rules.push(css.slice(start, index + 1));
    start = index + 1;
  }
  return [...rules, css.slice(start) + "}".repeat(depth)];
}

function toRules(declaration: Declaration, media: string): StyleRule[] {
  const property = declaration.prop.toLowerCase();
  const hides = HIDING.get(property)?.test(declaration.value.trim().toLowerCase());
  if (hides === undefined || declaration.parent?.type !== "rule") return [];
  const rule = declaration.parent as Rule;
  const conditions = findConditions(rule.parent);
  if (!conditions) return [];
  const queries = [media, ...conditions].map((query) => query.trim().toLowerCase());
  if (queries.some((query) => /^(?:only )?print$/.test(query))) return [];
  // What is hidden only at some widths is seen at the others.
  const isAlways = queries.every((query) => /^(?:|(?:only )?screen|all)$/.test(query));
  if (hides && (!isAlways || !takesEffect(property, rule))) return [];
  const selectors = rule.selectors.filter((selector) => !hides || !AWAITS_A_SCRIPT.test(selector));
  return selectors.map((selector) => ({
    selector: hides ? selector : selector.replace(VISITORS_STATE, ":is(*)"),
    property,
    hides,
    isImportant: declaration.important === true,
    specificity: specificity(selector),
  }));
}

/** The queries of the at-rules around a rule. Undefined for a rule that is nested in another, or is a keyframe. */
function findConditions(container: Container | undefined): string[] | undefined {
  if (!container || container.type === "root") return [];
  const { type, name = "", params, parent } = container as AtRule;
  if (type !== "atrule" || /keyframes$/i.test(name)) return undefined;
  const outer = findConditions(parent);
  return outer && (/^(?:layer|supports)$/i.test(name) ? outer : [...outer, params]);
}

/** Text spills out of a box that has no height unless it is clipped, and what has a transition is on its way in. */
function takesEffect(property: string, rule: Rule): boolean {
  const has = (pattern: RegExp): boolean => rule.some((node) => node.type === "decl" && pattern.test(String(node)));
  if (property === "opacity") return !has(/^(?:transition|animation)/i);
  return !property.endsWith("height") || has(/^overflow(?:-y)?\s*:\s*(?:hidden|clip)/i);
}

/** A selector that the library cannot use, such as one for `::before`, picks no element. */
function compileIfValid(selector: string): ElementTest {
  try {
    return compileSelector(selector);
  } catch {
    return () => false;
  }
}

/** As one number: ids count for most, then classes, attributes and states, then tags. */
function specificity(selector: string): number {
  const plain = selector.replace(/\\.|:where\([^()]*\)|:(?:not|is|has)(?=\()/g, "").replace(/\[[^[\]]*\]/g, ".a");
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.:]/g) * 100 + count(/(?:^|[\s>+~(])[a-z]/gi);
}

/** A class, id or tag that an element must have to be picked, as ".name", "#name" or "name". Empty when there is none. */
function requiredName(selector: string): string {
  if (selector.includes("\\")) return "";
  const outside = selector.replace(/\[[^[\]]*\]/g, "").replace(/\(.*\)/s, "( ");
  const subject = outside.split(/[\s>+~]/).at(-1) ?? "";
  return /[.#][\p{L}\p{N}_-]+/u.exec(subject)?.[0] ?? /^[a-z][\w-]*/.exec(subject)?.[0] ?? "";
}

/** Each of the values of `requiredName` that this element meets. */
function namesToLookUp(element: Element): string[] {
  const classes = attribute(element, "class")?.split(/\s+/) ?? [];
  return ["", element.tagName, `#${attribute(element, "id") ?? ""}`, ...classes.map((name) => `.${name}`)];
}
