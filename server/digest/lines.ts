// The shape of a digest's sections and lines, whichever way they are drawn.

import { shorten } from "../../tools/text/cut.ts";

const LINE_LENGTH = 90;

/** Where the key, the model and the caps are set. */
export const CLAUDE_SETTINGS = { label: "Key and caps", to: "/setup/claude" };

export interface Section {
  heading: string;
  rows?: { label: string; figure: string; note?: string }[];
  lines: Line[];
  whenEmpty?: string;
}

/** Colour only ever comes with a word. */
export interface Flag {
  word: string;
  tone: "good" | "warn" | "bad";
}

export interface Line {
  flag?: Flag;
  text: string;
  /** A second, quieter line. */
  note?: string;
  /** `to` is a path under the console, or an address in the store's admin. */
  link?: { label: string; to: string };
}

/** On one line, so that a shopper's words cannot pass for a line of the digest. */
export function quoted(text: string): string {
  return `“${oneLine(text)}”`;
}

export function oneLine(text: string, limit = LINE_LENGTH): string {
  return shorten(text.replace(/\s+/g, " "), limit);
}

export function andMore(count: number, link?: Line["link"]): Line[] {
  return count > 0 ? [{ text: `… and ${count.toLocaleString("en")} more.`, link }] : [];
}
