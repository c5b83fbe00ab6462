// Order exports hold names and addresses, so uploads go from the request to the importer and are never saved.

import type { Context } from "hono";
import { cut, printable } from "../../../tools/text/cut.ts";
import { pluralize } from "../../format.ts";
import type { Services } from "../../setup/services.ts";
import { describeReport } from "../../sources/report-text.ts";
import type { Uploads } from "../../sources/subprocess.ts";
import { importInSubprocess } from "../../sources/subprocess.ts";
import type { Audit } from "../auth/audit.ts";
import { readFields } from "../ui/forms.tsx";
import { CONSOLE_ADVICE, startImport, toFailure } from "./imports.ts";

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
      const report = await importInSubprocess(services, uploads, { advice: CONSOLE_ADVICE, onProgress });
      return { state: "done", paragraphs: describeReport(report, services.config(), CONSOLE_ADVICE), isUpload: true };
    } catch (error) {
      return { ...toFailure(error), choices };
    }
  });
}
