// Which elements head a part of a page, as a heading, an accordion's title or a tab, and how to link to one.

import {
  attribute,
  childElements,
  classAndId,
  closest,
  type Element,
  type ElementTest,
  elementBefore,
  find,
  findAll,
  isElement,
  matches,
  memoize,
  type Node,
  parentElement,
  rawText,
} from "./dom.ts";
import { ACCORDION_LEVEL } from "./piece.ts";

const MAX_WRAPPERS = 3;

function ownLevel(element: Element): number | undefined {
  if (/^h[1-6]$/.test(element.tagName)) return Number(element.tagName[1]);
  return attribute(element, "role") === "heading" ? Number(attribute(element, "aria-level")) || 2 : undefined;
}

export function findHeadingLevel(element: Element): number | undefined {
  const level = ownLevel(element);
  if (level) return isAButton(element) ? undefined : level;
  if (element.tagName === "dt") return ACCORDION_LEVEL;
  // Page builders style a plain element as a heading.
  const isStyled = matches(element, ".h2, .h3, .h4, .h5, .h6, .elementor-heading-title") && !endsASentence(element);
  if (!isAccordionTitle(element) && !isStyled) return undefined;
  const inner = find(element, "h1, h2, h3, h4, h5, h6, [role=heading]");
  // A wrapper may have a title's name and hold the answer too.
  const isWrapper = element.tagName === "div" && find(element, "p") && inner;
  return isWrapper ? undefined : ((inner && ownLevel(inner)) ?? ACCORDION_LEVEL);
}

function endsASentence(node: Node | undefined): boolean {
  if (node && "value" in node) return /[.!]$/.test(node.value.trim());
  return node !== undefined && isElement(node) && endsASentence(node.childNodes.at(-1));
}

/** Editors that have no buttons offer a large link in a table of one cell. */
function isAButton(heading: Element): boolean {
  const link = find(heading, "a[href]:not([href=''], [href^='#'])");
  return link !== undefined && rawText(link).trim() === rawText(heading).trim() && matches(heading, "td *");
}

/** The id of the heading, of a marker in or just before it, or of a wrapper that it opens. */
export function findAnchor(heading: Element): string | undefined {
  const before = elementBefore(heading);
  const isMarker = (element: Element): boolean => /^(?:a|span)$/.test(element.tagName) && readId(element) !== undefined;
  const marker =
    find(heading, isMarker) ?? (before && isMarker(before) && !before.childNodes.length ? before : undefined);
  return readId(heading) ?? (marker && readId(marker)) ?? findWrapperId(heading);
}

function findWrapperId(heading: Element): string | undefined {
  let inner = heading;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const wrapper = parentElement(inner);
    if (!wrapper || /^(?:main|body)$/.test(wrapper.tagName)) return undefined;
    if (wrapper.childNodes.find((child) => isElement(child) || rawText(child).trim()) !== inner) return undefined;
    if (readId(wrapper)) return readId(wrapper);
    inner = wrapper;
  }
  return undefined;
}

function readId(element: Element): string | undefined {
  const id = attribute(element, "id") ?? (element.tagName === "a" ? attribute(element, "name") : undefined);
  return id && id.length <= 200 ? id.toWellFormed() : undefined;
}

// Accordions and tabs: a title that opens a panel. Themes and page builders each mark them in their own way.

const TAB = "[role=tab], [data-toggle=tab], [data-toggle=pill]";
const TOGGLE = "summary, :is(button, [role=button])[aria-expanded], [data-toggle=collapse], [data-bs-toggle=collapse]";
const BUTTON_NAMES = /accordion|collaps|toggle|question|faq[-_]*(?:q|title|head)/i;
/** Other elements need a name that says "title", since their wrappers are called "accordion" too. */
const TITLE_NAMES =
  /(?:accordion|collaps[a-z]*|toggle|faq|tab)(?:[-_]+item)?[-_]+(?:title|head(?:er|ing)?|question|q|trigger|toggle|label|button)(?:\s|$)|(?:^|\s)question(?:\s|$)/i;

export function isAccordionTitle(element: Element): boolean {
  if (element.attrs.length === 0) return element.tagName === "summary";
  const names = matches(element, "button, [role=button]") ? BUTTON_NAMES : TITLE_NAMES;
  return matches(element, TOGGLE) || names.test(classAndId(element));
}

/** The element that opens each panel of this element's page, by the panel's id. */
const findOpeners: (element: Element) => Map<string | undefined, Element> = memoize((element) => {
  const parent = parentElement(element);
  if (parent) return findOpeners(parent);
  const openers = new Map<string | undefined, Element>();
  for (const opener of findAll(element, (one) => matches(one, TAB) || isAccordionTitle(one))) {
    const id = attribute(opener, "aria-controls") ?? attribute(opener, "href")?.replace(/^#/, "");
    if (id && !openers.has(id)) openers.set(id, opener);
  }
  return openers;
});

function findOpener(panel: Element): Element | undefined {
  return findOpeners(panel).get(attribute(panel, "id"));
}

/** A panel has something that opens it. A hidden block with a like name and no such thing may be an old draft. */
export function isPanel(element: Element): boolean {
  if (!matches(element, "div, section, article, dd, p, ul, ol")) return false;
  if (matches(element, "[hidden=until-found], dt + dd") || isTabPanel(element) || findOpener(element)) return true;
  const title = elementBefore(element);
  const opens = (other: Element): boolean => isAccordionTitle(other) || BUTTON_NAMES.test(classAndId(other));
  return title !== undefined && (opens(title) || find(title, opens) !== undefined);
}

function isTabPanel(element: Element): boolean {
  return attribute(element, "role") === "tabpanel" || /tab-?pane/i.test(classAndId(element));
}

/** A row of tabs, whose panels all come after it. */
export function isTabBar(element: Element): boolean {
  return attribute(element, "role") === "tablist" && !holdsAPanel(element);
}

const holdsAPanel: ElementTest = memoize((element) =>
  childElements(element).some((one) => isTabPanel(one) || attribute(one, "role") === "region" || holdsAPanel(one)),
);

/** The tab that names this panel, when it stands in a row away from it. */
export function findTab(panel: Element): Element | undefined {
  const tab = panel.attrs.length > 0 && isTabPanel(panel) ? findOpener(panel) : undefined;
  return closest(tab, (around) => isTabBar(around) || /\bnav-(?:tabs|pills)\b/.test(classAndId(around))) && tab;
}
