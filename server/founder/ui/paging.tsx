import type { Context } from "hono";
import type { ReactElement } from "react";
import { z } from "zod";

export const PAGE_SIZE = 25;

const pageNumber = z.coerce.number().int().min(1).max(1_000_000).catch(1);

interface Paged<Row> {
  rows: Row[];
  newer?: string;
  older?: string;
}

/** Reads one row more than a page holds, which tells whether there is another page without counting them all. */
export async function readPage<Row>(
  c: Context,
  read: (limit: number, offset: number) => Promise<Row[]>,
): Promise<Paged<Row>> {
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

/** Links that narrow a list. Each key is a label, and each value a query. */
export function Filters({ links, current }: { links: Record<string, string>; current: string }): ReactElement {
  return (
    <nav className="filters" aria-label="Show">
      {Object.entries(links).map(([label, query]) => (
        <a key={label} href={query} aria-current={query === current ? "true" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
