import { isAscii } from "node:buffer";
import { DecodeStream, decodeBuffer } from "encoding-sniffer";

/** Given every encoding that it knows, the detector takes short Western text for rarer ones. */
const ENCODINGS = `utf-8 utf-8-sig utf-16 utf-16-le utf-16-be
  windows-1250 windows-1251 windows-1252 cp932 gb18030`.split(/\s+/);
/** Where the detector's name for an encoding is not the web's, which the decoder goes by. */
const WEB_NAMES: Record<string, string> = {
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp932: "shift_jis",
};
const OPENING_BYTES = 4096;
// biome-ignore lint/suspicious/noControlCharactersInRegex: UTF-16 has a NUL beside each ASCII letter
const BEYOND_ASCII = /[^\x01-\x7f]/;

export interface Encoded {
  /** What the server that sent it said. */
  charset?: string;
  /** What `detectEncoding` found. */
  encoding?: string;
}

/** For settings and the replies of APIs: UTF-8, unless the bytes open with the mark of UTF-16. */
export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, { transportLayerEncodingLabel: "utf-8" });
}

/** As a browser reads a page, which may also name its own encoding. */
export function decodeHtml(bytes: Buffer, charset?: string): string {
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" });
}

/** For a file that people saved. HTML and XML may name their own encoding. */
export function textDecoder(isMarkup: boolean, { charset, encoding = "utf-8" }: Encoded): DecodeStream {
  return new DecodeStream({ transportLayerEncodingLabel: isMarkup ? charset : encoding, defaultEncoding: encoding });
}

/** Undefined when the bytes are not text. */
export async function detectEncoding(chunks: AsyncIterable<Buffer>): Promise<string | undefined> {
  const { chardet } = await import("jschardet");
  const detector = new chardet.UniversalDetector({ includeEncodings: ENCODINGS, compatNames: false });
  for await (const line of withoutAsciiLines(chunks)) {
    detector.feed(line);
    if (detector.done) break;
  }
  const name = detector.close().encoding?.toLowerCase();
  return name && (WEB_NAMES[name] ?? name);
}

/** The detector reads 200 KB, and a file's first accent may come much later. The opening stays, to show the language. */
async function* withoutAsciiLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let position = 0;
  for await (const chunk of chunks) {
    if (position >= OPENING_BYTES && isAscii(chunk) && !chunk.includes(0)) continue;
    for (const line of chunk.toString("latin1").split(/(?<=[\r\n])/)) {
      if (position < OPENING_BYTES || BEYOND_ASCII.test(line)) yield Buffer.from(line, "latin1");
      position += line.length;
    }
  }
}
