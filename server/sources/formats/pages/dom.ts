// parse5's tree, the few questions that the readers ask of it, and an element's words on one line.

import { stripVTControlCharacters } from "node:util";
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse, html as standard } from "parse5";
import { wordList } from "../../../../tools/text/terms.ts";
import { InputError } from "../../../errors.ts";
import { MAX_HTML_DEPTH } from "../../limits.ts";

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
  const parent = parentOf(element);
  return parent !== undefined && (tagNames.includes(parent.tagName) || isWithin(parent, ...tagNames));
}

/** The first element at any depth that passes the test, in page order. */
export function find(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of root.childNodes) {
    if (!isElement(child)) continue;
    const found = test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** One space for each run of white space, and no control characters or terminal codes. */
export function collapse(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\u200b]/gu, "")
    .trim();
}

export function parentOf(node: Node): Element | undefined {
  const parent = node.parentNode;
  return parent && "tagName" in parent ? parent : undefined;
}

/** Its classes and id, which is where themes say what an element is for. */
export function namesOf(element: Element): string {
  return `${attribute(element, "class") ?? ""} ${attribute(element, "id") ?? ""}`;
}

/** Every element at any depth that passes the test, in page order. */
export function findAll(root: Element, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of root.childNodes) {
    if (!isElement(child)) continue;
    if (test(child)) found.push(child);
    findAll(child, test, found);
  }
  return found;
}

export function firstIn(root: Element, tagName: string): Element | undefined {
  return find(root, (element) => element.tagName === tagName);
}

export function elementsIn(root: Element, tagName: string): Element[] {
  return findAll(root, (element) => element.tagName === tagName);
}

/** Empty when the page has none. An inline icon may have a `title` of its own. */
export function readTitle(root: Element): string {
  const title = find(root, ({ tagName, namespaceURI }) => tagName === "title" && namespaceURI === standard.NS.HTML);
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
  const children = parent.childNodes.filter(isElement);
  return new Map(children.map((child, index) => [child, children[index - 1]]));
});

export function elementBefore(element: Element): Element | undefined {
  const parent = parentOf(element);
  return parent && elementsBefore(parent).get(element);
}

export function rootOf(element: Element): Element {
  const parent = parentOf(element);
  return parent ? rootOf(parent) : element;
}

export function rawText(node: Node): string {
  if ("value" in node) return node.value;
  return isElement(node) ? node.childNodes.map(rawText).join("") : "";
}

export type Skip = (element: Element) => boolean;

export const BLOCK_TAGS = new Set(
  wordList(`
    address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td tfoot th thead tr ul
  `),
);

export function flatText(node: Node, skip: Skip): string {
  return collapse(spacedText(node, skip));
}

function spacedText(node: Node, skip: Skip): string {
  if ("value" in node) return node.value;
  if (!isElement(node) || skip(node)) return "";
  const text = guardedEmail(node) ?? node.childNodes.map((child) => spacedText(child, skip)).join("");
  if (isRaisedFigure(node)) return ` ${text}`;
  return BLOCK_TAGS.has(node.tagName) || node.tagName === "br" ? ` ${text} ` : text;
}

/** A footnote's mark or a price's cents. Run on, 30<sup>1</sup> days would read as 301 days. */
export function isRaisedFigure(element: Element): boolean {
  return element.tagName === "sup" && /^\d/.test(rawText(element));
}

/** Cloudflare serves "[email protected]", and a script puts back the address, each byte XOR the first. */
export function guardedEmail(element: Element): string | undefined {
  const hex = attribute(element, "data-cfemail");
  if (!hex) return undefined;
  const [key = 0, ...bytes] = Buffer.from(hex, "hex");
  return Buffer.from(bytes.map((byte) => byte ^ key)).toString();
}

/** What the page gives as its own address, best first. */
export function findOwnAddresses(root: Element): string[] {
  const canonical = find(root, (element) => element.tagName === "link" && attribute(element, "rel") === "canonical");
  const shared = find(root, (element) => attribute(element, "property") === "og:url");
  return [canonical && attribute(canonical, "href"), shared && attribute(shared, "content")].flatMap(
    (one) => one || [],
  );
}
