// A policy that was saved as a PDF or a Word document. Each library is loaded only for a file that needs it.

import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Reading } from "../entries.ts";
import { hasCode, megabytes, overLimit } from "../errors.ts";
import { listXmlParts, readZip, type SourceFile } from "../formats/file.ts";
import { toPage } from "../formats/pages/read.ts";
import { MAX_DOCUMENT_BYTES, MAX_DOCX_TEXT_BYTES } from "../limits.ts";
import { policyReading, readHtml, titleFromName } from "./read-html.ts";

const SAVE_LESS = "Save only its policies.";
const MAY_BE_A_SCAN = "has no text, so it may be a scan. Import the document that it was made from.";

export async function readPdf(file: SourceFile): Promise<Reading> {
  const { name } = file;
  const pieces = await readDocument(file, "a PDF", async () => (await import("../formats/pdf.ts")).readPdfPieces(file));
  if (pieces.length > 0) return policyReading(file, toPage(name, { pieces }, titleFromName(file)));
  throw new InputError("no_text", `${name} ${MAY_BE_A_SCAN}`);
}

/** Undefined for a zip that is some other program's document. */
export async function readDocx(file: SourceFile, context: ReadContext): Promise<Reading[] | undefined> {
  const entries = await readZip(file);
  if (!entries.some(({ path }) => /^word\/document\d*\.xml$/.test(path))) return undefined;
  const html = await readDocument(file, "a Word document", async () => {
    const parts = listXmlParts(file.name, entries, MAX_DOCX_TEXT_BYTES, SAVE_LESS);
    return (await import("../formats/docx.ts")).docxToHtml(parts);
  });
  return readHtml(file, html, context);
}

/** Every fault is "unknown_format", so that a brochure which cannot be read does not stop the import of its folder. */
async function readDocument<Value>(
  { name, size }: SourceFile,
  noun: string,
  read: () => Promise<Value>,
): Promise<Value> {
  try {
    if (size <= MAX_DOCUMENT_BYTES) return await read();
    throw overLimit(`${name} is over`, `${megabytes(MAX_DOCUMENT_BYTES)} for ${noun}`, SAVE_LESS);
  } catch (cause) {
    if (hasCode(cause, "unreadable_file")) throw cause;
    const fault =
      (cause as Error).name === "PasswordException"
        ? `${name} has a password. Save a copy without one.`
        : `${name} could not be read as ${noun}, so it may be damaged or cut short. Save it again.`;
    throw new InputError("unknown_format", cause instanceof InputError ? cause.message : fault, { cause });
  }
}
