// The flags that settle what a spreadsheet leaves open, for every command that reads one.

import { type Command, Option } from "commander";
import { InputError } from "../errors.ts";
import type { Choices } from "../sources/choices.ts";

export interface TableFlags {
  column?: string[];
  decimal?: "point" | "comma";
  dates?: "day-first" | "month-first";
}

export function addTableFlags(command: Command): void {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  command
    .option("--column <field=header>", "say which column holds a field, or that none does", collect)
    .addOption(new Option("--decimal <mark>", "settle an amount such as 1.250").choices(["point", "comma"]))
    .addOption(new Option("--dates <order>", "settle a date such as 01/02/2026").choices(["day-first", "month-first"]));
}

export function parseTableFlags({ column = [], decimal, dates }: TableFlags): Choices {
  const pairs = column.map((choice) => {
    const [, field, header] = /^\s*(\w+)\s*=\s*(\S.*)$/s.exec(choice) ?? [];
    if (field && header) return [field, header.trim()];
    throw new InputError(
      "bad_column",
      `--column ${choice} is not a field and a header, as in --column "price=Retail price".`,
    );
  });
  return {
    columns: Object.fromEntries(pairs),
    decimalMark: decimal && (decimal === "comma" ? "," : "."),
    dateOrder: dates && (dates === "day-first" ? "day_first" : "month_first"),
  };
}
