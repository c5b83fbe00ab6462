// An upload is read into a preview, and goes live when the merchant publishes that.

import type { Context } from "hono";
import { cut, printable } from "../../../tools/text/cut.ts";
import { errorMessage } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import type { Services } from "../../setup/services.ts";
import { describeReading } from "../../sources/report.ts";
import { catchUpWhileServing, previewInSubprocess, type Uploads } from "../../sources/subprocess.ts";
import { discardBatch, publishBatch, readBatchState } from "../../sources/uploads.ts";
import type { Audit } from "../auth/audit.ts";
import { readFields } from "../ui/forms.tsx";
import { CONSOLE_ADVICE, type ImportPreview, saveImportStatus, startImport, toFailure } from "./imports.ts";

export const MAX_UPLOAD_MB = 100;
export const COLUMN_FIELD = "column.";
const MAX_NAME_LENGTH = 200;

export const DECIMAL_MARKS = { ".": "A point, as in 1,200.50", ",": "A comma, as in 1.200,50" };
export const DATE_ORDERS = { day_first: "Day first, as in 31/12", month_first: "Month first, as in 12/31" };

export async function readUploads(c: Context): Promise<Uploads> {
  const fields = await readFields(c);
  const chosen = Object.entries(fields).filter(([name]) => name.startsWith(COLUMN_FIELD));
  const columns = Object.fromEntries(chosen.map(([name, header = ""]) => [name.slice(COLUMN_FIELD.length), header]));
  const { files: given = [] } = await c.req.parseBody({ all: true });
  const files: Uploads["files"] = [];
  const times = fields.savedAt?.split(",") ?? [];
  for (const [index, file] of [given].flat().entries()) {
    // With nothing chosen, a browser sends one file that has no name.
    if (typeof file === "string" || !file.name) continue;
    const name = cut(printable(file.name), MAX_NAME_LENGTH);
    files.push({ name, bytes: Buffer.from(await file.arrayBuffer()), savedAt: parseTime(times[index]) });
  }
  if (fields.ignore) columns[fields.ignore] = "none";
  return {
    files,
    columns,
    decimalMark: findOption(DECIMAL_MARKS, fields.decimalMark),
    dateOrder: findOption(DATE_ORDERS, fields.dateOrder),
    replace: fields.replace !== undefined,
  };
}

/** Some phones give zero for a file whose time they do not know. */
function parseTime(milliseconds = ""): number | undefined {
  return /^[1-9]\d{11,12}$/.test(milliseconds) ? Number(milliseconds) : undefined;
}

function findOption<Key extends string>(options: Record<Key, string>, given: string | undefined): Key | undefined {
  return (Object.keys(options) as Key[]).find((key) => key === given);
}

/** Returns the import's id. */
export function startUpload(services: Services, audit: Audit, uploads: Uploads): Promise<string> {
  const { files, ...choices } = uploads;
  const detail = `Uploaded ${pluralize(files.length, "file")}${choices.replace ? ", to replace all other products and pages" : ""}.`;
  return startImport(services, audit, detail, async (onProgress) => {
    try {
      const { batch, report } = await previewInSubprocess(services, uploads, { advice: CONSOLE_ADVICE, onProgress });
      const paragraphs = describeReading(report, services.config(), CONSOLE_ADVICE);
      const doubts = report.heldFiles.map(({ reason }) => reason);
      const warnings = report.summaries.flatMap(({ warnings }) => warnings);
      return { state: "preview", batch, changes: report.changes, doubts, warnings, paragraphs };
    } catch (error) {
      return { ...toFailure(error), choices };
    }
  });
}

/** Returns the id of the import that takes it live on this instance, or undefined if the upload is no longer there. */
export async function publishUpload(
  services: Services,
  audit: Audit,
  previewId: string,
  preview: ImportPreview,
): Promise<string | undefined> {
  const { batch } = preview;
  const paragraphs = [...preview.paragraphs, preview.warnings];
  await services.state.durableTransaction(async (transaction) => {
    const count = await publishBatch(transaction, batch, services.now());
    if (count > 0) await audit(transaction, "import", `Published an upload of ${pluralize(count, "file")}.`);
  });
  if ((await readBatchState(services.state.db, batch)) === "gone") return undefined;
  const done = { state: "done" as const, paragraphs: [["Shoppers are now answered from it."], ...paragraphs] };
  const id = await startImport(services, audit, null, async (onProgress) => {
    try {
      await catchUpWhileServing(services, { onProgress });
      return done;
    } catch (error) {
      const delay = `It is published, and will be live as soon as it can be written: ${errorMessage(error)}`;
      return { state: "done", paragraphs: [[delay], ...paragraphs] };
    }
  });
  await saveImportStatus(services, previewId, { state: "done", paragraphs: [["It was published."], ...paragraphs] });
  return id;
}

/** The preview's words go too, since a file may be discarded for being private. */
export async function discardUpload(services: Services, previewId: string, { batch }: ImportPreview): Promise<void> {
  await discardBatch(services.state.db, batch);
  await saveImportStatus(services, previewId, { state: "failed", message: "This upload was discarded." });
}
