// An import outlasts its request. How far it has come is kept in the state database, for a page to report.

import { randomUUID } from "node:crypto";
import { errorMessage, InputError } from "../../input-error.ts";
import type { Shop } from "../../shop/open.ts";
import type { ColumnQuestion } from "../../sources/table/column-error.ts";
import type { Uploads } from "../../worker/apart.ts";
import type { Audit } from "../audit/log.ts";

const HEARTBEAT_MS = 1000;
const HEARTBEAT_TIMEOUT_MS = 60_000;
const RETENTION_MS = 24 * 60 * 60_000;

export type UploadChoices = Omit<Uploads, "files">;

export interface ImportFailure {
  state: "failed";
  message: string;
  question?: ColumnQuestion;
  /** Of an upload: what was already chosen, to go with the next one. */
  choices?: UploadChoices;
}

export type ImportOutcome = { state: "done"; paragraphs: string[][]; isUpload?: boolean } | ImportFailure;
export type ImportStatus = { state: "running"; text: string } | ImportOutcome;
type Work = (onProgress: (text: string) => void) => Promise<ImportOutcome>;

/** Returns the import's id at once, and leaves the work running. */
export async function startImport(shop: Shop, audit: Audit, detail: string, work: Work): Promise<string> {
  const id = randomUUID();
  const progress: ImportStatus = { state: "running", text: "Starting" };
  await shop.state.durableTransaction(async (transaction) => {
    const row = { id, progress: JSON.stringify(progress), updated_at: shop.now() };
    await transaction.insertInto("imports").values(row).execute();
    await audit(transaction, "import", detail);
  });
  void shop.finishing(runWithHeartbeat(shop, id, progress.text, work));
  return id;
}

async function runWithHeartbeat(shop: Shop, id: string, firstText: string, work: Work): Promise<void> {
  let text = firstText;
  // Each write waits for the one before, so that a late beat cannot undo the outcome.
  let saving = Promise.resolve();
  const beat = setInterval(() => {
    saving = saving.then(() => saveImportStatus(shop, id, { state: "running", text }));
  }, HEARTBEAT_MS);
  const outcome = await work((latest) => {
    text = latest;
  }).catch(toFailure);
  clearInterval(beat);
  await saving;
  await saveImportStatus(shop, id, outcome);
}

export function toFailure(error: unknown): ImportFailure {
  if (!(error instanceof InputError))
    return { state: "failed", message: `The import stopped: ${errorMessage(error)}.` };
  return { state: "failed", message: error.message, question: (error as { question?: ColumnQuestion }).question };
}

async function saveImportStatus(shop: Shop, id: string, progress: ImportStatus): Promise<void> {
  try {
    const changes = { progress: JSON.stringify(progress), updated_at: shop.now() };
    await shop.state.db.updateTable("imports").set(changes).where("id", "=", id).execute();
  } catch (error) {
    shop.log.warn({ cause: errorMessage(error) }, "An import's progress could not be recorded");
  }
}

export async function readImportStatus(shop: Shop, id: string): Promise<ImportStatus | undefined> {
  const row = await shop.state.db.selectFrom("imports").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) return undefined;
  const progress: ImportStatus = JSON.parse(row.progress);
  if (progress.state !== "running" || shop.now() - row.updated_at < HEARTBEAT_TIMEOUT_MS) return progress;
  return {
    state: "failed",
    message: "The server stopped before this import reported back. It is safe to do it again.",
  };
}

export async function deleteOldImports(shop: Shop): Promise<void> {
  const cutoff = shop.now() - RETENTION_MS;
  await shop.state.db.deleteFrom("imports").where("updated_at", "<", cutoff).execute();
}
