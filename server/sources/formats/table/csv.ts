// Text that is split at a separator, as grids.

import { pipeline } from "node:stream";
import { CsvError, type Options, parse as parseStream } from "csv-parse";
import { parse } from "csv-parse/sync";
import { InputError } from "../../../errors.ts";
import { megabytes } from "../../errors.ts";
import { MAX_COLUMNS, MAX_RECORD_BYTES } from "../../limits.ts";
import { type SourceFile, streamText } from "../file.ts";
import { type Grid, OPENING_ROWS } from "./format.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: ["\r\n", "\n", "\r"] };
const CAUSES: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: "a quotation mark is never closed, so the file may have been cut short",
  CSV_MAX_RECORD_SIZE: `it is over the limit of ${megabytes(MAX_RECORD_BYTES)} for one row`,
};

/** One grid for each separator that the file might have. `head` is how its text begins. */
export function openCsvGrids(file: SourceFile, head: string): Grid[] {
  const found = DELIMITERS.filter((delimiter) => head.includes(delimiter));
  // A table of one column has no separator, and any will read it.
  return (found.length > 0 ? found : [","]).map((delimiter) => {
    const options: Options = { ...LENIENT, ...detectQuoting(head, delimiter), delimiter };
    const parsed: string[][] = parse(head, { ...options, to: OPENING_ROWS, skip_records_with_error: true });
    const opening = parsed.map((row) => row.slice(0, MAX_COLUMNS));
    return { name: file.name, delimiter, opening, rows: () => streamRows(file, options) };
  });
}

function detectQuoting(head: string, delimiter: string): Options {
  // People type a space after each comma, and a quotation mark after a space opens no cell.
  if (delimiter !== "\t") return { ltrim: head.includes(`${delimiter} "`) };
  // A tab-separated feed quotes nothing, so a cell of a whole line may open with a mark that is never closed.
  const lines = head.split(/\r\n?|\n/).map((line) => line.split("\t"));
  const width = lines.find((cells) => cells.length > 2)?.length;
  // A mark with nothing after it is the end of a quoted cell whose text ends with a line break.
  const hasLoneMark = (cells: string[]): boolean => cells.slice(0, -1).some((cell) => /^"[^"]+$/.test(cell));
  return lines.some((cells) => cells.length === width && hasLoneMark(cells)) ? { quote: false } : {};
}

async function* streamRows(file: SourceFile, options: Options): AsyncGenerator<string[]> {
  const parser = parseStream({ ...options, max_record_size: MAX_RECORD_BYTES });
  try {
    // A failure of either end reaches us through the parser.
    yield* pipeline(streamText(file), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message = `${file.name}, row ${Number(error.records) + 1}: ${CAUSES[error.code] ?? error.message}. Export it again.`;
    throw new InputError("bad_csv", message, { cause: error });
  }
}
