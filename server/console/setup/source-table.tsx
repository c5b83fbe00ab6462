// What has come in so far, and how fresh each source is.

import type { ReactElement } from "react";
import { hasSampleRecords } from "../../db/store.ts";
import { summarizeState } from "../../sources/source-list.ts";
import { describeHoldings, readSourceStatuses, type SourceStatus } from "../../sources/status.ts";
import { Link, Status, Timestamp } from "../ui/components.tsx";
import { useServices } from "../ui/context.ts";
import { type Column, Table } from "../ui/lists.tsx";
import { CONSOLE_ADVICE } from "./imports.ts";

const TONES = {
  Failing: "bad",
  Waiting: "warn",
  Stale: "warn",
  "No longer synced": "warn",
  Synced: "good",
  Imported: "good",
} as const;

export const FRESHNESS_COLUMNS: Column<SourceStatus>[] = [
  {
    heading: "As of",
    kind: "aside",
    cell: ({ loadedAt }) => (loadedAt ? <Timestamp at={loadedAt} /> : "Not read yet"),
  },
  { heading: "State", kind: "figure", cell: (source) => <SourceState source={source} /> },
];

const SOURCE_COLUMNS: Column<SourceStatus>[] = [
  {
    heading: "Source",
    cell: ({ name }) => name,
    note: (source) => source.error ?? source.waiting[0] ?? describeHoldings(source),
  },
  ...FRESHNESS_COLUMNS,
];

export function SourceState({ source }: { source: SourceStatus }): ReactElement {
  const word = summarizeState(source);
  return word === "Replaced" ? <span className="quiet">{word}</span> : <Status tone={TONES[word]}>{word}</Status>;
}

export function SourceTable(): ReactElement {
  const services = useServices();
  if (hasSampleRecords(services.store)) {
    return (
      <p className="note">
        These are the demo's invented records. Your own will take their place, and the server must then be started
        without --demo.
      </p>
    );
  }
  const sources = readSourceStatuses(services, CONSOLE_ADVICE);
  if (sources.length === 0) return <p className="quiet">None of your store's records are here yet.</p>;
  return (
    <>
      <Table columns={SOURCE_COLUMNS} rows={sources} />
      <p>
        <Link to="/knowledge">See, hide or remove what has come in</Link>
      </p>
    </>
  );
}
