// A list of records: its table, its pages and its filters.

import type { Context } from "hono";
import type { ReactElement, ReactNode } from "react";
import { z } from "zod";

export const PAGE_SIZE = 25;

export interface Column<Row> {
  heading: string;
  cell(row: Row): ReactNode;
  /** A second, quieter line. */
  note?(row: Row): ReactNode;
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
            {columns.map(({ heading, kind, cell, note }) => (
              <td key={heading} className={kind}>
                {cell(row)}
                {note && <small>{note(row)}</small>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const pageNumber = z.coerce.number().int().min(1).max(1_000_000).catch(1);

/** Reads one row more than a page holds, which tells whether there is another page without counting them all. */
export async function readPage<Row>(
  c: Context,
  read: (limit: number, offset: number) => Promise<Row[]>,
): Promise<PagerProps & { rows: Row[] }> {
  const { done: _, page: asked, ...filters } = c.req.query();
  const page = pageNumber.parse(asked);
  const rows = await read(PAGE_SIZE + 1, (page - 1) * PAGE_SIZE);
  const linkTo = (other: number): string => `?${new URLSearchParams({ ...filters, page: String(other) })}`;
  return {
    rows: rows.slice(0, PAGE_SIZE),
    newer: page > 1 ? linkTo(page - 1) : undefined,
    older: rows.length > PAGE_SIZE ? linkTo(page + 1) : undefined,
  };
}

interface PagerProps {
  newer?: string;
  older?: string;
  labels?: [newer: string, older: string];
}

export function Pager({ newer, older, labels = ["Previous page", "Next page"] }: PagerProps): ReactElement | undefined {
  if (!newer && !older) return undefined;
  return (
    <nav className="pager" aria-label="Pages">
      {newer && <a href={newer}>{labels[0]}</a>}
      {older && <a href={older}>{labels[1]}</a>}
    </nav>
  );
}

interface FiltersProps {
  /** Each key is a link's words, and each value its query or address. */
  links: Record<string, string>;
  current: string;
  label?: string;
}

/** Links that narrow a list. */
export function Filters({ links, current, label = "Show" }: FiltersProps): ReactElement {
  return (
    <nav className="filters" aria-label={label}>
      {Object.entries(links).map(([words, query]) => (
        <a key={words} href={query} aria-current={query === current ? "true" : undefined}>
          {words}
        </a>
      ))}
    </nav>
  );
}
