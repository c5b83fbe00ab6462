// An import outlasts its request. How far it has come is kept in the state database, for a page to report.

import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import type { State, StateDb } from "../../db/state.ts";
import { errorMessage, InputError } from "../../errors.ts";
import type { Advice } from "../../sources/advice.ts";
import type { ColumnQuestion } from "../../sources/formats/table/column-error.ts";
import type { Changes } from "../../sources/records/changes.ts";
import type { Uploads } from "../../sources/subprocess.ts";
import { discardPreviewsBefore } from "../../sources/uploads.ts";
import type { Audit } from "../auth/audit.ts";

const HEARTBEAT_MS = 1000;
const HEARTBEAT_TIMEOUT_MS = 60_000;
const RETENTION_MS = 24 * 60 * 60_000;

const PARSING_OPTIONS = "under “If a file can be read two ways”";
const WITH_REPLACE = "with “Drop all products and pages” ticked";

/** Where the terminal's advice names a flag or a config key, this names the field that stands for it. */
export const CONSOLE_ADVICE: Advice = {
  ambiguous_decimal: `say which mark is the decimal one, ${PARSING_OPTIONS}`,
  ambiguous_date: `say which, ${PARSING_OPTIONS}`,
  unknown_status: `if that column is about something else, type status as the column to ignore, ${PARSING_OPTIONS}`,
  unknown_published: `if that column is about something else, type published as the column to ignore, ${PARSING_OPTIONS}`,
  customer_column: `If that column is something else, type customer as the column to ignore, ${PARSING_OPTIONS}.`,
  unknown_field: "docs/formats.md lists the fields.",
  catalog_gone: `If that is meant, import it ${WITH_REPLACE}.`,
  products_kept: `To drop them, import ${WITH_REPLACE}.`,
  file_held: "If the file is right as it is, accept it on the Knowledge page.",
  unmatched_rows: "Say which export the sheet belongs to, on the Knowledge page.",
  other_products: "The Knowledge page lists their sources, and can remove them.",
  no_currency: "If that is wrong, set the currency in step 2 of Setup.",
  no_site: "Set your store's address in step 2 of Setup, so that answers can link to your site.",
  no_page_address: "Pages that are read from your store's address have links.",
};

export type UploadChoices = Omit<Uploads, "files">;

export interface ImportFailure {
  state: "failed";
  message: string;
  question?: ColumnQuestion;
  /** Of an upload: what was already chosen, to go with the next one. */
  choices?: UploadChoices;
}

/** An upload that has been read, and waits to be published. */
export interface ImportPreview {
  state: "preview";
  batch: string;
  changes: Changes;
  /** Why a file may not be whole. */
  doubts: string[];
  warnings: string[];
  /** How each file was read. */
  paragraphs: string[][];
}

export type ImportOutcome = { state: "done"; paragraphs: string[][] } | ImportPreview | ImportFailure;
export type ImportStatus = { state: "running"; text: string } | ImportOutcome;
type Work = (onProgress: (text: string) => void) => Promise<ImportOutcome>;

interface ImportDeps {
  state: State;
  now(): number;
  log: Logger;
  track<Result>(work: Promise<Result>): Promise<Result>;
}

/** Returns the import's id at once, and leaves the work running. `detail` is for the audit log, unless that has it. */
export async function startImport(deps: ImportDeps, audit: Audit, detail: string | null, work: Work): Promise<string> {
  const id = randomUUID();
  const progress: ImportStatus = { state: "running", text: "Starting" };
  await deps.state.durableTransaction(async (transaction) => {
    const row = { id, progress: JSON.stringify(progress), updated_at: deps.now() };
    await transaction.insertInto("imports").values(row).execute();
    if (detail) await audit(transaction, "import", detail);
  });
  void deps.track(runWithHeartbeat(deps, id, progress.text, work));
  return id;
}

async function runWithHeartbeat(deps: ImportDeps, id: string, firstText: string, work: Work): Promise<void> {
  let text = firstText;
  // Each write waits for the one before, so that a late heartbeat cannot undo the outcome.
  let saving = Promise.resolve();
  const heartbeat = setInterval(() => {
    saving = saving.then(() => saveImportStatus(deps, id, { state: "running", text }));
  }, HEARTBEAT_MS);
  const outcome = await work((latest) => {
    text = latest;
  }).catch(toFailure);
  clearInterval(heartbeat);
  await saving;
  await saveImportStatus(deps, id, outcome);
}

export function toFailure(error: unknown): ImportFailure {
  if (!(error instanceof InputError))
    return { state: "failed", message: `The import stopped: ${errorMessage(error)}.` };
  const { question } = error as { question?: ColumnQuestion };
  const message = question ? `${question.fault} Choose the column below. Nothing was imported.` : error.message;
  return { state: "failed", message, question };
}

export async function saveImportStatus(deps: ImportDeps, id: string, progress: ImportStatus): Promise<void> {
  try {
    const changes = { progress: JSON.stringify(progress), updated_at: deps.now() };
    await deps.state.db.updateTable("imports").set(changes).where("id", "=", id).execute();
  } catch (error) {
    deps.log.warn({ cause: errorMessage(error) }, "An import's progress could not be recorded");
  }
}

export async function readImportStatus(deps: ImportDeps, id: string): Promise<ImportStatus | undefined> {
  const row = await deps.state.db.selectFrom("imports").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) return undefined;
  const progress: ImportStatus = JSON.parse(row.progress);
  if (progress.state !== "running" || deps.now() - row.updated_at < HEARTBEAT_TIMEOUT_MS) return progress;
  return {
    state: "failed",
    message: "The server stopped before this import reported back. It is safe to do it again.",
  };
}

export async function deleteOldImports(db: StateDb, now: number): Promise<void> {
  const cutoff = now - RETENTION_MS;
  await db.deleteFrom("imports").where("updated_at", "<", cutoff).execute();
  await discardPreviewsBefore(db, cutoff);
}
