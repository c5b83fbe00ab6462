// Reads JSON as a stream, and sets aside the records of its long lists one at a time.

import { pipeline } from "node:stream/promises";
import Assembler from "stream-json/Assembler.js";
import Parser from "stream-json/Parser.js";
import { decodeText } from "../../decode.ts";
import { errorMessage, InputError } from "../../errors.ts";
import { bytesOf, type SourceFile } from "../files/file.ts";
import { MAX_NESTING, MAX_RECORD_BYTES, megabytes } from "../limits.ts";

/** The paths at which a list of records may stand. The empty one is a file that is itself a list. */
const LIST = /^(?:(?:data\.)?(?:products|orders|pages|items|results|records)|data|)$/;

/** Gives what is left of the file's value, in which those lists are empty. */
export async function takeLists(
  file: SourceFile,
  text: AsyncIterable<string>,
  onRecord: (list: string, record: unknown) => void,
): Promise<unknown> {
  const assembler = new Assembler();
  const parser = new Parser({ streamValues: false });
  let sinceLastRecord = 0;
  parser.on("data", (token) => {
    const { depth, current } = assembler.consume(token);
    if (depth > MAX_NESTING) {
      parser.destroy(new InputError("too_deep", `${file.name} nests more than ${MAX_NESTING} deep.`));
    }
    if (depth > 3 || depth === 0 || !Array.isArray(current) || current.length === 0) return;
    const path = [assembler.path].flat().join(".");
    if (!LIST.test(path)) return;
    onRecord(path.replace(/^data\./, ""), current.pop());
    sinceLastRecord = 0;
  });
  async function* withinLimit(): AsyncGenerator<string> {
    for await (const chunk of text) {
      sinceLastRecord += chunk.length;
      if (sinceLastRecord > MAX_RECORD_BYTES) {
        throw new InputError(
          "too_large",
          `${file.name} has a record over the limit of ${megabytes(MAX_RECORD_BYTES)}.`,
        );
      }
      yield chunk;
    }
  }
  try {
    await pipeline(withinLimit(), parser);
    return assembler.current;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const message = `${file.name}${await lineOfFault(file)} is not valid JSON, or was cut short: ${errorMessage(error).replace(/^Parser (?:cannot parse input: )?/, "")}.`;
    throw new InputError("bad_json", message, { cause: error });
  }
}

/** The streaming parser does not say where it stopped, so a file that is small enough is parsed again to find out. */
async function lineOfFault(file: SourceFile): Promise<string> {
  if (file.size > MAX_RECORD_BYTES) return "";
  const text = decodeText(await bytesOf(file, MAX_RECORD_BYTES));
  try {
    JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(errorMessage(error))?.[1];
    if (position) return `, line ${text.slice(0, Number(position)).split("\n").length},`;
  }
  return "";
}
