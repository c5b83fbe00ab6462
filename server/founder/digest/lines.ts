import { shorten } from "../../../tools/text/cut.ts";
import { pluralize } from "../../wording.ts";

const LINE_LENGTH = 90;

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

/** "5 minutes", "3 hours", "2 days". */
export function formatDuration(ms: number): string {
  const minutes = Math.max(1, Math.floor(ms / 60_000));
  if (minutes < 60) return pluralize(minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? pluralize(hours, "hour") : pluralize(Math.floor(hours / 24), "day");
}
