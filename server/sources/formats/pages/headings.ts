// Which elements are headings, and how to link to one.

import {
  attribute,
  type Element,
  elementBefore,
  find,
  isElement,
  matches,
  type Node,
  parentElement,
  rawText,
} from "./dom.ts";
import { ACCORDION_LEVEL } from "./piece.ts";
import { isAccordionTitle } from "./visibility.ts";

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
