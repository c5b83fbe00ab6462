// Finds a table's header among its opening rows, its format, and the column of each field.

import type { Choices } from "../../choices.ts";
import { isPrivate, normalizeKey } from "../../words.ts";
import { memoize } from "../pages/dom.ts";
import { tidyHeader } from "./column-error.ts";
import type { Candidate, Grid, TableFormat } from "./format.ts";

/** Room for a title, an address, a date and blank rows above the header. */
const HEADER_SEARCH_ROWS = 30;
/** A longer cell is a sentence, whatever words it has. */
const MAX_HEADER_LENGTH = 100;

export interface Layout extends Candidate<string> {
  grid: Grid;
  format: TableFormat;
  headerIndex: number;
  /** Decisive fields that several columns fit. */
  ambiguous: Map<string, number[]>;
}

/** The row that names the most of this format's columns. `grids` are the ways in which one file might be split. */
export function findLayout(grids: Grid[], format: TableFormat, choices: Choices): Layout | undefined {
  const layouts = grids.flatMap((grid) =>
    grid.opening.slice(0, HEADER_SEARCH_ROWS).map((_, index) => tryHeaderRow(grid, index, format, choices)),
  );
  const fitting = layouts.filter((layout) => format.fits(layout) && !layout.header.some(isMoney));
  // A row that does not fit and has a figure in it is a record, even if one of its words is a header too.
  const wordy = layouts.filter(({ header }) => !header.some(isFigure));
  return (fitting.length > 0 ? fitting : wordy).toSorted((a, b) => scoreLayout(b) - scoreLayout(a))[0];
}

/** A header may be a quantity, such as 100, but never a price. */
function isMoney(cell: string): boolean {
  return isFigure(cell) && /\p{Sc}|[.,]\d\d(?!\d)/u.test(cell);
}

export function isFigure(cell: string): boolean {
  return /^[-\p{Sc}\s]{0,3}\d[\d.,]*[\p{Sc}\s]{0,3}$/u.test(cell.trim());
}

function scoreLayout({ at, roles }: Layout): number {
  return Object.keys(at).length + roles.filter(Boolean).length;
}

function tryHeaderRow(grid: Grid, headerIndex: number, format: TableFormat, { columns = {} }: Choices): Layout {
  const header = grid.opening[headerIndex] ?? [];
  const below = grid.opening.slice(headerIndex + 1);
  const layout: Layout = {
    grid,
    format,
    headerIndex,
    header,
    below,
    at: {},
    roles: [],
    ambiguous: new Map(),
    chosen: [],
  };
  const usable = blankUnusableHeaders(header, format.significantWords ? grid.opening[headerIndex - 1] : undefined);
  const take = (field: string, position: number | undefined): void => {
    const isFree = position !== undefined && !Object.values(layout.at).includes(position);
    if (isFree && layout.at[field] === undefined && !layout.chosen.includes(field)) layout.at[field] = position;
  };

  for (const [field, name] of Object.entries(columns).filter(([field]) => Object.hasOwn(format.columns, field))) {
    const position = findColumn(header, name);
    take(field, position);
    if (position !== undefined || name === "none") layout.chosen.push(field);
  }
  const mayRead = (name: string, position: number): boolean =>
    !grid.hiddenColumns?.has(position) || (format.readWhenHidden?.includes(name) ?? true);
  const refused: number[] = [];
  const keys = usable.map((cell) => toHeaderKey(cell, format));
  for (const { field, spellings } of listSpellings(format)) {
    const fitting = spellings.flatMap((key) => keys.flatMap((one, position) => (one === key ? position : [])));
    if (columns[field] === "none") refused.push(...fitting);
    const free = fitting.filter((position) => mayRead(field, position) && !Object.values(layout.at).includes(position));
    const leftToRight = free.toSorted((a, b) => a - b);
    const isOpen = format.decisive?.includes(field) && !layout.chosen.includes(field);
    if (isOpen && free.length > 1) layout.ambiguous.set(field, leftToRight);
    take(field, free[0]);
  }
  for (const [field, position] of Object.entries(format.locate?.(layout) ?? {})) take(field, position);
  const taken = Object.values(layout.at);
  const untaken = usable.map((cell, position) => (taken.includes(position) || refused.includes(position) ? "" : cell));
  const roles = format.findRoles?.(untaken, layout.at) ?? [];
  // A series is read side by side, so one hidden column would pair the others wrongly.
  const lacksATier = roles.some((role, position) => role?.startsWith("tier") && !mayRead(role, position));
  layout.roles = roles.map((role, position) =>
    role && mayRead(role, position) && !(lacksATier && role.startsWith("tier")) ? role : undefined,
  );
  return layout;
}

/** Blanks the headers that stand under a merged cell such as "Our cost", which says what their figures are. */
function blankUnusableHeaders(header: string[], above: string[] = []): string[] {
  let banner = "";
  return header.map((cell, position) => {
    // The first cell of the row above is the sheet's title.
    if (position > 0) banner = above[position]?.trim() || banner;
    const isUnderCosts = isPrivate(banner) && /\d|pri[cxj]|pre[ciçz]/i.test(cell);
    return cell.length > MAX_HEADER_LENGTH || isUnderCosts ? "" : cell;
  });
}

function findColumn(header: string[], name: string): number | undefined {
  const numbered = /^#(\d+)$/.exec(name)?.[1];
  const squeezed = (text: string): string => text.replace(/\s+/g, "").toLowerCase();
  const exact = header.findIndex((cell) => squeezed(cell) === squeezed(name));
  const loose = header.findIndex((cell) => normalizeKey(cell) !== "" && normalizeKey(cell) === normalizeKey(name));
  return [exact, numbered ? Number(numbered) - 1 : loose].find((position) => position >= 0 && position < header.length);
}

function toHeaderKey(header: string, { significantWords }: TableFormat): string {
  return significantWords ? significantWords(header).join("") : normalizeKey(header);
}

const listSpellings = memoize((format: TableFormat) =>
  Object.entries(format.columns).map(([field, list]) => {
    const keys = new Set(list.split(",").map((spelling) => toHeaderKey(spelling, format)));
    return { field, spellings: [...keys].filter(Boolean) };
  }),
);

const COLUMN_TYPES = ["amounts", "dates", "ticks", "serials"] as const;

export interface Column {
  /** Its field, or else its role. */
  name: string;
  isField: boolean;
  type?: (typeof COLUMN_TYPES)[number];
  position: number;
  header: string;
}

/** The columns that are read: the fields, and then the series. */
export function listColumns({ at, roles, header, format }: Layout): Column[] {
  const toColumn = (name: string, position: number, isField: boolean): Column => ({
    name,
    isField,
    type: COLUMN_TYPES.find((type) => format[type]?.includes(name)),
    position,
    header: tidyHeader(header[position] ?? ""),
  });
  const fields = Object.entries(at).map(([field, position = -1]) => toColumn(field, position, true));
  const series = roles.flatMap((role, position) => (role ? toColumn(role, position, false) : []));
  // A series is read in the order of its numbers, wherever its columns have been moved.
  const readNumber = ({ header }: Column): number => Number(/\d+/.exec(header)?.[0] ?? 0);
  return [...fields, ...series.sort((a, b) => readNumber(a) - readNumber(b))];
}

/** For a message, so that the merchant can tell why a column that is there was not read. */
export function labelColumns({ header, grid }: Layout): string[] {
  return header.map((cell, position) => (cell && grid.hiddenColumns?.has(position) ? `${cell} (hidden)` : cell));
}
