import type { PartOf } from "../parts.ts";
import { blockLines, joinBlocks, limitsOutside, type Passage } from "./records.ts";

export const MAX_QUOTES = 3;
/** About two screens of a phone. */
export const MAX_QUOTED_LENGTH = 2000;
const FRAGMENT_WORDS = 8;

/** A footnote or exception from elsewhere on the page is a quote of its own, so that no text joins two places. */
export function buildQuotes(passages: Passage[]): PartOf<"quote">[] {
  const shown = passages.map(({ blocks }) => joinBlocks(blocks));
  return passages.flatMap((passage) => {
    const limits = limitsOutside(passage).filter(
      ({ blocks }) => !shown.some((text) => text.includes(joinBlocks(blocks))),
    );
    shown.push(...limits.map(({ blocks }) => joinBlocks(blocks)));
    return [passage, ...limits.map((limit) => ({ ...limit, page: passage.page, url: passage.url }))].map(toQuote);
  });
}

/** Every word of a quote comes from the stored passage. The model supplies only the id. */
function toQuote(passage: Passage): PartOf<"quote"> {
  const { id, within, heading, page, blocks } = passage;
  const rows = blocks.find((block) => block.kind === "table")?.rows;
  return { type: "quote", id, text: joinBlocks(blocks), within, heading, page, url: buildLink(passage), rows, blocks };
}

/** The passage's place on its page: its anchor, else a text fragment, which browsers scroll to and mark. */
function buildLink(passage: Passage): string | null {
  const { url, anchor } = passage;
  if (!url || url.includes("#")) return url;
  if (anchor) return `${url}#${encodeURIComponent(anchor)}`;
  return `${url}#:~:text=${encodeURIComponent(openingWords(passage)).replaceAll("-", "%2D")}`;
}

/** A heading is often in the page's menu too, so it serves only for a table or a picture. */
function openingWords({ blocks: [first], heading }: Passage): string {
  const [line = heading] = first && first.kind !== "table" ? blockLines(first) : [];
  // A fragment matches whole words, inside one line.
  const words = /^[^\n]{1,200}(?=\s|$)/u.exec(line)?.[0] ?? heading;
  return words.split(" ").slice(0, FRAGMENT_WORDS).join(" ").toWellFormed();
}
