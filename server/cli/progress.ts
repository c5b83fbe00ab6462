// An import's progress: one line that is rewritten in a terminal, and a line now and then in a log.

import type { Progress } from "../sources/import.ts";

const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 2000;
const CLEAR_LINE = "\r\u001b[K";
const STEP_LABELS = { scanning: "Reading", reading: "Checking", saving: "Saving" };

type Output = Pick<NodeJS.WriteStream, "write" | "isTTY" | "columns">;

export function showProgress(output: Output, now = Date.now): { update(progress: Progress): void; clear(): void } {
  const intervalMs = output.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let dueAt = now() + intervalMs;
  let hasShown = false;
  return {
    update(progress) {
      // Indexing is announced once and then takes a while, so it is shown whenever anything before it was.
      if (now() < dueAt && !(hasShown && progress.step === "indexing")) return;
      dueAt = now() + intervalMs;
      hasShown = true;
      const line = formatProgress(progress).replace(/\p{Cc}/gu, "");
      output.write(output.isTTY ? CLEAR_LINE + line.slice(0, (output.columns || 80) - 1) : `${line}\n`);
    },
    clear() {
      if (hasShown && output.isTTY) output.write(CLEAR_LINE);
    },
  };
}

function formatProgress({ step, name, done, total }: Progress): string {
  if (step === "indexing") return "Indexing for search";
  const count = [done, total].flatMap((number) => number?.toLocaleString("en") ?? []).join(" of ");
  return `${STEP_LABELS[step]} ${count} ${step === "scanning" ? "rows" : "records"} of ${name}`;
}
