// Shares the one thread among shoppers.

import { setImmediate as nextRound } from "node:timers/promises";

const BUSY_MS = 10;

let endOfLine = Promise.resolve();

/**
 * Turns start in the order in which they came, one in each round of the event loop. If a rush of them all started
 * together, none would hear the model's reply before its deadline, and every call would be paid for and thrown away.
 */
export function waitInLine(): Promise<void> {
  endOfLine = endOfLine.then(() => nextRound());
  return endOfLine;
}

let busySince: number | undefined;

/** Between the steps of long work: once such work has held the event loop for a while, other requests get a round of it. */
export async function letOthersRun(): Promise<void> {
  if (busySince !== undefined && performance.now() - busySince > BUSY_MS) await nextRound();
  if (busySince !== undefined) return;
  busySince = performance.now();
  setImmediate(() => {
    busySince = undefined;
  });
}
