// Which parts of a page a person would read as its content.

import { wordList } from "../../../tools/text/terms.ts";
import { attribute, type Element, find, isElement, isWithin, type Node } from "./dom.ts";

const NEVER_TEXT = new Set(
  wordList(
    "head script style noscript template svg iframe select textarea object video audio canvas dialog del s strike",
  ),
);
const CHROME_TAGS = new Set(wordList("nav footer"));
const CHROME_ROLES = /^(?:navigation|banner|contentinfo|dialog|search|menu|menubar|complementary)$/;
const CHROME_NAMES =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|breadcrumbs?|sidebar|drawer|modal|popup|announcement|newsletter|share|sharing|(?:site|page|section|location)-header|cookie-(?:banner|bar|notice|consent))(?:$|[\s_-])/i;
const HIDING_CLASSES = /(?:^|\s)(?:hidden|visually-?hidden|sr-only|screen-reader-text|skip-link)(?:$|\s)/i;
const HIDING_STYLES = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const SHOWN_AT_SOME_WIDTH = /\b(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)/;
const TRIGGER_NAMES = /accordion|collaps|toggle|question|faq[-_]*(?:q|title|head)/i;

function namesOf(element: Element): string {
  return `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`;
}

export function isAccordionButton(element: Element): boolean {
  if (element.tagName !== "button") return element.tagName === "summary";
  return attribute(element, "aria-expanded") !== undefined || TRIGGER_NAMES.test(namesOf(element));
}

/** Hidden text is left out, except an accordion's answer, which is one tap away. */
export function isUnseen(element: Element): boolean {
  if (NEVER_TEXT.has(element.tagName)) return true;
  const classes = attribute(element, "class") ?? "";
  const isHidden =
    attribute(element, "hidden") !== undefined ||
    attribute(element, "aria-hidden") === "true" ||
    HIDING_STYLES.test(attribute(element, "style") ?? "") ||
    (HIDING_CLASSES.test(classes) && !SHOWN_AT_SOME_WIDTH.test(classes));
  return isHidden && !isPanel(element);
}

/** A panel has something that opens it. A hidden block with a like name and no such thing may be an old draft. */
function isPanel(element: Element): boolean {
  if (!/^(?:div|section|dd|p|ul|ol)$/.test(element.tagName)) return false;
  if (attribute(element, "role") === "tabpanel" || /tab-?pane/i.test(namesOf(element))) return true;
  const siblings = (element.parentNode as Element).childNodes;
  const trigger = siblings.slice(0, siblings.indexOf(element)).findLast(isElement);
  if (!trigger) return false;
  const opens = (other: Element): boolean => isAccordionButton(other) || TRIGGER_NAMES.test(namesOf(other));
  return opens(trigger) || find(trigger, opens) !== undefined || (trigger.tagName === "dt" && element.tagName === "dd");
}

/** A test for what a theme puts around every page: menus, footers, pop-ups and buttons. */
export function chromeOf(content: Element): (element: Element) => boolean {
  const pageLength = proseLength(content);
  // A wrapper named "sidebar-left", or a form around the whole page, holds the content itself.
  const holdsContent = (element: Element): boolean =>
    proseLength(element) > pageLength / 2 || find(element, isContent) !== undefined;
  return (element) => isPlainlyChrome(element) || (looksLikeChrome(element) && !holdsContent(element));
}

function isPlainlyChrome(element: Element): boolean {
  if (element.tagName === "button") return !isAccordionButton(element);
  return CHROME_TAGS.has(element.tagName) || CHROME_ROLES.test(attribute(element, "role") ?? "");
}

function looksLikeChrome(element: Element): boolean {
  const { tagName } = element;
  const holds = (name: string): boolean => find(element, (inner) => inner.tagName === name) !== undefined;
  if (CHROME_NAMES.test(namesOf(element))) return !/^h[1-6]$/.test(tagName);
  // Beside the page it is a sidebar. Inside the article it is a note, and often an exception.
  if (tagName === "aside") return !isWithin(element, "main", "article");
  return (tagName === "header" && holds("nav")) || (tagName === "form" && holds("input"));
}

/** How much there is to read, not counting links. */
function proseLength(node: Node): number {
  if ("value" in node) return node.value.trim().length;
  if (!isElement(node) || node.tagName === "a" || isPlainlyChrome(node) || isUnseen(node)) return 0;
  return node.childNodes.reduce((length, child) => length + proseLength(child), 0);
}

function isContent(element: Element): boolean {
  if (element.tagName !== "h1") return element.tagName === "article";
  const isLogo = find(element, (inner) => inner.tagName === "a") !== undefined;
  return !isLogo;
}

export function contentOf(html: Element): Element {
  const main = find(html, (element) => element.tagName === "main" || attribute(element, "role") === "main");
  return main ?? find(html, (element) => element.tagName === "body") ?? html;
}
