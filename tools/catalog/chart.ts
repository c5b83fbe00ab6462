// A size chart that a product's own description holds, as a quote.

import type { PartOf } from "../parts.ts";
import type { Listing } from "./queries.ts";

export const MEASURES = /\b(?:sizes?|sizing|chest|waist|bust|inseam|talla|taille|gr(?:ö|oe)(?:ß|ss)e|tamanho)\b/i;

/** A description keeps a table as lines whose cells are joined by tabs. */
export function sizeChartOf({ id, title, url, lines }: Listing): PartOf<"quote"> | undefined {
  const table = tablesIn(lines).find((rows) => rows.length > 1 && MEASURES.test(rows[0] ?? ""));
  if (!table) return undefined;
  const rows = table.map((line) => line.split("\t"));
  const source = { id: `chart:${id}`, within: [], heading: title, page: title, url };
  return { type: "quote", ...source, text: table.join("\n"), rows, blocks: [{ kind: "table", rows }] };
}

function tablesIn(lines: string[]): string[][] {
  const tables: string[][] = [[]];
  for (const line of lines) {
    if (line.includes("\t")) tables.at(-1)?.push(line);
    else tables.push([]);
  }
  return tables;
}
