// The child's side of apart.ts.

import { once } from "node:events";
import { errorMessage, InputError } from "../input-error.ts";
import { openHash } from "../shop/secret.ts";
import { importUploads, type Progress } from "../sources/import.ts";
import { syncSources } from "../sources/sync.ts";
import { pluralize } from "../wording.ts";
import type { Message, Task } from "./apart.ts";

const PROGRESS_EVERY_MS = 250;
const STEPS = { scanning: "Reading", reading: "Reading", saving: "Saving", indexing: "Indexing" };

export async function runSubprocess(): Promise<void> {
  if (!process.send) throw new InputError("no_parent", "Only floorwalker serve runs this command.");
  // The server was killed. The next one will do this work again.
  process.once("disconnect", () => process.exit());
  const [task] = (await once(process, "message")) as [Task];
  const message = await perform(task).then((result): Message => ({ type: "done", result }), serializeError);
  process.send(message, () => process.disconnect());
}

async function perform(task: Task): Promise<unknown> {
  const { folder, environment, now } = task;
  const options = { folder, hash: openHash(folder, environment), onProgress: createProgressReporter() };
  if (task.type === "import") {
    const { files, ...choices } = task.uploads;
    return importUploads(files, { ...options, ...choices, now });
  }
  const startedAt = Date.now();
  const clock = (): number => now + Date.now() - startedAt;
  return syncSources(task.sources, { ...options, environment, now: clock });
}

function createProgressReporter(): (progress: Progress) => void {
  let toldAt = 0;
  return ({ step, name, done }) => {
    if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = Date.now();
    const text = `${STEPS[step]} ${name}: ${pluralize(done, "record")}`;
    process.send?.({ type: "progress", text } satisfies Message);
  };
}

function serializeError(error: unknown): Message {
  if (!(error instanceof InputError)) return { type: "failed", message: errorMessage(error) };
  const ofCause = error.cause instanceof InputError ? error.cause : {};
  return { type: "failed", message: error.message, fields: { ...ofCause, ...error } };
}
