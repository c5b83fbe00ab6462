// A policy that was saved as a PDF or a Word document. Each library is loaded only for a file that needs it.

import { buffer } from "node:stream/consumers";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Reading } from "../entries.ts";
import { hasCode, megabytes, overLimit } from "../errors.ts";
import { listXmlParts, readZip, type SourceFile, type ZipEntry } from "../formats/file.ts";
import { toPage } from "../formats/pages/read.ts";
import { MAX_DOCUMENT_BYTES, MAX_DOCX_TEXT_BYTES } from "../limits.ts";
import { readHtml, titleFromName, toPolicyReading } from "./read-html.ts";

const SAVE_LESS = "Save only its policies.";
const MAY_BE_A_SCAN = "has no text, so it may be a scan. Import the document that it was made from.";

export async function readPdf(file: SourceFile): Promise<Reading> {
  const { name } = file;
  const pieces = await readDocument(file, "a PDF", async () => (await import("../formats/pdf.ts")).readPdfPieces(file));
  if (pieces.length > 0) return toPolicyReading(file, toPage(name, { pieces }, titleFromName(file)));
  throw new InputError("no_text", `${name} ${MAY_BE_A_SCAN}`);
}

/** Undefined for a zip that is some other program's document. */
export async function readDocx(file: SourceFile, context: ReadContext): Promise<Reading[] | undefined> {
  const entries = await readZip(file);
  if (!entries.some(({ path }) => /^word\/document\d*\.xml$/.test(path))) return undefined;
  const html = await readDocument(file, "a Word document", () =>
    convertDocx(listXmlParts(file.name, entries, MAX_DOCX_TEXT_BYTES, SAVE_LESS)),
  );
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

/** To HTML. Comments and tracked deletions are left out by the library, and hidden text here. */
async function convertDocx(entries: ZipEntry[]): Promise<string> {
  const { default: mammoth } = await import("mammoth");
  const parts = new Map(entries.map((entry) => [entry.path, entry]));
  // The library is handed our own zip reader, which stops at a part that unpacks to more than it claimed.
  const file = {
    exists: (path: string): boolean => parts.has(path),
    read: async (path: string): Promise<string> => strikeHiddenText(await readPart(parts.get(path))),
  };
  const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
  const options = { styleMap: ["p[style-name='Title'] => h1:fresh"], includeEmbeddedStyleMap: false, convertImage };
  return markFootnotes((await mammoth.convertToHtml({ file } as never, options)).value);
}

async function readPart(entry: ZipEntry | undefined): Promise<string> {
  return entry ? decodeText(await buffer(entry.open())) : "";
}

/** The library shows hidden text like any other, while the page reader leaves out what is struck through. */
function strikeHiddenText(xml: string): string {
  return xml.replace(/<w:strike w:val="(?:0|false)"\s*\/>/g, "").replace(/(?<=<\/?w:)vanish\b/g, "strike");
}

/** So that each is quoted with the text that carries its number, and without the link that leads back there. */
function markFootnotes(html: string): string {
  return html
    .replace(/<ol>(?=<li id="(?:foot|end)note-)/, '<ol class="footnotes">')
    .replace(/ ?<a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, "");
}
