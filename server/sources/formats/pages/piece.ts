// A page as a flat list of what a person sees, before it is cut into passages.

import type { Block } from "../../../../tools/policy/records.ts";

/** Levels 1 to 6 are the page's own. Below them come what only looks like a heading. */
export const ACCORDION_LEVEL = 7;
export const BOLD_LEVEL = 8;
export const LEAD_IN_LEVEL = 9;
export const MAX_HEADING_LENGTH = 160;

export type Piece = Body | Heading;

export type Body = Block & {
  /** Its raised figures, which may be the marks of footnotes. */
  raised?: string[];
  /** Set wholly in italics or small type. */
  isFinePrint?: boolean;
};

export interface Heading {
  kind: "heading";
  level: number;
  text: string;
  anchor?: string;
  /** The next paragraph opens with these same words. */
  isLeadIn?: boolean;
}
