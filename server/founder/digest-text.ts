// The digest as plain text, for the terminal, Slack and the mail's text part.

import type { Line, Section } from "./digest/lines.ts";
import { buildSections } from "./digest/outline.ts";
import type { Digest } from "./digest.ts";

const FIGURE_WIDTH = 10;

/** `most` is the length of each list. */
export function formatDigest(digest: Digest, most: number): string {
  const day = `${digest.date}${digest.isToday ? " so far" : ""}`;
  const title = `${digest.store ?? "Floorwalker"}: ${day} (${digest.timezone})`;
  return [title, ...buildSections(digest, most).map(formatSection)].join("\n\n");
}

function formatSection({ heading, rows = [], lines, whenEmpty = "" }: Section): string {
  const width = Math.max(0, ...rows.map(({ label }) => label.length)) + 2;
  const body = [
    ...rows.map(
      ({ label, figure, note }) => label.padEnd(width) + figure.padStart(FIGURE_WIDTH) + (note ? `  ${note}` : ""),
    ),
    ...lines.flatMap(formatLine),
  ];
  return [heading, ...(body.length > 0 ? body : [whenEmpty]).map((line) => `  ${line}`)].join("\n");
}

function formatLine({ flag, text, note }: Line): string[] {
  const first = flag ? `${flag.word}: ${text}` : text;
  return note ? [first, `  ${note}`] : [first];
}
