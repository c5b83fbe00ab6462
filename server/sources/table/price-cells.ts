// The price cells of one row. A cell such as "10 / 12" gives no price, and loses its row only if no other cell does.

import type { Row, Table } from "./format.ts";
import { BadRow } from "./rows.ts";

/** Two amounts, with something between them that is no part of one amount. */
const SEVERAL_PRICES = /\d[^\d]{0,8}?(?:[-–—~/|;\n]|, |\s(?:to|or|bis|à|a)\s)[^\d]{0,8}\d|[.,]\d\d(?:[ ,]\D{0,4})\d/i;

export class PriceCells {
  readonly #table: Pick<Table<string>, "amount" | "warn">;
  readonly #currency: string | null;
  readonly #faults: BadRow[] = [];

  constructor(table: Pick<Table<string>, "amount" | "warn">, currency: string | null = null) {
    this.#table = table;
    this.#currency = currency;
  }

  get hasPassedOver(): boolean {
    return this.#faults.length > 0;
  }

  read(cell: string, column: string): number | null {
    try {
      return this.#table.amount(cell, column, this.#currency);
    } catch (error) {
      if (!(error instanceof BadRow) || !SEVERAL_PRICES.test(cell.slice(0, 200))) throw error;
      this.#faults.push(error);
      return null;
    }
  }

  /** Once every cell has been read: tells of those that were passed over, or gives up the row. */
  settle({ where }: Pick<Row<string>, "where">, isPriced: boolean): void {
    for (const fault of this.#faults) {
      if (!isPriced) throw fault;
      this.#table.warn(`${where}: ${fault.message}, so only the product's other prices are used.`);
    }
  }
}
