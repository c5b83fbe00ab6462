// Which elements a browser would not show.

import { wordList } from "../../../tools/text/terms.ts";
import { isPanel } from "./accordions.ts";
import { attribute, type Element, find, firstIn, rawText } from "./dom.ts";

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
    (HIDING_CLASSES.test(classes) && !SHOWN_AT_SOME_WIDTH.test(classes));
  return isHidden && !isPanel(element);
}

/** A theme may have an empty or hidden `main`, and its content elsewhere. */
export function contentOf(html: Element): Element {
  const isMain = (element: Element): boolean => element.tagName === "main" || attribute(element, "role") === "main";
  const isFilled = (main: Element): boolean => rawText(main).trim() !== "" || firstIn(main, "img") !== undefined;
  const main = find(html, (element) => isMain(element) && !isUnseen(element));
  if (main && isFilled(main)) return main;
  return firstIn(html, "body") ?? html;
}
