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
import { FRESHNESS_COLUMNS, SourceState, UploadForm } from "../setup/record-forms.tsx";
import { type Column, DefinitionList, Pager, readPage, Table, Timestamp } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext } from "../ui/context.ts";
import { Form, readParam, Select, SetupScript } from "../ui/forms.tsx";
import { showPage } from "../ui/layout.tsx";
import { showList } from "./frame.tsx";

const MAX_WARNINGS = 10;

const COLUMNS: Column<SourceListing>[] = [
  {
    heading: "Source",
    cell: (source) => (
      <>
        <a href={`${CONSOLE}/knowledge/sources/${source.reference}`}>
          <bdi>{source.name}</bdi>
        </a>
        <small>{describeSourceNotes(source)[0] ?? describeHoldings(source)}</small>
      </>
    ),
  },
  ...FRESHNESS_COLUMNS,
];

export async function showSources(c: ConsoleContext): Promise<Response> {
  const found = searchSources(listSources(c.var.services, CONSOLE_ADVICE), readParam(c, "q"));
  const { rows, ...pages } = await readPage(c, async (limit, offset) => found.slice(offset, offset + limit));
  return showList(
    c,
    "Sources",
    <>
      <Table columns={COLUMNS} rows={rows} empty="No sources were found." />
      <Pager {...pages} />
      <section id="upload">
        <h2>Add or update records</h2>
        <UploadForm label="Upload exports" />
      </section>
      <SetupScript />
    </>,
  );
}

export function showSource(c: ConsoleContext, source: SourceListing, all: SourceListing[]): Response {
  const { name, location, isUpload, loadedAt, warnings } = source;
  const ownerIds = findPossibleOwners(c.var.services.store, source.id);
  // Copies of one export are one choice, which the freshest stands for.
  const owners = new Map(all.toReversed().flatMap((one) => (ownerIds.includes(one.id) ? [[one.series, one]] : [])));
  const facts = {
    State: <SourceState source={source} />,
    Holds: describeHoldings(source),
    "As of": loadedAt && <Timestamp at={loadedAt} />,
    From: isUpload ? "An upload" : location,
  };
  return showPage(
    c,
    name,
    <>
      {describeSourceNotes(source).map((note) => (
        <p key={note} className={source.error ? "note bad" : "note"}>
          {note}
        </p>
      ))}
      <DefinitionList facts={facts} />
      <AcceptForm source={source} />
      <AssignForm sheet={source} owners={[...owners.values()]} />
      {warnings.length > 0 && <h2>Warnings</h2>}
      {warnings.slice(0, MAX_WARNINGS).map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <RemoveForm source={source} />
      <p>
        <a href={`${CONSOLE}/knowledge`}>All sources</a>
      </p>
    </>,
  );
}

function AcceptForm({ source: { reference, held } }: { source: SourceListing }): ReactElement | undefined {
  if (!held) return undefined;
  return (
    <Form
      action={`/knowledge/sources/${reference}/accept`}
      fields={{ fingerprint: held.fingerprint }}
      submit="Accept it as it is"
    >
      <p>Shoppers are answered from the records before it. Put a whole file in its place, or say that it is right.</p>
    </Form>
  );
}

function AssignForm({ sheet, owners }: { sheet: SourceListing; owners: SourceListing[] }): ReactElement | undefined {
  const action = `/knowledge/sources/${sheet.reference}/assign`;
  if (sheet.assignedTo) return <Form action={action} submit="Undo this assignment" look="second" />;
  if (owners.length === 0) return undefined;
  return (
    <Form action={action} submit="Assign the sheet">
      <Select name="owner" label="Whose orders is this sheet about?" hint="It holds for its later copies too." required>
        <option value="">Choose a source</option>
        {owners.map(({ reference, name }) => (
          <option key={reference} value={reference}>
            {name}
          </option>
        ))}
      </Select>
    </Form>
  );
}

function RemoveForm({ source }: { source: SourceListing }): ReactElement {
  const hasRecords = source.products + source.orders + source.passages > 0;
  const label = hasRecords ? `Remove it, with ${describeHoldings(source)}` : "Remove it";
  return (
    <section>
      <h2>Remove this source</h2>
      <p>Shoppers are then answered as if it had never been imported. Whatever it replaced comes back.</p>
      <Form action={`/knowledge/sources/${source.reference}/remove`} submit={label} look="second" />
    </section>
  );
}
