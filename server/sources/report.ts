// What an import did, and the sentences that say so in the terminal and the console.

import type { Config } from "../config/schema.ts";
import { pluralize } from "../format.ts";
import { type Advice, TERMINAL_ADVICE } from "./advice.ts";
import { type Kind, sourceLabel } from "./entries.ts";
import type { HeldFile } from "./import/held-files.ts";
import { type Changes, emptyChanges } from "./records/changes.ts";

/** Of one kind of record from one source. */
export interface Summary {
  source: string;
  kind: Kind;
  /** What shoppers can see, priced or not. */
  products: number;
  /** Those that are switched off, and never shown, count too. */
  variants: number;
  orders: number;
  passages: number;
  /** Unpublished products. */
  skipped: number;
  /** Products that are shown without a price. */
  unpriced: number;
  /** Orders with no email or phone. */
  unprovable: number;
  /** How the file was understood. */
  note?: string;
  warnings: string[];
}

export class Report {
  summaries: Summary[] = [];
  changes: Changes = emptyChanges();
  /** What the merchant's config or page still has to supply. */
  lacks = new Set<"currency" | "site" | "page_address">();
  /** A row could not be tied to a record, so its file dropped nothing for being absent. */
  isIncomplete = false;
  /** Files that need a person. A sync has set them aside; a preview shows what they would do. */
  heldFiles: HeldFile[] = [];
  /** Sources that were not read this time, and have lost their products and passages. */
  droppedSources: string[] = [];
  /** Files of this import that a newer copy replaces, and earlier ones that a file of this import replaces. */
  olderCopies: { name: string; newer: string }[] = [];
  droppedSamples = false;
  /** Products that earlier imports of other sources brought, and that are still shown. */
  otherProducts = 0;
}

/** Paragraphs of lines. */
export function describeReport(report: Report, config: Config): string[][] {
  const paragraphs = [
    report.summaries.flatMap(describeSummary),
    describeDropped(report),
    describeLacking(report, config, TERMINAL_ADVICE),
  ];
  return paragraphs.filter((lines) => lines.length > 0);
}

/** For a preview, which lists its warnings and what would be dropped by itself, and must not say that anything was. */
export function describeReading(report: Report, config: Config, advice: Advice): string[][] {
  const paragraphs = [
    ...report.summaries.map((summary) => describeSummary({ ...summary, warnings: [] })),
    report.olderCopies.map(describeOlderCopy),
    report.droppedSamples ? ["The demo's invented records make way for it."] : [],
    describeLacking(report, config, advice),
  ];
  return paragraphs.filter((lines) => lines.length > 0);
}

function describeOlderCopy({ name, newer }: Report["olderCopies"][number]): string {
  if (name === newer) return `Of two files called ${name}, the one that was saved later counts.`;
  return `${newer} is newer than ${name}, and takes its place.`;
}

function describeSummary(summary: Summary): string[] {
  const { products, variants, skipped, unpriced, orders, unprovable, passages, note } = summary;
  const counts = {
    catalog: [
      `${pluralize(products, "product")}, ${pluralize(variants, "variant")}`,
      unpriced > 0 && `${unpriced} with no price, shown without one`,
      skipped > 0 && `${skipped} unpublished, left out`,
    ],
    orders: [
      pluralize(orders, "order"),
      unprovable > 0 && `${unprovable} with no email or phone, which no shopper can look up`,
    ],
    policy: [pluralize(passages, "passage")],
  };
  return [
    `${summary.source}: ${counts[summary.kind].filter(Boolean).join("; ")}.`,
    ...(note ? [`  ${note}`] : []),
    ...summary.warnings.map((warning) => `  Warning: ${warning}`),
  ];
}

function describeDropped(report: Report): string[] {
  const { droppedSamples, droppedSources, olderCopies, otherProducts, isIncomplete } = report;
  const droppedProducts = report.changes.products.dropped.count;
  const hasOtherProducts = otherProducts > 0 && report.summaries.some(({ kind }) => kind === "catalog");
  return [
    droppedSamples && "The demo's invented records were removed.",
    droppedProducts > 0 && `${pluralize(droppedProducts, "product")} dropped, as no longer listed.`,
    ...droppedSources.map((source) => `Any products and passages from ${sourceLabel(source)} were dropped.`),
    ...olderCopies.map(describeOlderCopy),
    hasOtherProducts &&
      `Shoppers still see ${pluralize(otherProducts, "product")} from earlier imports. ${TERMINAL_ADVICE.other_products}`,
    isIncomplete && "A skipped row could have been any record, so that file's earlier records were all kept.",
  ].filter((line) => line !== false);
}

function describeLacking({ lacks }: Report, { store }: Config, advice: Advice): string[] {
  return [
    lacks.has("currency") && !store.currency && `Prices will show as USD. ${advice.no_currency}`,
    lacks.has("site") && !store.url && advice.no_site,
    lacks.has("page_address") &&
      `A page that does not give its own address is quoted with no link. ${advice.no_page_address}`,
  ].filter((line) => line !== false);
}
