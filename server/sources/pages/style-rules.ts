// The rules of a page's <style> elements that bear on whether an element is seen.

import { type AtRule, type Container, CssSyntaxError, type Declaration, parse, type Root, type Rule } from "postcss";
import { attribute, type Element, elementsIn, rawText } from "./dom.ts";
import { specificity } from "./selectors.ts";

export interface StyleRule {
  selector: string;
  property: string;
  hides: boolean;
  isImportant: boolean;
  specificity: number;
  /** Its place among all the page's rules. */
  order: number;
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

export function readStyleRules(html: Element): StyleRule[] {
  const rules: Omit<StyleRule, "order">[] = [];
  for (const style of elementsIn(html, "style")) {
    for (const root of parseSheet(rawText(style))) {
      root.walkDecls((declaration) => {
        for (const rule of toRules(declaration, attribute(style, "media") ?? "")) rules.push(rule);
      });
    }
  }
  return rules.map((rule, order) => ({ ...rule, order }));
}

/** A browser drops only the rule that is at fault, while the parser refuses the whole sheet. */
function parseSheet(source: string): Root[] {
  const css = source.replace(/<!--|-->/g, "");
  const whole = parseCss(css);
  return whole ? [whole] : splitIntoRules(css).flatMap((rule) => parseCss(rule) ?? []);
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

function toRules(declaration: Declaration, media: string): Omit<StyleRule, "order">[] {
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
