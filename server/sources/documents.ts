/** One file or page, as it was downloaded. */
export interface Document {
  /** The URL: what makes a later import the same source. */
  source: string;
  /** As the merchant wrote it, for messages. */
  name: string;
  extension: string;
  url?: string;
  charset?: string;
  read(): Buffer;
}
