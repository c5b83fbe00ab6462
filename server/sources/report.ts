// What an import did, in sentences, for the terminal and the console.

import type { Config } from "../config/schema.ts";
import { pluralize } from "../format.ts";
import { type Advice, TERMINAL_ADVICE } from "./advice.ts";
import type { Report } from "./commit.ts";
import { sourceLabel } from "./entries.ts";
import type { Loaded, Summary } from "./write-source.ts";

/** Paragraphs of lines. */
export function describeReport(report: Report, config: Config, advice = TERMINAL_ADVICE): string[][] {
  const paragraphs = [
    report.loaded.flatMap(({ summary }) => describeSummary(summary)),
    describeDropped(report, advice),
    describeLacking(report.loaded, config, advice),
  ];
  return paragraphs.filter((lines) => lines.length > 0);
}

/** For a preview, which lists its warnings and what would be dropped by itself, and must not say that anything was. */
export function describeReading(report: Report, config: Config, advice: Advice): string[][] {
  const paragraphs = [
    ...report.loaded.map(({ summary }) => describeSummary({ ...summary, warnings: [] })),
    report.olderCopies.map(describeOlderCopy),
    report.droppedSamples ? ["The demo's invented records make way for it."] : [],
    describeLacking(report.loaded, config, advice),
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

function describeDropped(
  { droppedSamples, droppedSources, olderCopies, otherProducts, loaded, changes }: Report,
  advice: Advice,
): string[] {
  const droppedProducts = changes.products.dropped.count;
  const hasCatalog = loaded.some(({ summary }) => summary.kind === "catalog");
  const isIncomplete = loaded.some((one) => one.isIncomplete);
  return [
    droppedSamples && "The demo's invented records were removed.",
    droppedProducts > 0 && `${pluralize(droppedProducts, "product")} dropped, as no longer listed.`,
    ...droppedSources.map((source) => `Any products and passages from ${sourceLabel(source)} were dropped.`),
    ...olderCopies.map(describeOlderCopy),
    hasCatalog &&
      otherProducts > 0 &&
      `Shoppers still see ${pluralize(otherProducts, "product")} from earlier imports. ${advice.other_products}`,
    isIncomplete && "A skipped row could have been any record, so that file's earlier records were all kept.",
  ].filter((line) => line !== false);
}

function describeLacking(loaded: Loaded[], { store }: Config, advice: Advice): string[] {
  const lacks = new Set(loaded.flatMap((one) => [...one.lacks]));
  return [
    lacks.has("currency") && !store.currency && `Prices will show as USD. ${advice.no_currency}`,
    lacks.has("site") && !store.url && advice.no_site,
    lacks.has("page_address") &&
      `A page that does not give its own address is quoted with no link. ${advice.no_page_address}`,
  ].filter((line) => line !== false);
}
