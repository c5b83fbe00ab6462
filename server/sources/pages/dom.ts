// parse5's tree, and the few questions that the page reader asks of it.

import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { InputError } from "../../input-error.ts";
import { MAX_HTML_DEPTH } from "../limits.ts";

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;

/** The `html` element, as a browser would build it. */
export function parseHtml(name: string, html: string): Element {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(): void {
      if (++depth > MAX_HTML_DEPTH)
        throw new InputError("too_deep", `${name} nests more than ${MAX_HTML_DEPTH} elements.`);
    },
    onItemPop(): void {
      depth--;
    },
  };
  return parse(html, { treeAdapter }).childNodes.find(isElement) as Element;
}

export function isElement(node: Node): node is Element {
  return "tagName" in node;
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attr) => attr.name === name)?.value;
}

export function childrenOf(element: Element, ...tagNames: string[]): Element[] {
  return element.childNodes.filter(isElement).filter((child) => tagNames.includes(child.tagName));
}

export function isWithin(element: Element, ...tagNames: string[]): boolean {
  const parent = element.parentNode;
  return parent !== null && "tagName" in parent && (tagNames.includes(parent.tagName) || isWithin(parent, ...tagNames));
}

/** The first element at any depth that passes the test, in page order. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of root.childNodes.filter(isElement)) {
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** One space for each run of white space, and no control characters. */
export function collapse(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\u200b]/gu, "")
    .trim();
}
