// The pieces that console pages are made of: sections, links, tables, times, states and paging.

import type { Context } from "hono";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { z } from "zod";
import type { Flag } from "../../digest/lines.ts";
import { dateTimeFormat } from "../../time.ts";
import { useRequest, useServices } from "./context.ts";

export const PAGE_SIZE = 25;

export function Section({ title, children, ...section }: ComponentProps<"section">): ReactElement {
  return (
    <section {...section}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** `to` is a path within the console. From the sample history it leads to the sample's page. */
export function Link({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return <a href={useRequest().var.base + to}>{children}</a>;
}

/** Its words are a shopper's or a file's, and may run right to left. */
export function RecordLink({ to, text }: { to: string; text: string }): ReactElement {
  return (
    <Link to={to}>
      <bdi>{text}</bdi>
    </Link>
  );
}

/** A paragraph for each text. */
export function Paragraphs({ texts, ...paragraph }: { texts: string[] } & ComponentProps<"p">): ReactElement[] {
  return texts.map((text, position) => (
    <p key={position} {...paragraph}>
      {text}
    </p>
  ));
}

export function Blockquote({ by, text }: { by: ReactNode; text: string }): ReactElement {
  return (
    <blockquote>
      <small>{by}</small>
      <p className="words" dir="auto">
        {text}
      </p>
    </blockquote>
  );
}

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

/** Names and their values. One with no value is left out. Totals are right-aligned. */
export function DefinitionList({
  facts,
  isTotals,
}: {
  facts: Record<string, ReactNode>;
  isTotals?: boolean;
}): ReactElement {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl className={isTotals ? "totals" : undefined}>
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

/** In the store's own time zone. */
export function Timestamp({ at }: { at: number | string }): ReactElement {
  const timeZone = useServices().config().store.timezone;
  const format = dateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone });
  const time = new Date(at);
  return <time dateTime={time.toISOString()}>{format.format(time)}</time>;
}

export type Tone = Flag["tone"];

/** Colour is only ever for a state, and always on a word. */
export function Status({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return <span className={`state ${tone}`}>{children}</span>;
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
