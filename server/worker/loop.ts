// The ten-minute loop. Each job is safe to run twice, and in two processes at once.

import { setTimeout as sleep } from "node:timers/promises";
import { deleteExpiredTokens } from "../founder/access/sessions.ts";
import { publishAnswers } from "../founder/answers/publish.ts";
import { deleteOldImports } from "../founder/setup/imports.ts";
import { errorMessage } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import { settleExpiredHolds } from "../meter/ledger.ts";
import { dropExpiredCounters } from "../state/counters.ts";
import { syncInSubprocess } from "./apart.ts";
import { DESK_JOBS } from "./desk-jobs.ts";

export interface Job {
  name: string;
  run(installation: Installation): Promise<unknown>;
}

interface JobResult {
  name: string;
  error?: string;
}

const AGAIN = "and will be tried again in ten minutes";
const INTERVAL_MS = 10 * 60_000;
const JOBS: Job[] = [
  { name: "settings", run: ({ shop }) => shop.refresh() },
  { name: "holds", run: ({ shop }) => settleExpiredHolds(shop.state.db, shop.now()) },
  { name: "counters", run: ({ shop }) => dropExpiredCounters(shop.state.db, shop.now()) },
  { name: "answers", run: ({ shop }) => publishAnswers(shop) },
  { name: "sessions", run: ({ shop }) => deleteExpiredTokens(shop) },
  { name: "imports", run: ({ shop }) => deleteOldImports(shop) },
  ...DESK_JOBS,
];

/** One job's failure does not stop the next. */
export async function runJobs(installation: Installation): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const { name, run } of JOBS) {
    try {
      await run(installation);
      results.push({ name });
    } catch (error) {
      results.push({ name, error: errorMessage(error) });
    }
  }
  return results;
}

/** Runs the jobs and the sync now and every ten minutes. Returns the function that stops it. */
export function startWorker(installation: Installation, intervalMs = INTERVAL_MS): () => Promise<void> {
  const stopping = new AbortController();
  // Apart, so that a first sync of a large store keeps no digest or mail waiting.
  const loops = [
    repeat(() => runAndLogJobs(installation), intervalMs, stopping.signal),
    repeat(() => syncAndLog(installation, stopping.signal), intervalMs, stopping.signal),
  ];
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}

/** A turn that runs long is followed by one more, however many it overran. */
async function repeat(turn: () => Promise<void>, intervalMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const interval = sleep(intervalMs, undefined, { signal }).catch(() => {});
    await turn();
    await interval;
  }
}

async function runAndLogJobs(installation: Installation): Promise<void> {
  for (const { name, error } of await runJobs(installation)) {
    if (error) installation.shop.log.error({ job: name, cause: error }, `A job failed, ${AGAIN}`);
  }
}

async function syncAndLog(installation: Installation, signal: AbortSignal): Promise<void> {
  const { log, config } = installation.shop;
  if (!config.sources?.length) return;
  try {
    const results = await syncInSubprocess(installation, config.sources, { signal });
    for (const { name, outcome, error, warnings, ...counts } of results) {
      if (outcome === "failed") log.error({ source: name, cause: error }, `A source failed, ${AGAIN}`);
      // A warning can quote a cell of an order export, so only doctor and the digest show its words.
      if (outcome === "synced") log.info({ source: name, ...counts, warnings: warnings.length }, "A source was synced");
    }
  } catch (error) {
    if (!signal.aborted) log.error({ job: "sync", cause: errorMessage(error) }, `A job failed, ${AGAIN}`);
  }
}
