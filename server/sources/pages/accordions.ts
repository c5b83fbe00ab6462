// Accordions and tabs: a title that opens a panel. Themes and page builders each mark them in their own way.

import {
  attribute,
  type Element,
  elementBefore,
  find,
  findAll,
  isElement,
  namesOf,
  parentOf,
  perElement,
  rootOf,
} from "./dom.ts";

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
const openersIn = perElement((root) => {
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

const holdsAPanel: (element: Element) => boolean = perElement((element) =>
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
