// The form that takes a store's exports, and the reading of what it sends.

import type { ReactElement } from "react";
import { cut, printable } from "../../../tools/text/cut.ts";
import type { ColumnQuestion } from "../../sources/formats/table/column-error.ts";
import type { Uploads } from "../../sources/subprocess.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { Checkbox, Field, Form, FormError, Select, useRefusal } from "../ui/forms.tsx";
import type { ImportFailure } from "./imports.ts";

export const MAX_UPLOAD_MB = 100;
const COLUMN_FIELD = "column.";
const MAX_NAME_LENGTH = 200;
const HINT = `Products, orders and policy pages, up to ${MAX_UPLOAD_MB} MB at a time. You see what they would change before any shopper does. The files themselves are not kept.`;

const DECIMAL_MARKS = { ".": "A point, as in 1,200.50", ",": "A comma, as in 1.200,50" };
const DATE_ORDERS = { day_first: "Day first, as in 31/12", month_first: "Month first, as in 12/31" };

interface UploadFormProps {
  label: string;
  after?: ImportFailure;
  /** Its options are still there when the founder comes back to the page. */
  keepsDraft?: boolean;
}

export function UploadForm({ label, after, keepsDraft }: UploadFormProps): ReactElement {
  const { question, choices: { columns = {}, replace, decimalMark, dateOrder } = {} } = after ?? {};
  const earlier = Object.entries(columns).filter(([field]) => question && field !== question.field);
  const fields = Object.fromEntries(earlier.map(([field, header]) => [COLUMN_FIELD + field, header]));
  const toOptions = (options: Record<string, string>): [string, string][] =>
    Object.entries({ "": "Tell from the file", ...options });
  return (
    <Form
      action="/setup/upload"
      encType="multipart/form-data"
      fields={{ ...fields, savedAt: "" }}
      data-keep={keepsDraft && "draft"}
      submit="Preview these files"
      look={after ? undefined : "second"}
      busy="Sending your files. Keep this page open."
    >
      <FormError>{useRefusal("/setup/upload")?.problem}</FormError>
      {question && <ColumnField {...question} />}
      <Field name="files" type="file" label={label} hint={HINT} multiple required />
      <Checkbox
        name="replace"
        defaultChecked={replace}
        label="Drop all products and pages that are not in these files"
      />
      <details>
        <summary>If a file can be read two ways</summary>
        <Select name="decimalMark" label="Decimal mark" defaultValue={decimalMark} options={toOptions(DECIMAL_MARKS)} />
        <Select name="dateOrder" label="Dates" defaultValue={dateOrder} options={toOptions(DATE_ORDERS)} />
        <Field name="ignore" label="Column to ignore" hint="Only when an import has told you what to type here." />
      </details>
    </Form>
  );
}

function ColumnField({ field, file, candidates }: ColumnQuestion): ReactElement {
  const options: [string, string][] = [["", "Choose a column"]];
  for (const header of candidates) options.push([header, header.replace(/^#(\d+)$/, "Column $1")]);
  if (field === "price") options.push(["none", "None of them: show no prices"]);
  return <Select name={COLUMN_FIELD + field} label={`The ${field} column of ${file}`} options={options} required />;
}

export async function readUploads(c: ConsoleContext): Promise<Uploads> {
  const { fields } = c.var;
  const columns: Record<string, string> = {};
  for (const [name, header] of Object.entries(fields)) {
    if (header && name.startsWith(COLUMN_FIELD)) columns[name.slice(COLUMN_FIELD.length)] = header;
  }
  if (fields.ignore) columns[fields.ignore] = "none";
  const { files: given = [] } = await c.req.parseBody({ all: true });
  const files: Uploads["files"] = [];
  const times = fields.savedAt?.split(",") ?? [];
  for (const [index, file] of [given].flat().entries()) {
    // With nothing chosen, a browser sends one file that has no name.
    if (typeof file === "string" || !file.name) continue;
    const name = cut(printable(file.name), MAX_NAME_LENGTH);
    files.push({ name, bytes: Buffer.from(await file.arrayBuffer()), savedAt: parseTime(times[index]) });
  }
  return {
    files,
    columns,
    decimalMark: findOption(DECIMAL_MARKS, fields.decimalMark),
    dateOrder: findOption(DATE_ORDERS, fields.dateOrder),
    replace: fields.replace !== undefined,
  };
}

/** Some phones give zero for a file whose time they do not know. */
function parseTime(milliseconds = ""): number | undefined {
  return /^[1-9]\d{11,12}$/.test(milliseconds) ? Number(milliseconds) : undefined;
}

function findOption<Key extends string>(options: Record<Key, string>, given: string | undefined): Key | undefined {
  return (Object.keys(options) as Key[]).find((key) => key === given);
}
