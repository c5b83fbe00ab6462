// The one scheduler, which `serve` runs. Each job has a loop of its own, so a slow sync or a mail server that hangs
// holds up nothing else.

import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { errorMessage } from "../errors.ts";
import { deliverChannel } from "../outbox/deliver.ts";
import type { Services } from "../setup/services.ts";
import { MINUTE_MS } from "../time.ts";
import { JOBS, syncAndLog } from "./jobs.ts";
import { createSenders } from "./senders.ts";

const INTERVALS = { frequentMs: 3000, regularMs: 10 * MINUTE_MS };
/** A job that keeps failing for one cause is logged this often. */
const LOG_AGAIN_MS = 9 * MINUTE_MS;

interface Loop {
  /** Runs the job now, or once more as soon as its present run ends. */
  wake(): void;
  stopped: Promise<void>;
}

/** Runs every job now and then at its interval. Returns the function that stops them. */
export function startWorker(services: Services, { frequentMs, regularMs } = INTERVALS): () => Promise<void> {
  const { outbox, log } = services;
  const stopping = new AbortController();
  const { signal } = stopping;
  const schedule = (name: string, intervalMs: number, run: () => Promise<unknown>): Loop =>
    repeat(withErrorLog(name, run, log, signal), intervalMs, signal);

  const deliveries = createSenders(services).map((sender) =>
    schedule(sender.channel, frequentMs, () => deliverChannel(outbox, sender, { signal })),
  );
  const sync = schedule("sync", regularMs, () => syncAndLog(services, signal));
  let sources = JSON.stringify(services.config().sources);
  // Each instance has its own records, so a source that was added on another one must be read here too.
  async function syncNewSources(): Promise<void> {
    const earlier = sources;
    sources = JSON.stringify(services.config().sources);
    if (services.state.isShared && sources !== earlier) sync.wake();
  }
  const loops = [
    ...deliveries,
    ...JOBS.map(({ name, isFrequent, run }) =>
      schedule(name, isFrequent ? frequentMs : regularMs, () => run(services)),
    ),
    sync,
    schedule("sources", frequentMs, syncNewSources),
  ];
  outbox.wake = () => {
    for (const delivery of deliveries) delivery.wake();
  };

  return async () => {
    stopping.abort();
    for (const loop of loops) loop.wake();
    await Promise.all(loops.map((loop) => loop.stopped));
  };
}

/** Runs never overlap. One that runs long is followed by one more, however many intervals it overran. */
function repeat(run: () => Promise<void>, intervalMs: number, signal: AbortSignal): Loop {
  let wakeUp = new AbortController();
  async function loop(): Promise<void> {
    while (!signal.aborted) {
      wakeUp = new AbortController();
      const interval = sleep(intervalMs, undefined, { signal: wakeUp.signal }).catch(() => {});
      await run();
      await interval;
    }
  }
  return { wake: () => wakeUp.abort(), stopped: loop() };
}

/** The result never throws. A job that is cut short by shutdown has not failed. */
function withErrorLog(job: string, run: () => Promise<unknown>, log: Logger, signal: AbortSignal): () => Promise<void> {
  let logged: { cause: string; at: number } | undefined;
  return async () => {
    try {
      await run();
      logged = undefined;
    } catch (error) {
      const cause = errorMessage(error);
      const isRepeat = logged?.cause === cause && Date.now() - logged.at < LOG_AGAIN_MS;
      if (isRepeat || signal.aborted) return;
      log.error({ job, cause }, "A job failed, and will be tried again");
      logged = { cause, at: Date.now() };
    }
  };
}
