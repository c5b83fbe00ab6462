// The list of sources, and the page of one.

import type { ReactElement } from "react";
import {
  describeSourceNotes,
  findPossibleOwners,
  listSources,
  type SourceListing,
  searchSources,
} from "../../sources/source-list.ts";
import { describeHoldings } from "../../sources/status.ts";
import { CONSOLE_ADVICE } from "../setup/imports.ts";
import { FRESHNESS_COLUMNS, SourceState } from "../setup/source-table.tsx";
import { UploadForm } from "../setup/upload-form.tsx";
import { DefinitionList, Link, Paragraphs, RecordLink, Section, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { Form, Select } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { type Column, Pager, readPage, Table } from "../ui/lists.tsx";
import { readParam } from "../ui/requests.ts";
import { showList } from "./frame.tsx";

const MAX_WARNINGS = 10;

const COLUMNS: Column<SourceListing>[] = [
  {
    heading: "Source",
    cell: ({ reference, name }) => <RecordLink to={`/knowledge/sources/${reference}`} text={name} />,
    note: (source) => describeSourceNotes(source)[0] ?? describeHoldings(source),
  },
  ...FRESHNESS_COLUMNS,
];

export async function showSources(c: ConsoleContext): Promise<Response> {
  const found = searchSources(listSources(c.var.services, CONSOLE_ADVICE), readParam(c, "q"));
  const { rows, ...pages } = await readPage(c, async (limit, offset) => found.slice(offset, offset + limit));
  const list = (
    <>
      <Table columns={COLUMNS} rows={rows} empty="No sources were found." />
      <Pager {...pages} />
      <Section id="upload" title="Add or update records">
        <UploadForm label="Upload exports" />
      </Section>
    </>
  );
  return showList(c, "Sources", list);
}

export function showSource(c: ConsoleContext, source: SourceListing, all: SourceListing[]): Response {
  const { name, location, isUpload, loadedAt, warnings, held } = source;
  const path = `/knowledge/sources/${source.reference}`;
  const ownerIds = findPossibleOwners(c.var.services.store, source.id);
  // Copies of one export are one choice, which the freshest stands for.
  const owners = new Map(all.toReversed().flatMap((one) => (ownerIds.includes(one.id) ? [[one.series, one]] : [])));
  const facts = {
    State: <SourceState source={source} />,
    Holds: describeHoldings(source),
    "As of": loadedAt && <Timestamp at={loadedAt} />,
    From: isUpload ? "An upload" : location,
  };
  const hasRecords = source.products + source.orders + source.passages > 0;
  const removal = hasRecords ? `Remove it, with ${describeHoldings(source)}` : "Remove it";
  const page = (
    <>
      <Paragraphs texts={describeSourceNotes(source)} className={source.error ? "note bad" : "note"} />
      <DefinitionList facts={facts} />
      {held && (
        <Form action={`${path}/accept`} fields={{ fingerprint: held.fingerprint }} submit="Accept it as it is">
          <p>
            Shoppers are answered from the records before it. Put a whole file in its place, or say that it is right.
          </p>
        </Form>
      )}
      <AssignForm sheet={source} owners={[...owners.values()]} />
      {warnings.length > 0 && <h2>Warnings</h2>}
      <Paragraphs texts={warnings.slice(0, MAX_WARNINGS)} />
      <Section title="Remove this source">
        <p>Shoppers are then answered as if it had never been imported. Whatever it replaced comes back.</p>
        <Form action={`${path}/remove`} submit={removal} look="second" />
      </Section>
      <p>
        <Link to="/knowledge">All sources</Link>
      </p>
    </>
  );
  return showPage(c, name, page);
}

function AssignForm({ sheet, owners }: { sheet: SourceListing; owners: SourceListing[] }): ReactElement | undefined {
  const action = `/knowledge/sources/${sheet.reference}/assign`;
  if (sheet.assignedTo) return <Form action={action} submit="Undo this assignment" look="second" />;
  if (owners.length === 0) return undefined;
  const options: [string, string][] = [["", "Choose a source"]];
  for (const { reference, name } of owners) options.push([reference, name]);
  const hint = "It holds for its later copies too.";
  return (
    <Form action={action} submit="Assign the sheet">
      <Select name="owner" label="Whose orders is this sheet about?" hint={hint} options={options} required />
    </Form>
  );
}
