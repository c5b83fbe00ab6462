// A Google Merchant feed in RSS or Atom, as a grid with one row for each item.

import type { SaxesParser } from "saxes";
import { InputError } from "../../../errors.ts";
import { megabytes, overLimit } from "../../errors.ts";
import { MAX_NESTING, MAX_RECORD_BYTES } from "../../limits.ts";
import { type SourceFile, streamText } from "../file.ts";
import { createXmlParser } from "../xml.ts";
import type { Grid } from "./format.ts";

/** An item's own elements. The price inside its g:shipping is not one of them, and g:cost_of_goods_sold is not read. */
const HEADER = `id item_group_id title description link image_link availability price sale_price
  sale_price_effective_date brand product_type google_product_category color size material mpn gtin status visibility active
  visible`.split(/\s+/);
const SAME_AS: Record<string, string> = { summary: "description", name: "title", url: "link" };
const ITEM = /^(?:item|entry|product)$/i;
/** Feeds are full of HTML's entities, which are decoded later, and of stray control characters. */
const HARMLESS = /undefined entity|disallowed character\.$/;

export function isProductFeed(head: string): boolean {
  return /<(?:item|entry|product)[\s>]/i.test(head) && /base\.google\.com|<(?:\w+:)?price[\s>]/i.test(head);
}

export function openFeedGrid(file: SourceFile): Grid {
  return { name: file.name, rowNoun: "item", opening: [HEADER], rows: () => streamRows(file) };
}

async function* streamRows(file: SourceFile): AsyncGenerator<string[]> {
  const { name } = file;
  const rows = [HEADER];
  const parser = createItemParser(name, (item) => rows.push(HEADER.map((field) => item.get(field) ?? "")));
  let sinceLastItem = 0;
  for await (const chunk of streamText(file, true)) {
    parser.write(parser.position === 0 ? chunk.trimStart() : chunk);
    sinceLastItem = rows.length > 0 ? 0 : sinceLastItem + chunk.length;
    if (sinceLastItem > MAX_RECORD_BYTES) throw overLimit(`${name} has an item over`, megabytes(MAX_RECORD_BYTES));
    yield* rows.splice(0);
  }
  parser.close();
}

function createItemParser(name: string, onItem: (item: Map<string, string>) => void): SaxesParser {
  let item: Map<string, string> | undefined;
  let [itemDepth, content] = [0, ""];
  const parser = createXmlParser({
    open(tag, { href = "" }, depth) {
      if (depth > MAX_NESTING) throw new InputError("too_deep", `${name} nests more than ${MAX_NESTING} elements.`);
      if (!item && ITEM.test(tag)) [item, itemDepth] = [new Map(), depth];
      // Atom puts a link in an attribute, and some feeds put bare HTML in a description.
      content = depth === itemDepth + 1 ? href : `${content}\n`;
    },
    text(piece) {
      if (item) content += piece;
    },
    close(tag, _, depth) {
      const field = SAME_AS[tag.toLowerCase()] ?? tag.toLowerCase();
      if (depth === itemDepth + 1 && !item?.get(field)) item?.set(field, content);
      if (!item || depth > itemDepth) return;
      onItem(item);
      item = undefined;
    },
  });
  parser.on("error", (error) => {
    if (HARMLESS.test(error.message)) return;
    const cause = error.message.replace(/^[\d:]+ /, "").slice(0, 100);
    const message = `${name}, line ${parser.line}, is not valid XML, or was cut short: ${cause} Export it again.`;
    throw new InputError("bad_xml", message, { cause: error });
  });
  parser.on("doctype", (doctype) => {
    if (!doctype.includes("<!ENTITY")) return;
    throw new InputError("bad_xml", `${name} declares XML entities, which are never expanded.`);
  });
  return parser;
}
