// A CSV that was cut short has no closing bracket to miss. How it ends is all that there is to go by.

import { createHash } from "node:crypto";
import type { FileContents } from "../entries.ts";
import type { SourceFile } from "./file.ts";

const TAIL_LENGTH = 64 * 1024;
/** Fewer rows than this show no habit. */
const MIN_ROWS = 5;
const ROWS_COMPARED = 20;
const TABLE_EXTENSIONS = [".csv", ".tsv", ".txt"];
/** A comma is a decimal mark only where something else separates the cells. */
const ENDS_WITH_CENTS = /\d\.\d\d$|[;\t|][^;\t|]*\d,\d\d$/;
const ENDS_WITH_FIGURE = /[,;\t|][^,;\t|]*\d[.,]?$/;

export async function inspectContents(file: SourceFile): Promise<FileContents> {
  const hash = createHash("sha256");
  let tail = "";
  for await (const chunk of file.open()) {
    hash.update(chunk);
    tail = (tail + chunk.toString("latin1")).slice(-TAIL_LENGTH);
  }
  // Without its zero bytes, UTF-16 has the digits and line ends of any other encoding.
  const lines = tail.replaceAll("\0", "").split(/\r\n?|\n/);
  const isTable = TABLE_EXTENSIONS.includes(file.extension);
  return {
    fingerprint: hash.digest("base64url"),
    endsWithNewline: isTable && lines.at(-1) === "",
    endsInAmount: isTable && endsInAmount(lines),
  };
}

/** The rows above all end like "509.50", and the last, which has no line end, like "50". */
function endsInAmount(lines: string[]): boolean {
  const last = lines.at(-1) ?? "";
  // The first line is the header, or is where the tail happens to start.
  const above = lines.slice(1, -1).slice(-ROWS_COMPARED);
  const isHabit = above.length >= MIN_ROWS && above.every((line) => ENDS_WITH_CENTS.test(line));
  return isHabit && ENDS_WITH_FIGURE.test(last) && !ENDS_WITH_CENTS.test(last) && !/\d\.\d{3,}$/.test(last);
}
