// The ten-minute loop. Each job is safe to run twice, and in two processes at once.

import { messageOf } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import { settleExpiredHolds } from "../meter/ledger.ts";
import { dropExpiredCounters } from "../state/counters.ts";
import { CONSOLE_JOBS } from "./console-jobs.ts";
import { DESK_JOBS } from "./desk-jobs.ts";

export interface Job {
  name: string;
  run(installation: Installation): Promise<unknown>;
}

const INTERVAL_MS = 10 * 60_000;
const JOBS: Job[] = [
  { name: "settings", run: ({ shop }) => shop.refresh() },
  { name: "holds", run: ({ shop }) => settleExpiredHolds(shop.state.db, shop.now()) },
  { name: "counters", run: ({ shop }) => dropExpiredCounters(shop.state.db, shop.now()) },
  ...CONSOLE_JOBS,
  ...DESK_JOBS,
];

export async function runJobs(installation: Installation): Promise<void> {
  for (const { name, run } of JOBS) {
    await run(installation).catch((error: unknown) => {
      installation.shop.log.error(
        { job: name, cause: messageOf(error) },
        "A job failed, and will run again in ten minutes",
      );
    });
  }
}

/** Runs the jobs now and every ten minutes. Returns the function that stops it. */
export function startWorker(installation: Installation): () => Promise<void> {
  let running = runJobs(installation);
  const timer = setInterval(() => {
    running = running.then(() => runJobs(installation));
  }, INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return running;
  };
}
