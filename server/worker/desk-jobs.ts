// The desk's part of the worker. `serve` runs it every few seconds, and `sync` once.

import { queueCapWarnings } from "../desk/caps.ts";
import { refreshOpenCases } from "../desk/cases/follow.ts";
import type { Desk } from "../desk/desk.ts";
import { deleteExpired } from "../desk/expiry.ts";
import { applyForgotten } from "../desk/forget.ts";
import { CHANNELS, deliverChannel, deliverOutbox } from "../desk/outbox/deliver.ts";
import { queueDueDigests } from "../desk/schedule.ts";
import { errorMessage } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import type { Job } from "./loop.ts";

const INTERVAL_MS = 3000;

/** Each is a query or two when there is nothing to do. */
const PROMPT_JOBS: Job[] = [
  { name: "forgotten", run: ({ shop }) => applyForgotten(shop) },
  { name: "cases", run: ({ desk }) => refreshOpenCases(desk) },
  { name: "caps", run: ({ desk }) => queueCapWarnings(desk) },
  { name: "digest", run: ({ desk }) => queueDueDigests(desk) },
];

export const DESK_JOBS: Job[] = [
  ...PROMPT_JOBS,
  { name: "expiry", run: ({ shop }) => deleteExpired(shop) },
  { name: "outbox", run: ({ desk }) => deliverOutbox(desk) },
];

/** Starts what cannot wait ten minutes. Returns the function that stops it. */
export function startDesk(installation: Installation, intervalMs = INTERVAL_MS): () => Promise<void> {
  const { desk } = installation;
  const stopping = new AbortController();
  const deliveries = CHANNELS.map((name) => oneAtATime(desk, name, () => deliverChannel(desk, name, stopping)));
  const settings = oneAtATime(desk, "settings", () => desk.shop.refresh());
  const jobs = PROMPT_JOBS.map(({ name, run }) => oneAtATime(desk, name, () => run(installation)));
  const running = new Set<Promise<unknown>>();
  function start(tasks: (() => Promise<void>)[]): void {
    if (stopping.signal.aborted) return;
    const work = Promise.all(tasks.map((task) => task())).finally(() => running.delete(work));
    running.add(work);
  }

  desk.wake = () => start(deliveries);
  const timer = setInterval(() => start([settings, ...jobs, ...deliveries]), intervalMs);
  return async () => {
    clearInterval(timer);
    stopping.abort();
    await Promise.all(running);
  };
}

/** A call that comes while the work is running makes it run once more. A fault that lasts is logged once. */
function oneAtATime({ shop }: Desk, name: string, work: () => Promise<unknown>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  let lastCause: string | undefined;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      const cause = await work().then(() => undefined, errorMessage);
      if (cause && cause !== lastCause) shop.log.error({ job: name, cause }, "A job failed, and is being tried again");
      lastCause = cause;
    }
    isRunning = false;
  };
}
