// Splits a long section, and never between a rule and its exception.

import { mayCutBefore } from "../../../tools/policy/excerpt.ts";
import { textOf } from "../../../tools/policy/records.ts";
import { MAX_TEXT_LENGTH } from "../limits.ts";
import type { Body } from "./piece.ts";

export interface Lengths {
  /** A section up to this long stays whole. */
  whole: number;
  /** A part goes on until it is at least this long. */
  least: number;
}

export const UNDER_A_HEADING: Lengths = { whole: 2000, least: 1000 };
/** A page with no headings runs through many subjects, a paragraph or two to each. */
export const UNDER_NO_HEADING: Lengths = { whole: 1000, least: 250 };
/** A footnote may limit any paragraph between its mark and itself. */
export const WITH_A_FOOTNOTE: Lengths = { whole: 4000, least: 1000 };

export function splitLong(bodies: Body[], { whole, least }: Lengths): Body[][] {
  const parts: Body[][] = [];
  const isLong = textOf(bodies).length > whole;
  let length = 0;
  for (const body of bodies) {
    const size = textOf([body]).length;
    const part = parts.at(-1);
    const mayStartPart = isLong && length >= least && !body.isFinePrint && mayCutBefore(body, part?.at(-1));
    if (part && !mayStartPart && length + size <= MAX_TEXT_LENGTH) {
      part.push(body);
      length += size;
    } else {
      parts.push([body]);
      length = size;
    }
  }
  return parts;
}
