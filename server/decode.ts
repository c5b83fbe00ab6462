import { DecodeStream, decodeBuffer } from "encoding-sniffer";

/** UTF-8, unless the bytes open with the mark of UTF-16. */
export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, { transportLayerEncodingLabel: "utf-8" });
}

/** As a browser reads a page, which may also name its own encoding. */
export function decodeHtml(bytes: Buffer, charset?: string): string {
  return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" });
}

/** The same two ways, for a stream. XML names its encoding as a page does. */
export function textDecoder(isMarkup: boolean, charset?: string): DecodeStream {
  const transportLayerEncodingLabel = isMarkup ? charset : "utf-8";
  return new DecodeStream({ transportLayerEncodingLabel, defaultEncoding: "utf-8" });
}
