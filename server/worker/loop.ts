// The ten-minute loop. Each job is safe to run twice, and in two processes at once.

import { messageOf } from "../input-error.ts";
import { settleExpiredHolds } from "../meter/ledger.ts";
import type { Shop } from "../shop/open.ts";
import { dropExpiredCounters } from "../state/counters.ts";

const INTERVAL_MS = 10 * 60_000;
const JOBS = [settleExpiredHolds, dropExpiredCounters];

export async function runJobs(shop: Shop): Promise<void> {
  for (const job of JOBS) {
    await job(shop.state.db, shop.now()).catch((error: unknown) => {
      shop.log.error({ job: job.name, cause: messageOf(error) }, "A job failed, and will run again in ten minutes");
    });
  }
}

/** Returns the function that stops it. */
export function startWorker(shop: Shop): () => void {
  const timer = setInterval(() => runJobs(shop), INTERVAL_MS);
  return () => clearInterval(timer);
}
