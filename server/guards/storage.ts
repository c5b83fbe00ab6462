// Bounds what one visitor can add to the state database in a day. Cases have a tighter limit of their own.

import { DAY_MS } from "../time.ts";
import { addToCounters, isAnyReached, type Limit, type Visitor, visitorLimits } from "./counters.ts";
import { countRefusal, type RefusalDeps } from "./refusals.ts";

/** It rises with the rate limit. By default it is 5 MB, or over a thousand ordinary turns. */
const DAILY_KB = { perMessageAMinute: 250, least: 5000 };
/** For the rows around the text, and their indexes. */
const ROWS_KB = 1;

function listLimits({ config }: RefusalDeps, visitor: Visitor): Limit[] {
  const max = Math.max(DAILY_KB.least, DAILY_KB.perMessageAMinute * config().limits.messagesPerMinute);
  return visitorLimits(visitor, { key: "stored", max, windowMs: DAY_MS });
}

export async function mayStore(deps: RefusalDeps, visitor: Visitor): Promise<boolean> {
  const isFull = await isAnyReached(deps.state.db, listLimits(deps, visitor), deps.now());
  if (isFull) await countRefusal(deps, "rate");
  return !isFull;
}

export function countStored(deps: RefusalDeps, visitor: Visitor, text = ""): Promise<void> {
  const kilobytes = ROWS_KB + Math.ceil(Buffer.byteLength(text) / 1024);
  return addToCounters(deps.state.db, listLimits(deps, visitor), kilobytes, deps.now());
}
