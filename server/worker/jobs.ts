// What the worker does. Each job is safe to run twice, and in two processes at once.

import { deleteExpiredTokens } from "../console/auth/sessions.ts";
import { deleteOldImports } from "../console/setup/imports.ts";
import { summarizeConversations } from "../conversations/summaries.ts";
import { refreshOpenCases } from "../desk/cases/open.ts";
import { applyForgotten, deleteExpired } from "../desk/privacy.ts";
import { queueAlerts } from "../digest/alerts.ts";
import { recordCaps } from "../digest/caps.ts";
import { matchOpenClaims } from "../digest/orders.ts";
import { queueDueDigests } from "../digest/schedule.ts";
import { errorMessage } from "../errors.ts";
import { dropExpiredCounters } from "../guards/counters.ts";
import { settleExpiredHolds } from "../meter/ledger.ts";
import type { Services } from "../setup/services.ts";
import { publishAnswers } from "../sources/founder-answers.ts";
import { catchUpWhileServing, syncInSubprocess } from "../sources/subprocess.ts";
import { deliverOutbox } from "./senders.ts";

interface Job {
  name: string;
  /** A frequent job is a query or two when there is nothing to do. */
  isFrequent?: boolean;
  run(services: Services): Promise<unknown>;
}

interface JobResult {
  name: string;
  error?: string;
}

/** After an upgrade there may be months to do. Shoppers get the rest of each round, and a shutdown does not wait. */
const SUMMARY_BUDGET_MS = 1500;

export const JOBS: Job[] = [
  { name: "settings", isFrequent: true, run: ({ reloadSettings }) => reloadSettings() },
  { name: "holds", run: ({ state, now }) => settleExpiredHolds(state.db, now()) },
  { name: "counters", run: ({ state, now }) => dropExpiredCounters(state.db, now()) },
  { name: "answers", run: publishAnswers },
  { name: "knowledge", isFrequent: true, run: (services) => catchUpWhileServing(services) },
  { name: "sessions", run: ({ state, now }) => deleteExpiredTokens(state.db, now()) },
  { name: "imports", run: ({ state, now }) => deleteOldImports(state.db, now()) },
  { name: "forgotten", isFrequent: true, run: applyForgotten },
  { name: "cases", isFrequent: true, run: ({ desk }) => refreshOpenCases(desk) },
  { name: "caps", isFrequent: true, run: ({ outbox }) => queueAlerts(outbox) },
  { name: "day-caps", isFrequent: true, run: recordCaps },
  { name: "summaries", isFrequent: true, run: ({ state }) => summarizeConversations(state, SUMMARY_BUDGET_MS) },
  { name: "orders", run: matchOpenClaims },
  { name: "digest", isFrequent: true, run: ({ outbox }) => queueDueDigests(outbox) },
  { name: "expiry", run: expire },
];

/** Figures are worked out first, so that they are kept. A backlog never delays the removal of shoppers' words. */
async function expire({ state, now, config }: Services): Promise<void> {
  await summarizeConversations(state, SUMMARY_BUDGET_MS).catch(() => {});
  await deleteExpired(state.db, now(), config().privacy.keepDays);
}

/** Runs every job once, in order, and then delivers what they queued. One job's failure does not stop the next. */
export async function runJobs(services: Services): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const { name, run } of [...JOBS, { name: "outbox", run: deliverOutbox }]) {
    try {
      await run(services);
      results.push({ name });
    } catch (error) {
      results.push({ name, error: errorMessage(error) });
    }
  }
  return results;
}

export async function syncAndLog(services: Services, signal: AbortSignal): Promise<void> {
  const { log } = services;
  const { sources } = services.config();
  if (!sources?.length) return;
  const results = await syncInSubprocess(services, sources, { signal });
  for (const { name, outcome, error, warnings, ...counts } of results) {
    if (outcome === "failed") {
      log.error({ source: name, cause: error }, "A source failed, and will be tried again in ten minutes");
    }
    // A warning can quote a cell of an order export, so only doctor and the digest show its words.
    if (outcome === "synced") log.info({ source: name, ...counts, warnings: warnings.length }, "A source was synced");
  }
}
