// The two ways in for a store's records, and what has come in so far.

import type { ReactElement } from "react";
import { type SourceState as StateWord, summarizeState } from "../../sources/source-list.ts";
import { describeHoldings, type SourceStatus } from "../../sources/status.ts";
import { type Column, Status, Table, Timestamp, type Tone } from "../ui/components.tsx";
import { CONSOLE } from "../ui/context.ts";
import { Checkbox, Field, Form, FormError, Select, SetupScript } from "../ui/forms.tsx";
import type { ImportFailure, ImportStatus, UploadChoices } from "./imports.ts";
import { Paragraphs, Preview } from "./preview.tsx";
import { COLUMN_FIELD, DATE_ORDERS, DECIMAL_MARKS, MAX_UPLOAD_MB } from "./uploads.ts";

const NAME_COLUMN: Column<SourceStatus> = {
  heading: "Source",
  cell: (source) => (
    <>
      {source.name}
      <small>{source.error ?? source.waiting[0] ?? describeHoldings(source)}</small>
    </>
  ),
};

export const FRESHNESS_COLUMNS: Column<SourceStatus>[] = [
  {
    heading: "As of",
    kind: "aside",
    cell: ({ loadedAt }) => (loadedAt ? <Timestamp at={loadedAt} /> : "Not read yet"),
  },
  { heading: "State", kind: "figure", cell: (source) => <SourceState source={source} /> },
];

const TONES: Record<Exclude<StateWord, "Replaced">, Tone> = {
  Failing: "bad",
  Waiting: "warn",
  Stale: "warn",
  "No longer synced": "warn",
  Synced: "good",
  Imported: "good",
};

export function SourceState({ source }: { source: SourceStatus }): ReactElement {
  const word = summarizeState(source);
  return word === "Replaced" ? <span className="quiet">{word}</span> : <Status tone={TONES[word]}>{word}</Status>;
}

export function Sources({ sources }: { sources: SourceStatus[] }): ReactElement {
  return (
    <>
      <Table
        columns={[NAME_COLUMN, ...FRESHNESS_COLUMNS]}
        rows={sources}
        empty="None of your store's records are here yet."
      />
      {sources.length > 0 && (
        <p>
          <a href={`${CONSOLE}/knowledge`}>See, hide or remove what has come in</a>
        </p>
      )}
    </>
  );
}

export function AddressForm({ typed, synced }: { typed?: string; synced?: string }): ReactElement {
  return (
    <>
      <Form action="/setup/address" data-keep submit="Read my store" busy="Looking for your store…">
        <Field
          name="address"
          label="Give your store's address"
          hint="Its public products and policy pages are read now, and kept up to date. Orders need an export or a connector."
          defaultValue={typed ?? synced}
          placeholder="shop.example.com"
          inputMode="url"
          autoCapitalize="none"
          required
        />
      </Form>
      {synced && <Form action="/setup/stop-syncing" submit={`Stop reading ${new URL(synced).host}`} look="plain" />}
    </>
  );
}

interface UploadFormProps {
  label: string;
  after?: ImportFailure;
  /** On a page with other forms, its options outlive their saving. */
  keepsDraft?: boolean;
}

export function UploadForm({ label, after, keepsDraft }: UploadFormProps): ReactElement {
  const question = after?.question;
  const earlier = Object.entries(after?.choices?.columns ?? {}).filter(
    ([field]) => question && field !== question.field,
  );
  const fields = Object.fromEntries(earlier.map(([field, header]) => [COLUMN_FIELD + field, header]));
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
      {question && (
        <Select
          name={COLUMN_FIELD + question.field}
          label={`The ${question.field} column of ${question.file}`}
          required
        >
          <option value="">Choose a column</option>
          {question.candidates.map((header) => (
            <option key={header} value={header}>
              {header.replace(/^#(\d+)$/, "Column $1")}
            </option>
          ))}
          {question.field === "price" && <option value="none">None of them: show no prices</option>}
        </Select>
      )}
      <Field
        name="files"
        type="file"
        label={label}
        hint={`Products, orders and policy pages, up to ${MAX_UPLOAD_MB} MB at a time. You see what they would change before any shopper does. The files themselves are not kept.`}
        multiple
        required
      />
      <Checkbox
        name="replace"
        defaultChecked={after?.choices?.replace}
        label="Drop all products and pages that are not in these files"
      />
      <ParsingOptions {...after?.choices} />
    </Form>
  );
}

function ParsingOptions({ decimalMark, dateOrder }: UploadChoices): ReactElement {
  const toOptions = (options: Record<string, string>): ReactElement[] =>
    Object.entries({ "": "Tell from the file", ...options }).map(([value, text]) => (
      <option key={value} value={value}>
        {text}
      </option>
    ));
  return (
    <details>
      <summary>If a file can be read two ways</summary>
      <Select name="decimalMark" label="Decimal mark" defaultValue={decimalMark}>
        {toOptions(DECIMAL_MARKS)}
      </Select>
      <Select name="dateOrder" label="Dates" defaultValue={dateOrder}>
        {toOptions(DATE_ORDERS)}
      </Select>
      <Field name="ignore" label="Column to ignore" hint="Only when an import has told you what to type here." />
    </details>
  );
}

export const IMPORT_TITLES = {
  running: "Importing",
  preview: "Check this upload",
  done: "Imported",
  failed: "Not imported",
};

export function ImportPage({ id, progress }: { id: string; progress: ImportStatus }): ReactElement {
  if (progress.state === "preview") return <Preview id={id} preview={progress} />;
  if (progress.state === "running") {
    return (
      <>
        <progress aria-label="Import" />
        <p id="progress" role="status">
          {progress.text}…
        </p>
        <p className="quiet">
          It goes on if you leave this page. <a href={`${CONSOLE}/setup/imports/${id}`}>Check again</a>
        </p>
        <SetupScript />
      </>
    );
  }
  if (progress.state === "done") {
    return (
      <>
        <Paragraphs paragraphs={progress.paragraphs} />
        <nav className="pager" aria-label="Next">
          <a href={`${CONSOLE}/setup#details`}>Go on to the next step</a>
          <a href={`${CONSOLE}/knowledge`}>See all sources</a>
        </nav>
      </>
    );
  }
  return (
    <>
      <FormError>{progress.message}</FormError>
      {progress.choices && <UploadForm label="Choose the files again" after={progress} />}
      <p>
        <a href={`${CONSOLE}/setup`}>Back to setup</a>
      </p>
      <SetupScript />
    </>
  );
}
