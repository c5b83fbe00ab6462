// What a table shows only as a whole, and no one row can: how it writes amounts and dates, and how wide a row should be.

import type { Column } from "./cells.ts";
import { type DateOrder, orderProvedBy } from "./dates.ts";
import type { Layout } from "./layout.ts";
import { type DecimalMark, markProvedBy, yesOrNo } from "./values.ts";

export class Survey {
  rows = 0;
  readonly hiddenRows: number[] = [];
  #wholeRows = 0;
  #lastNumber = 0;
  readonly #marks = new Set<DecimalMark | undefined>();
  readonly #dateOrders = new Set<DateOrder | undefined>();
  /** For each field of ticks that has a filled cell, whether every such cell says yes. */
  readonly #areAllTicks = new Map<string, boolean>();
  readonly #layout: Layout;
  readonly #columns: Column[];

  constructor(layout: Layout, columns: Column[]) {
    this.#layout = layout;
    this.#columns = columns;
  }

  noteWidth(number: number, width: number): void {
    this.rows++;
    this.#lastNumber = number;
    if (width >= this.#layout.header.length) this.#wholeRows++;
  }

  noteCells(values: string[], cells: Record<string, string>): void {
    const { dates = [], ticks = [] } = this.#layout.format;
    for (const [index, { isAmount }] of this.#columns.entries()) {
      if (isAmount && values[index]) this.#marks.add(markProvedBy(values[index]));
    }
    for (const field of dates) this.#dateOrders.add(orderProvedBy(cells[field] ?? ""));
    for (const field of ticks) {
      const cell = cells[field];
      if (cell && this.#areAllTicks.get(field) !== false) this.#areAllTicks.set(field, isTick(cell));
    }
  }

  decimalMark(): DecimalMark | undefined {
    return onlyOne(this.#marks);
  }

  dateOrder(): DateOrder | undefined {
    return onlyOne(this.#dateOrders);
  }

  isTickList(field: string): boolean {
    return this.#areAllTicks.get(field) ?? false;
  }

  /** Some programs leave off a row's empty cells. Where most rows are whole, though, a short one has been cut. */
  isCut(number: number, width: number): boolean {
    const { header } = this.#layout;
    if (width >= header.length) return false;
    const areMostWhole = this.#wholeRows > this.rows / 2;
    if (number !== this.#lastNumber) return areMostWhole && this.#columns.some(({ position }) => position >= width);
    const lacksAColumn = header.slice(width).some((cell) => cell.trim() !== "");
    return lacksAColumn && (areMostWhole || this.#wholeRows === this.rows - 1);
  }
}

function isTick(cell: string): boolean {
  return /^x$/i.test(cell) || yesOrNo(cell) === "yes";
}

function onlyOne<Value>(proved: Set<Value | undefined>): Value | undefined {
  const values = [...proved].filter((value) => value !== undefined);
  return values.length === 1 ? values[0] : undefined;
}
