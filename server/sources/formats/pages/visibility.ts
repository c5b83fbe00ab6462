// Which elements a visitor does not see, and which are one tap away in an accordion or a tab.

import { wordList } from "../../../../tools/text/terms.ts";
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
  matches,
  memoize,
  parentElement,
  rawText,
} from "./dom.ts";

const NEVER_TEXT = new Set(
  wordList(
    `head script style noscript template svg iframe select textarea object video audio canvas dialog del s strike`,
  ),
);
const MARKED_HIDDEN =
  "[hidden], [aria-hidden=true], .elementor-hidden-desktop.elementor-hidden-tablet.elementor-hidden-mobile";
const HIDING_CLASSES =
  /(?:^|\s)(?:(?:is-|u-|uk-|tw-)?hidden|hide|d-none|visually-?hidden|sr-only|show-for-sr|screen-reader-(?:text|only)|elementor-screen-only|w-condition-invisible|skip-link)(?:$|\s)/i;
/** An icon font spells its picture as a word, such as "expand_more". */
const ICON_CLASSES = /(?:^|\s)material-(?:icons|symbols)/;
const HIDING_STYLES = /display\s*:\s*none|visibility\s*:\s*hidden|(?:^|[;\s])(?:left|top|text-indent)\s*:\s*-\d{4,}/i;
const NO_SIZE = /font-size\s*:\s*0(?:px|r?em|pt)?\s*(?:;|!|$)/i;
const SHOWN_AT_SOME_WIDTH = /\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/;

/** Hidden text is left out, except an accordion's answer, which is one tap away. */
export function isUnseen(element: Element): boolean {
  if (NEVER_TEXT.has(element.tagName)) return true;
  if (element.attrs.length === 0) return false;
  const classes = attribute(element, "class") ?? "";
  const style = attribute(element, "style") ?? "";
  const isHidden =
    matches(element, MARKED_HIDDEN) ||
    HIDING_STYLES.test(style) ||
    // A wrapper may have no size only to close the gaps between children that set their own.
    (NO_SIZE.test(style) && element.childNodes.every((child) => "value" in child)) ||
    ICON_CLASSES.test(classes) ||
    (HIDING_CLASSES.test(classes) && !SHOWN_AT_SOME_WIDTH.test(classes));
  return isHidden && !isPanel(element);
}

/** A theme may have an empty or hidden `main`, and its content elsewhere. */
export function findMainContent(html: Element): Element {
  const main = find(html, (element) => matches(element, "main, [role=main]") && !isUnseen(element));
  return main && (rawText(main).trim() || find(main, "img")) ? main : (find(html, "body") ?? html);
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
  childElements(element).some(
    (child) => isTabPanel(child) || attribute(child, "role") === "region" || holdsAPanel(child),
  ),
);

/** The tab that names this panel, when it stands in a row away from it. */
export function findTab(panel: Element): Element | undefined {
  const tab = panel.attrs.length > 0 && isTabPanel(panel) ? findOpener(panel) : undefined;
  return closest(tab, (around) => isTabBar(around) || /\bnav-(?:tabs|pills)\b/.test(classAndId(around))) && tab;
}
