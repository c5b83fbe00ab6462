// The digest's words, said once. The terminal, the mail, Slack and the console each draw this outline their own way.

import { pluralize } from "../../wording.ts";
import { formatDay } from "../days.ts";
import type { Digest } from "../digest.ts";
import { formatDollars } from "../dollars.ts";
import { askedSections } from "./asked.ts";
import type { Section } from "./lines.ts";
import { refundSection, spendSection } from "./money.ts";
import { caseLines, checkLines } from "./needs.ts";

/** What needs a decision, then spend against the caps, then the rest. `most` is the length of each list. */
export function buildSections(digest: Digest, most: number): Section[] {
  const waiting = [...caseLines(digest, most), ...checkLines(digest, most)];
  const needs: Section = { heading: "Needs you", lines: waiting, whenEmpty: "Nothing." };
  const sections = [needs, spendSection(digest), refundSection(digest, most), ...askedSections(digest, most)];
  return sections.filter(({ lines, rows, whenEmpty }) => lines.length > 0 || rows || whenEmpty);
}

/** Enough to decide from the inbox whether to open it. */
export function summarizeDigest(digest: Digest): string {
  const { cases } = digest.waiting;
  const others = checkLines(digest, Infinity);
  const needs = [
    cases.count > 0 && `${pluralize(cases.count, "case")} waiting`,
    others.length > 0 && `${pluralize(others.length, "thing")} to check`,
  ].filter(Boolean);
  return `${needs.join(", ") || "Nothing needs you"}, ${formatDollars(digest.spend.dayMicros)} spent`;
}

/** "Tue, Dec 15 so far". */
export function formatPeriod({ date, isToday }: Digest): string {
  return `${formatDay(date)}${isToday ? " so far" : ""}`;
}
