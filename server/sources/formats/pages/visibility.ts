// Which elements a visitor does not see, and which are one tap away in an accordion or a tab.

import { wordList } from "../../../../tools/text/terms.ts";
import {
  attribute,
  type Element,
  elementBefore,
  find,
  findAll,
  firstIn,
  isElement,
  memoize,
  namesOf,
  parentOf,
  rawText,
  rootOf,
} from "./dom.ts";

const NEVER_TEXT = new Set(
  wordList(
    "head script style noscript template svg iframe select textarea object video audio canvas dialog del s strike",
  ),
);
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
    attribute(element, "hidden") !== undefined ||
    attribute(element, "aria-hidden") === "true" ||
    HIDING_STYLES.test(style) ||
    // A wrapper may have no size only to close the gaps between children that set their own.
    (NO_SIZE.test(style) && element.childNodes.every((child) => "value" in child)) ||
    ICON_CLASSES.test(classes) ||
    ["desktop", "tablet", "mobile"].every((device) => classes.includes(`elementor-hidden-${device}`)) ||
    (HIDING_CLASSES.test(classes) && !SHOWN_AT_SOME_WIDTH.test(classes));
  return isHidden && !isPanel(element);
}

/** A theme may have an empty or hidden `main`, and its content elsewhere. */
export function findMainContent(html: Element): Element {
  const isMain = (element: Element): boolean => element.tagName === "main" || attribute(element, "role") === "main";
  const isFilled = (main: Element): boolean => rawText(main).trim() !== "" || firstIn(main, "img") !== undefined;
  const main = find(html, (element) => isMain(element) && !isUnseen(element));
  if (main && isFilled(main)) return main;
  return firstIn(html, "body") ?? html;
}

// Accordions and tabs: a title that opens a panel. Themes and page builders each mark them in their own way.

const BUTTON_NAMES = /accordion|collaps|toggle|question|faq[-_]*(?:q|title|head)/i;
/** Other elements need a name that says "title", since their wrappers are called "accordion" too. */
const TITLE_NAMES =
  /(?:accordion|collaps[a-z]*|toggle|faq|tab)(?:[-_]+item)?[-_]+(?:title|head(?:er|ing)?|question|q|trigger|toggle|label|button)(?:\s|$)|(?:^|\s)question(?:\s|$)/i;
const PANEL_TAGS = /^(?:div|section|article|dd|p|ul|ol)$/;

export function isAccordionTitle(element: Element): boolean {
  if (element.tagName === "summary") return true;
  if (element.attrs.length === 0) return false;
  const isButton = element.tagName === "button" || attribute(element, "role") === "button";
  if (isButton && attribute(element, "aria-expanded") !== undefined) return true;
  if ((attribute(element, "data-toggle") ?? attribute(element, "data-bs-toggle")) === "collapse") return true;
  return (isButton ? BUTTON_NAMES : TITLE_NAMES).test(namesOf(element));
}

/** The element that opens each panel, by the panel's id. */
const openersIn = memoize((root) => {
  const openers = new Map<string, Element>();
  for (const opener of findAll(root, (element) => element.attrs.length > 0)) {
    const isTab = attribute(opener, "role") === "tab" || /^(?:tab|pill)$/.test(attribute(opener, "data-toggle") ?? "");
    if (!isTab && !isAccordionTitle(opener)) continue;
    const id = attribute(opener, "aria-controls") ?? attribute(opener, "href")?.replace(/^#/, "");
    if (id && !openers.has(id)) openers.set(id, opener);
  }
  return openers;
});

function openerOf(element: Element): Element | undefined {
  const id = attribute(element, "id");
  return id ? openersIn(rootOf(element)).get(id) : undefined;
}

/** A panel has something that opens it. A hidden block with a like name and no such thing may be an old draft. */
export function isPanel(element: Element): boolean {
  if (!PANEL_TAGS.test(element.tagName)) return false;
  if (attribute(element, "hidden") === "until-found" || isTabPanel(element) || openerOf(element)) return true;
  const title = elementBefore(element);
  if (!title) return false;
  if (title.tagName === "dt" && element.tagName === "dd") return true;
  const opens = (other: Element): boolean => isAccordionTitle(other) || BUTTON_NAMES.test(namesOf(other));
  return opens(title) || find(title, opens) !== undefined;
}

function isTabPanel(element: Element): boolean {
  return attribute(element, "role") === "tabpanel" || /tab-?pane/i.test(namesOf(element));
}

/** A row of tabs, whose panels all come after it. */
export function isTabBar(element: Element): boolean {
  return attribute(element, "role") === "tablist" && !holdsAPanel(element);
}

const holdsAPanel: (element: Element) => boolean = memoize((element) =>
  element.childNodes
    .filter(isElement)
    .some((child) => isTabPanel(child) || attribute(child, "role") === "region" || holdsAPanel(child)),
);

/** The tab that names this panel, when it stands in a row away from it. */
export function tabOf(panel: Element): Element | undefined {
  const tab = panel.attrs.length > 0 && isTabPanel(panel) ? openerOf(panel) : undefined;
  for (let around = tab; around; around = parentOf(around)) {
    if (isTabBar(around) || /\bnav-(?:tabs|pills)\b/.test(namesOf(around))) return tab;
  }
  return undefined;
}
