// An element's words on one line, as a heading, a list item or a table cell shows them.

import { wordList } from "../../../tools/text/terms.ts";
import { attribute, collapse, type Element, isElement, type Node, rawText } from "./dom.ts";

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
