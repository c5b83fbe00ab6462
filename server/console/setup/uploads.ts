// An upload is read into a preview, and goes live when the merchant publishes that.

import { errorMessage, InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { describeReading } from "../../sources/report.ts";
import { catchUpWhileServing, previewInSubprocess } from "../../sources/subprocess.ts";
import { discardBatch, publishBatch, readBatchState } from "../../sources/uploads.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { redirectWithFlash, showNotFound } from "../ui/layout.tsx";
import { readParam } from "../ui/requests.ts";
import { NO_SUCH_IMPORT, showImport } from "./import-page.tsx";
import {
  CONSOLE_ADVICE,
  readImportStatus,
  redirectToImport,
  saveImportStatus,
  startImport,
  toFailure,
} from "./imports.ts";
import { readUploads } from "./upload-form.tsx";

export async function startUpload(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const uploads = await readUploads(c);
  const { files, ...choices } = uploads;
  if (files.length === 0) throw new InputError("no_files", "Choose at least one file.");
  const detail = `Uploaded ${pluralize(files.length, "file")}${choices.replace ? ", to replace all other products and pages" : ""}.`;
  return startImport(c, detail, async (onProgress) => {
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

/** Every instance takes it live in time. A second import does so on this one now. */
export async function publishUpload(c: ConsoleContext): Promise<Response> {
  const { services, session } = c.var;
  const id = readParam(c, "id");
  const preview = await readImportStatus(services, id);
  if (!preview) return showNotFound(c, NO_SUCH_IMPORT);
  // A second press finds it published or discarded, and is shown which.
  if (preview.state !== "preview") return redirectToImport(c, id);
  await services.state.durableTransaction(async (transaction) => {
    const count = await publishBatch(transaction, preview.batch, services.now());
    if (count > 0) await session.audit(transaction, "import", `Published an upload of ${pluralize(count, "file")}.`);
  });
  if ((await readBatchState(services.state.db, preview.batch)) === "gone") return showNotFound(c, NO_SUCH_IMPORT);
  const paragraphs = [...preview.paragraphs, preview.warnings];
  await saveImportStatus(services, id, { state: "done", paragraphs: [["It was published."], ...paragraphs] });
  return startImport(c, null, async (onProgress) => {
    const outcome = await catchUpWhileServing(services, { onProgress }).then(
      () => "Shoppers are now answered from it.",
      (error) => `It is published, and will be live as soon as it can be written: ${errorMessage(error)}`,
    );
    return { state: "done", paragraphs: [[outcome], ...paragraphs] };
  });
}

/** The preview's words go too, since a file may be discarded for being private. */
export async function discardUpload(c: ConsoleContext): Promise<Response> {
  const { services } = c.var;
  const id = readParam(c, "id");
  const preview = await readImportStatus(services, id);
  if (preview?.state !== "preview") return showImport(c);
  await discardBatch(services.state.db, preview.batch);
  await saveImportStatus(services, id, { state: "failed", message: "This upload was discarded." });
  return redirectWithFlash(c, "/knowledge", "discarded");
}
