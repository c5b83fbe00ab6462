// Order exports hold names and addresses, so uploads go from the request to the importer and are never saved.

import type { Context } from "hono";
import { cut, printable } from "../../../tools/text/cut.ts";
import { pluralize } from "../../format.ts";
import type { Services } from "../../setup/services.ts";
import { ADVICE } from "../../sources/advice.ts";
import { describeReport } from "../../sources/report-text.ts";
import type { Uploads } from "../../sources/subprocess.ts";
import { importInSubprocess } from "../../sources/subprocess.ts";
import type { Audit } from "../auth/audit.ts";
import { readFields } from "../ui/forms.tsx";
import type { ImportFailure } from "./imports.ts";
import { startImport, toFailure } from "./imports.ts";

export const MAX_UPLOAD_MB = 100;
export const COLUMN_FIELD = "column.";
const MAX_NAME_LENGTH = 200;

export const DECIMAL_MARKS = { ".": "A point, as in 1,200.50", ",": "A comma, as in 1.200,50" };
export const DATE_ORDERS = { day_first: "Day first, as in 31/12", month_first: "Month first, as in 12/31" };

export async function readUploads(c: Context): Promise<Uploads> {
  const fields = await readFields(c);
  const chosen = Object.entries(fields).filter(([name]) => name.startsWith(COLUMN_FIELD));
  const columns = Object.fromEntries(chosen.map(([name, header = ""]) => [name.slice(COLUMN_FIELD.length), header]));
  const { files: given = [] } = await c.req.parseBody({ all: true });
  const files: Uploads["files"] = [];
  for (const file of [given].flat()) {
    // With nothing chosen, a browser sends one file that has no name.
    if (typeof file === "string" || !file.name) continue;
    files.push({ name: cut(printable(file.name), MAX_NAME_LENGTH), bytes: Buffer.from(await file.arrayBuffer()) });
  }
  if (fields.ignore) columns[fields.ignore] = "none";
  return {
    files,
    columns,
    decimalMark: findOption(DECIMAL_MARKS, fields.decimalMark),
    dateOrder: findOption(DATE_ORDERS, fields.dateOrder),
    replace: fields.replace !== undefined,
  };
}

function findOption<Key extends string>(options: Record<Key, string>, given: string | undefined): Key | undefined {
  return (Object.keys(options) as Key[]).find((key) => key === given);
}

/** Returns the import's id. */
export function startUpload(services: Services, audit: Audit, uploads: Uploads): Promise<string> {
  const { files, ...choices } = uploads;
  const detail = `Uploaded ${pluralize(files.length, "file")}${choices.replace ? ", to replace all other products and pages" : ""}.`;
  return startImport(services, audit, detail, async (onProgress) => {
    try {
      const report = await importInSubprocess(services, uploads, { onProgress });
      return { state: "done", paragraphs: describeReport(report, services.config()), isUpload: true };
    } catch (error) {
      return { ...toFailure(error), choices };
    }
  });
}

const TWO_WAYS = "under “If a file can be read two ways”";

const IN_THE_CONSOLE: Record<keyof typeof ADVICE, string> = {
  decimal: TWO_WAYS,
  dates: TWO_WAYS,
  replace: "with “Drop all products and pages” ticked",
  ignoreStatus: `type status as the column to ignore, ${TWO_WAYS}`,
  ignorePublished: `type published as the column to ignore, ${TWO_WAYS}`,
  ignoreCustomer: `type customer as the column to ignore, ${TWO_WAYS}`,
  noSuchField: "The importer has no field",
  currency: "the currency in step 2",
  site: "your store's address in step 2",
  pageAddress: "Pages that are read from your store's address have links.",
};

export function inPlainWords(text: string): string {
  const keys = Object.keys(ADVICE) as (keyof typeof ADVICE)[];
  const plain = keys.reduce((words, key) => words.replaceAll(ADVICE[key], IN_THE_CONSOLE[key]), text);
  return plain.replace(/\bupload:(?=\S)/g, "");
}

export function failureInPlainWords({ message, question }: ImportFailure): string {
  return inPlainWords(question ? `${question.fault} Choose the column below. Nothing was imported.` : message);
}
