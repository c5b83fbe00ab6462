// CSS selectors over parse5's tree.

import { compile, type Options } from "css-select";
import { attribute, type Element, elementBefore, isElement, type Node, parentOf, rawText } from "./dom.ts";

const adapter: Options<Node, Element>["adapter"] = {
  isTag: isElement,
  getName: (element) => element.tagName,
  getAttributeValue: attribute,
  hasAttrib: (element, name) => attribute(element, name) !== undefined,
  getChildren: (node) => (isElement(node) ? node.childNodes : []),
  getParent: (element) => parentOf(element) ?? null,
  getSiblings: (node) => node.parentNode?.childNodes ?? [node],
  prevElementSibling: (node) => (isElement(node) && elementBefore(node)) || null,
  getText: rawText,
  removeSubsets: (nodes) => nodes,
};

/** A selector that the library cannot use, such as one for `::before`, picks no element. */
export function compileSelector(selector: string): (element: Element) => boolean {
  try {
    return compile<Node, Element>(selector, { adapter });
  } catch {
    return () => false;
  }
}

/** As one number: ids count for most, then classes, attributes and states, then tags. */
export function specificity(selector: string): number {
  const plain = selector.replace(/\\.|:where\([^()]*\)|:(?:not|is|has)(?=\()/g, "").replace(/\[[^[\]]*\]/g, ".a");
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 10_000 + count(/[.:]/g) * 100 + count(/(?:^|[\s>+~(])[a-z]/gi);
}

/** A class or id that an element must have to be picked, as ".name" or "#name". Empty when there is none. */
export function requiredName(selector: string): string {
  if (selector.includes("\\")) return "";
  const outside = selector.replace(/\[[^[\]]*\]/g, "").replace(/\(.*\)/s, "( ");
  const subject = outside.split(/[\s>+~]/).at(-1) ?? "";
  return /[.#][\p{L}\p{N}_-]+/u.exec(subject)?.[0] ?? "";
}

/** Each of the values of `requiredName` that this element meets. */
export function namesToLookUp(element: Element): string[] {
  const classes = attribute(element, "class")?.split(/\s+/) ?? [];
  return ["", `#${attribute(element, "id") ?? ""}`, ...classes.map((name) => `.${name}`)];
}
