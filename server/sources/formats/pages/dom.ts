// parse5's tree, the few questions that the readers ask of it, and an element's words on one line.

import { stripVTControlCharacters } from "node:util";
import { compile, type Options, selectAll, selectOne } from "css-select";
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from "parse5";
import { wordList } from "../../../../tools/text/terms.ts";
import { InputError } from "../../../errors.ts";
import { MAX_HTML_DEPTH } from "../../limits.ts";

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;
export type ElementTest = (element: Element) => boolean;

/** The `html` element, as a browser would build it. */
export function parseHtml(name: string, html: string): Element {
  let depth = 0;
  function onItemPush(): void {
    if (++depth > MAX_HTML_DEPTH)
      throw new InputError("too_deep", `${name} nests more than ${MAX_HTML_DEPTH} elements.`);
  }
  const treeAdapter = { ...defaultTreeAdapter, onItemPush, onItemPop: () => depth-- };
  return parse(html, { treeAdapter }).childNodes.find(isElement) as Element;
}

export function isElement(node: Node): node is Element {
  return "tagName" in node;
}

export function childElements(parent: Element | undefined): Element[] {
  return parent?.childNodes.filter(isElement) ?? [];
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attr) => attr.name === name)?.value;
}

const adapter: Options<Node, Element>["adapter"] = {
  isTag: isElement,
  getName: (element) => element.tagName,
  getAttributeValue: attribute,
  hasAttrib: (element, name) => attribute(element, name) !== undefined,
  getChildren: (node) => (isElement(node) ? node.childNodes : []),
  getParent: (element) => parentElement(element) ?? null,
  getSiblings: (node) => node.parentNode?.childNodes ?? [node],
  prevElementSibling: (node) => (isElement(node) && elementBefore(node)) || null,
  getText: rawText,
  removeSubsets: (nodes) => nodes,
};

export function compileSelector(selector: string): ElementTest {
  return compile<Node, Element>(selector, { adapter });
}

/** Only our own selectors are kept here, never a page's. */
const compiled = new Map<string, ElementTest>();

export function matches(element: Element, query: string | ElementTest): boolean {
  if (typeof query !== "string") return query(element);
  if (!compiled.has(query)) compiled.set(query, compileSelector(query));
  return (compiled.get(query) as ElementTest)(element);
}

/** The first element at any depth that fits a CSS selector or passes a test, in page order. */
export function find(root: Element, query: string | ElementTest): Element | undefined {
  return selectOne<Node, Element>((node) => matches(node, query), root, { adapter }) ?? undefined;
}

export function findAll(root: Element, query: string | ElementTest): Element[] {
  return selectAll<Node, Element>((node) => matches(node, query), root, { adapter });
}

/** The element itself, or the nearest around it, that passes the test. */
export function closest(element: Element | undefined, test: ElementTest): Element | undefined {
  return element && (test(element) ? element : closest(parentElement(element), test));
}

/** One space for each run of white space, no control characters or terminal codes, and one spelling of each accent. */
export function collapse(text: string): string {
  return stripVTControlCharacters(text)
    .normalize()
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\u200b]/gu, "")
    .trim();
}

export function parentElement(node: Node): Element | undefined {
  const parent = node.parentNode;
  return parent && "tagName" in parent ? parent : undefined;
}

/** This is where themes say what an element is for. */
export function classAndId(element: Element): string {
  return `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`;
}

/** Empty when the page has none. An inline icon may have a `title` of its own. */
export function readTitle(root: Element): string {
  const title = find(root, "title:not(svg *, math *)");
  return title ? collapse(rawText(title)) : "";
}

/** Works out each answer once, so that asking it at every level of a deep page stays cheap. */
export function memoize<Value, Key extends object = Element>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

const elementsBefore = memoize((parent) => {
  const children = childElements(parent);
  return new Map(children.map((child, index) => [child, children[index - 1]]));
});

export function elementBefore(element: Element): Element | undefined {
  const parent = parentElement(element);
  return parent && elementsBefore(parent).get(element);
}

export function rawText(node: Node): string {
  if ("value" in node) return node.value;
  return isElement(node) ? node.childNodes.map(rawText).join("") : "";
}

export const BLOCK_TAGS = new Set(
  wordList(`address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul`),
);

export function flatText(node: Node, skip: ElementTest): string {
  return collapse(spacedText(node, skip));
}

function spacedText(node: Node, skip: ElementTest): string {
  if ("value" in node) return node.value;
  if (!isElement(node) || skip(node)) return "";
  const text = decodeProtectedEmail(node) ?? node.childNodes.map((child) => spacedText(child, skip)).join("");
  if (isRaisedFigure(node)) return ` ${text}`;
  return BLOCK_TAGS.has(node.tagName) || node.tagName === "br" ? ` ${text} ` : text;
}

/** A footnote's mark or a price's cents. Run on, 30<sup>1</sup> days would read as 301 days. */
export function isRaisedFigure(element: Element): boolean {
  return element.tagName === "sup" && /^\d/.test(rawText(element));
}

/** Cloudflare serves "[email protected]", and a script puts back the address, each byte XOR the first. */
export function decodeProtectedEmail(element: Element): string | undefined {
  const hex = attribute(element, "data-cfemail");
  if (!hex) return undefined;
  const [key = 0, ...bytes] = Buffer.from(hex, "hex");
  return Buffer.from(bytes.map((byte) => byte ^ key)).toString();
}

/** What the page gives as its own address, best first. */
export function findOwnAddresses(root: Element): string[] {
  const canonical = findAttribute(root, "link[rel=canonical]", "href");
  return [canonical, findAttribute(root, "[property='og:url']", "content")].filter(Boolean);
}

/** Of the first element that fits. Empty when there is none. */
export function findAttribute(root: Element, selector: string, name: string): string {
  const element = find(root, selector);
  return (element && attribute(element, name)) ?? "";
}
