// An import outlasts its request. How far it has come is kept in the state database, for a page to report.

import { randomUUID } from "node:crypto";
import type { StateDb } from "../../db/state.ts";
import { errorMessage, InputError } from "../../errors.ts";
import type { Services } from "../../setup/services.ts";
import type { Advice } from "../../sources/advice.ts";
import type { ColumnQuestion } from "../../sources/formats/table/column-error.ts";
import type { Changes } from "../../sources/records/changes.ts";
import type { Uploads } from "../../sources/subprocess.ts";
import { discardPreviewsBefore } from "../../sources/uploads.ts";
import { DAY_MS } from "../../time.ts";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";

const HEARTBEAT_MS = 1000;
const HEARTBEAT_TIMEOUT_MS = 60_000;
const RETENTION_MS = DAY_MS;

const FIRST_STATUS = { state: "running", text: "Starting" } as const;
const SERVER_STOPPED = "The server stopped before this import reported back. It is safe to do it again.";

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

export interface ImportFailure {
  state: "failed";
  message: string;
  question?: ColumnQuestion;
  /** Of an upload: what was already chosen, to go with the next one. */
  choices?: Omit<Uploads, "files">;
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

type ImportOutcome = { state: "done"; paragraphs: string[][] } | ImportPreview | ImportFailure;
export type ImportStatus = { state: "running"; text: string } | ImportOutcome;
type Work = (onProgress: (text: string) => void) => Promise<ImportOutcome>;

/** Leads to the import's page at once, and leaves the work running. `detail` is for the audit log, unless that has it. */
export async function startImport(c: ConsoleContext, detail: string | null, work: Work): Promise<Response> {
  const { services, session } = c.var;
  const row = { id: randomUUID(), progress: JSON.stringify(FIRST_STATUS), updated_at: services.now() };
  await services.state.durableTransaction(async (transaction) => {
    await transaction.insertInto("imports").values(row).execute();
    if (detail) await session.audit(transaction, "import", detail);
  });
  void services.track(runWithHeartbeat(services, row.id, work));
  return redirectToImport(c, row.id);
}

export function redirectToImport(c: ConsoleContext, id: string): Response {
  return c.redirect(`${CONSOLE}/setup/imports/${id}`, 303);
}

async function runWithHeartbeat(services: Services, id: string, work: Work): Promise<void> {
  let text: string = FIRST_STATUS.text;
  // Each write waits for the one before, so that a late heartbeat cannot undo the outcome.
  let saving = Promise.resolve();
  const heartbeat = setInterval(() => {
    saving = saving.then(() => saveImportStatus(services, id, { state: "running", text }));
  }, HEARTBEAT_MS);
  const outcome = await work((latest) => {
    text = latest;
  }).catch(toFailure);
  clearInterval(heartbeat);
  await saving;
  await saveImportStatus(services, id, outcome);
}

export function toFailure(error: unknown): ImportFailure {
  if (!(error instanceof InputError))
    return { state: "failed", message: `The import stopped: ${errorMessage(error)}.` };
  const { question } = error as { question?: ColumnQuestion };
  const message = question ? `${question.fault} Choose the column below. Nothing was imported.` : error.message;
  return { state: "failed", message, question };
}

export async function saveImportStatus(services: Services, id: string, progress: ImportStatus): Promise<void> {
  try {
    const changes = { progress: JSON.stringify(progress), updated_at: services.now() };
    await services.state.db.updateTable("imports").set(changes).where("id", "=", id).execute();
  } catch (error) {
    services.log.warn({ cause: errorMessage(error) }, "An import's progress could not be recorded");
  }
}

export async function readImportStatus(services: Services, id: string): Promise<ImportStatus | undefined> {
  const row = await services.state.db.selectFrom("imports").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) return undefined;
  const progress: ImportStatus = JSON.parse(row.progress);
  const hasStopped = progress.state === "running" && services.now() - row.updated_at >= HEARTBEAT_TIMEOUT_MS;
  return hasStopped ? { state: "failed", message: SERVER_STOPPED } : progress;
}

export async function deleteOldImports(db: StateDb, now: number): Promise<void> {
  const cutoff = now - RETENTION_MS;
  await db.deleteFrom("imports").where("updated_at", "<", cutoff).execute();
  await discardPreviewsBefore(db, cutoff);
}
