// Which elements are no part of a page's content: those that a visitor does not see, and its theme's menus, footers,
// pop-ups and buttons.

import { wordList } from "../../../../tools/text/terms.ts";
import {
  attribute,
  childElements,
  classAndId,
  type Element,
  type ElementTest,
  find,
  findAll,
  isElement,
  matches,
  memoize,
  type Node,
  parentElement,
  rawText,
} from "./dom.ts";
import { isAccordionTitle, isPanel, isTabBar } from "./headings.ts";

const NEVER_TEXT = new Set(
  wordList(`head script style noscript template svg iframe select textarea object video audio canvas dialog
    del s strike`),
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

const CHROME_ROLES = /^(?:navigation|banner|contentinfo|dialog|alertdialog|search|menu|menubar|complementary)$/;
/** A main heading that holds a link is the logo. */
const CONTENT = "article, h1:not(:has(a))";
const IN_CONTENT = ":is(main, article) *";
const CHROME_NAMES =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|breadcrumbs?|sidebar|drawer|off-?canvas|modal|popup|announcement|newsletter|share|sharing|switcher|toc|topbar|top-bar|masthead|(?:site|page|shopify-section|location)-header|cookie-(?:banner|bar|notice|consent|law))(?:$|[\s_-])/i;
const FOOTER_NAMES = /(?:^|\s)(?:(?:site|main|shopify-section|elementor-location)-)?footer(?:$|\s)/i;
const FOOTNOTE = /^\s*[*†‡¹]/;
const SENTENCE = /(?:\S+\s+){3}\S*[.!?:。]/;
/** The element that holds this much of a page's prose is its body, and what lies outside is suspect. */
const CORE_SHARE = 0.6;

/** Picks out what a theme puts around every page. */
export function createChromeFilter(content: Element): ElementTest {
  const pageLength = proseLength(content);
  // A wrapper named "sidebar-left", or a form around the whole page, holds the content itself.
  const holdsContent = (element: Element): boolean =>
    proseLength(element) > pageLength / 2 || find(element, CONTENT) !== undefined;
  const outskirts = content.tagName === "body" ? findOutskirts(content) : new Set<Element>();
  return (element) =>
    isPlainlyChrome(element) || ((outskirts.has(element) || looksLikeChrome(element)) && !holdsContent(element));
}

function isPlainlyChrome(element: Element): boolean {
  if (element.tagName === "button") return !isAccordionTitle(element);
  if (element.tagName === "footer") return !isFinePrint(element);
  return element.tagName === "nav" || CHROME_ROLES.test(attribute(element, "role") ?? "") || isTabBar(element);
}

function isFinePrint(footer: Element): boolean {
  return matches(footer, IN_CONTENT) && (/footnote/i.test(classAndId(footer)) || FOOTNOTE.test(rawText(footer)));
}

function looksLikeChrome(element: Element): boolean {
  const { tagName } = element;
  if (/^h[1-6]$/.test(tagName)) return false;
  if (element.attrs.length > 0 && CHROME_NAMES.test(classAndId(element))) return !isFinePrint(element);
  // Beside the page it is a sidebar. Inside the article it is a note, and often an exception.
  if (tagName === "aside") return !matches(element, IN_CONTENT);
  if (tagName === "ul" || tagName === "ol") return isTableOfContents(element);
  return matches(element, "header:has(nav), form:has(input)");
}

function isTableOfContents(list: Element): boolean {
  if (proseLength(list) > 0) return false;
  const links = findAll(list, "a");
  return links.length > 1 && links.every((link) => attribute(link, "href")?.startsWith("#") && !isAccordionTitle(link));
}

/** On a page with no `main`: rows of links outside its body, and whatever follows its footer. */
function findOutskirts(body: Element): Set<Element> {
  const outskirts = new Set<Element>();
  const isCore = (element: Element): boolean => proseLength(element) > proseLength(body) * CORE_SHARE;
  for (let around = body; ; ) {
    const children = childElements(around);
    const core = children.find(isCore);
    if (!core || !/^(?:div|section|article|form)$/.test(core.tagName)) break;
    for (const child of children.filter((other) => other !== core && isRowOfLinks(other))) outskirts.add(child);
    around = core;
  }
  const footer = findAll(body, isPageFooter).at(-1);
  for (let before = footer; before && before !== body; before = parentElement(before)) {
    const siblings = childElements(parentElement(before));
    for (const after of siblings.slice(siblings.indexOf(before) + 1)) outskirts.add(after);
  }
  return outskirts;
}

function isPageFooter(element: Element): boolean {
  const isFooter = element.tagName === "footer" || FOOTER_NAMES.test(classAndId(element));
  return isFooter && !matches(element, ":is(article, blockquote, aside, section, dialog) *");
}

function isRowOfLinks(element: Element): boolean {
  const links = findAll(element, "a");
  return /^(?:div|header|section|ul)$/.test(element.tagName) && links.length > 1 && !hasSentence(element);
}

function hasSentence(node: Node): boolean {
  if ("value" in node) return SENTENCE.test(node.value.slice(0, 300)) || node.value.trim().length > 80;
  return isElement(node) && isProse(node) && (node.tagName === "table" || node.childNodes.some(hasSentence));
}

function isProse(element: Element): boolean {
  return element.tagName !== "a" && !isPlainlyChrome(element) && !isUnseen(element);
}

/** How much there is to read, not counting links. */
const proseLength: (element: Element) => number = memoize((element) => {
  if (!isProse(element)) return 0;
  const measure = (child: Node): number => {
    if ("value" in child) return child.value.trim().length;
    return isElement(child) ? proseLength(child) : 0;
  };
  return element.childNodes.reduce((length, child) => length + measure(child), 0);
});
