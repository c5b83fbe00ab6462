// A policy that was saved as a PDF or a Word document. Each library is loaded only for a file that needs it.

import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Reading } from "../entries.ts";
import { readBytes, readZip, type SourceFile } from "../formats/file.ts";
import { toPage } from "../formats/pages/read.ts";
import { MAX_DOCUMENT_BYTES, MAX_DOCX_TEXT_BYTES, MAX_FILE_BYTES, megabytes } from "../limits.ts";
import { policyReading, readHtml, titleFromName } from "./read-html.ts";

export async function readPdf(file: SourceFile): Promise<Reading> {
  const { name } = file;
  const pieces = await readDocument(file, "a PDF", async (bytes) => {
    const { readPdfLines } = await import("../formats/pdf.ts");
    const { pdfPieces } = await import("../formats/pdf.ts");
    return pdfPieces(await readPdfLines(name, bytes));
  });
  if (pieces.length === 0) {
    throw new InputError(
      "no_text",
      `${name} has no text, so it may be a scan. Import the document that it was made from.`,
    );
  }
  return policyReading(file, toPage(name, { pieces }, titleFromName(file)));
}

/** Undefined for a zip that is some other program's document. */
export async function readDocx(file: SourceFile, context: ReadContext): Promise<Reading[] | undefined> {
  const entries = await readZip(file.name, await readBytes(file, MAX_FILE_BYTES));
  if (!entries.some(({ path }) => /^word\/document\d*\.xml$/.test(path))) return undefined;
  const html = await readDocument(file, "a Word document", async () => {
    const parts = entries.filter(({ path }) => /\.(?:xml|rels)$/.test(path));
    if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_DOCX_TEXT_BYTES) {
      const limit = `the limit of ${megabytes(MAX_DOCX_TEXT_BYTES)}`;
      throw new InputError("too_large", `${file.name} unpacks to over ${limit}. Save only its policies.`);
    }
    return (await import("../formats/docx.ts")).docxToHtml(parts);
  });
  return readHtml(file, html, context);
}

/** Every fault is "unknown_format", so that a brochure which cannot be read does not stop the import of its folder. */
async function readDocument<Content>(
  file: SourceFile,
  noun: string,
  read: (bytes: Buffer) => Promise<Content>,
): Promise<Content> {
  if (file.size > MAX_DOCUMENT_BYTES) {
    const limit = `the limit of ${megabytes(MAX_DOCUMENT_BYTES)} for ${noun}`;
    throw new InputError("unknown_format", `${file.name} is over ${limit}. Save only its policies.`);
  }
  const bytes = await readBytes(file, MAX_DOCUMENT_BYTES);
  try {
    return await read(bytes);
  } catch (error) {
    throw new InputError("unknown_format", describeFault(file.name, noun, error), { cause: error });
  }
}

function describeFault(name: string, noun: string, error: unknown): string {
  if (error instanceof InputError) return error.message;
  if ((error as Error).name === "PasswordException") return `${name} has a password. Save a copy without one.`;
  return `${name} could not be read as ${noun}, so it may be damaged or cut short. Save it again.`;
}
