// A Google Merchant feed in RSS or Atom, as a grid with one row for each item.

import { SaxesParser } from "saxes";
import { InputError } from "../../../errors.ts";
import { MAX_NESTING, MAX_RECORD_BYTES, megabytes } from "../../limits.ts";
import type { Grid } from "./format.ts";

/** An item's own elements. The price inside its g:shipping is not one of them, and g:cost_of_goods_sold is not read. */
const HEADER = `id item_group_id title description link image_link availability price sale_price
  sale_price_effective_date brand product_type google_product_category color size material mpn gtin status visibility active
  visible`.split(/\s+/);
const SAME_AS: Record<string, string> = { summary: "description", name: "title", url: "link" };
const ITEM = /^(?:item|entry|product)$/;
/** Feeds are full of HTML's entities, which are decoded later, and of stray control characters. */
const HARMLESS = /undefined entity|disallowed character\.$/;

export function isProductFeed(head: string): boolean {
  return /<(?:item|entry|product)[\s>]/i.test(head) && /base\.google\.com|<(?:\w+:)?price[\s>]/i.test(head);
}

export function feedGrid(name: string, text: () => AsyncIterable<string>): Grid {
  return { name, rowNoun: "item", opening: [HEADER], rows: () => streamRows(name, text()) };
}

async function* streamRows(name: string, text: AsyncIterable<string>): AsyncGenerator<string[]> {
  const rows = [HEADER];
  const parser = createItemParser(name, (item) => rows.push(HEADER.map((field) => item.get(field) ?? "")));
  let sinceLastItem = 0;
  for await (const chunk of text) {
    parser.write(parser.position === 0 ? chunk.trimStart() : chunk);
    sinceLastItem = rows.length > 0 ? 0 : sinceLastItem + chunk.length;
    if (sinceLastItem > MAX_RECORD_BYTES) {
      throw new InputError("too_large", `${name} has an item over the limit of ${megabytes(MAX_RECORD_BYTES)}.`);
    }
    yield* rows.splice(0);
  }
  parser.close();
}

function createItemParser(name: string, onItem: (item: Map<string, string>) => void): SaxesParser {
  const parser = new SaxesParser();
  const open: string[] = [];
  let item: Map<string, string> | undefined;
  let itemDepth = 0;
  let content = "";
  parser.on("error", (error) => {
    if (HARMLESS.test(error.message)) return;
    const cause = error.message.replace(/^[\d:]+ /, "").slice(0, 100);
    const message = `${name}, line ${parser.line}, is not valid XML, or was cut short: ${cause} Export it again.`;
    throw new InputError("bad_xml", message, { cause: error });
  });
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY")) {
      throw new InputError("bad_xml", `${name} declares XML entities, which are never expanded.`);
    }
  });
  parser.on("opentag", ({ name: tag, attributes }) => {
    const local = tag.replace(/^.*:/, "").toLowerCase();
    if (open.push(SAME_AS[local] ?? local) > MAX_NESTING) {
      throw new InputError("too_deep", `${name} nests more than ${MAX_NESTING} elements.`);
    }
    if (!item && ITEM.test(local)) [item, itemDepth] = [new Map(), open.length];
    // Atom puts a link in an attribute, and some feeds put bare HTML in a description.
    content = open.length === itemDepth + 1 ? (attributes.href ?? "") : `${content}\n`;
  });
  const addText = (piece: string): void => {
    if (item) content += piece;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const field = open.pop() ?? "";
    if (open.length === itemDepth && !item?.get(field)) item?.set(field, content);
    if (!item || open.length >= itemDepth) return;
    onItem(item);
    item = undefined;
  });
  return parser;
}
