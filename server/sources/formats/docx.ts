// A Word document, as HTML.

import { buffer } from "node:stream/consumers";
import mammoth from "mammoth";
import { decodeText } from "../../decode.ts";
import type { ZipEntry } from "./file.ts";

const STYLE_MAP = ["p[style-name='Title'] => h1:fresh"];
const withoutPictures = mammoth.images.imgElement(async () => ({ src: "" }));

/** Comments and tracked deletions are left out by the library, and hidden text here. */
export async function docxToHtml(entries: ZipEntry[]): Promise<string> {
  const parts = new Map(entries.map((entry) => [entry.path, entry]));
  // The library is handed our own zip reader, which stops at a part that unpacks to more than it claimed.
  const file = {
    exists: (path: string): boolean => parts.has(path),
    read: async (path: string): Promise<string> => strikeHiddenText(await readPart(parts.get(path))),
  };
  const options = { styleMap: STYLE_MAP, includeEmbeddedStyleMap: false, convertImage: withoutPictures };
  const { value } = await mammoth.convertToHtml({ file } as never, options);
  return markFootnotes(value);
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
