import type { StoreReader } from "../../../tools/store.ts";
import { DAY_MS } from "../../time.ts";
import type { Access } from "./access.ts";
import type { Cursor } from "./cursor.ts";

/** A change can be stamped a little before a platform's search shows it. */
const OVERLAP_MS = 5 * 60_000;

/** One reading of one stream, as a connector sees it. */
export interface Pass {
  source: string;
  now: number;
  /** A person asked for everything to be read again. */
  isForced: boolean;
  access: Access;
  store: StoreReader;
  /** A copy to write on. It is kept only if the pass succeeds. */
  cursor: Cursor;
  /** Part of the source could not be read. The rest is still written, unless this throws. */
  onFailure(cause: string): void;
}

/** Has the next pass ask for what changes from now on. `startedAt` is by the platform's own clock. */
export function resumeFrom({ cursor }: Pass, startedAt: number): void {
  cursor.since = overlapping(startedAt);
}

export function overlapping(time: number): string {
  return inSeconds(time - OVERLAP_MS);
}

export function ordersSince({ cursor, now }: Pass, days: number): string {
  return cursor.since ?? daysBefore(now, days);
}

export function daysBefore(time: number, days: number): string {
  return inSeconds(time - days * DAY_MS);
}

function inSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}
