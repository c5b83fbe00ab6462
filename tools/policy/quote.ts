import type { PartOf } from "../parts.ts";
import { type Passage, textOf } from "./records.ts";

/** Every word of a quote comes from the stored passage. The model supplies only the id. */
export function toQuote({ id, within, heading, page, url, blocks }: Passage): PartOf<"quote"> {
  const rows = blocks.find((block) => block.kind === "table")?.rows;
  return { type: "quote", id, text: textOf(blocks), within, heading, page, url, rows, blocks };
}
