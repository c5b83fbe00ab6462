import type { ReactElement, ReactNode } from "react";

export interface Column<Row> {
  heading: string;
  cell(row: Row): ReactNode;
  /** A `figure` is right-aligned. On a phone, an `aside` goes under the row's other cells. */
  kind?: "figure" | "aside";
}

interface TableProps<Row> {
  columns: Column<Row>[];
  rows: Row[];
  /** The sentence that stands in for a table with no rows. */
  empty?: string;
}

export function Table<Row>({ columns, rows, empty }: TableProps<Row>): ReactElement | undefined {
  if (rows.length === 0) return empty ? <p className="quiet">{empty}</p> : undefined;
  return (
    <table className={columns.some(({ kind }) => kind === "aside") ? "folding" : undefined}>
      <thead>
        <tr>
          {columns.map(({ heading, kind }) => (
            <th key={heading} scope="col" className={kind}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, position) => (
          <tr key={position}>
            {columns.map(({ heading, kind, cell }) => (
              <td key={heading} className={kind}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Names and their values. One with no value is left out. */
export function DefinitionList({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl>
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Only a web address becomes a link. */
export function ExternalLink({ url, children }: { url: string | null | undefined; children: ReactNode }): ReactNode {
  return url && /^https?:\/\//i.test(url) ? (
    <a href={url} rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );
}
