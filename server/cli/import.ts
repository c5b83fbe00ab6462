import type { Command } from "commander";
import { openHash } from "../config/secret.ts";
import { importSources, type Progress } from "../sources/import.ts";
import { describeReport } from "../sources/report.ts";
import { type CommonOptions, defineCommand, makeFolder, print } from "./command.ts";
import { addTableFlags, parseTableFlags, type TableFlags } from "./import-options.ts";

const ONE_INSTANCE =
  "This import reached only this instance's store database. To reach every instance, upload it in the console, or list it under `sources` in floorwalker.yaml.";
const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 2000;
const CLEAR_LINE = "\r\u001b[K";

export const command: Command = defineCommand(
  "import",
  "Load products, orders and policy pages",
  `
It tells each input's kind by itself, and reads:
  Shopify and WooCommerce products and orders   .csv, .json
  Wix, Squarespace and Etsy products            .csv
  Magento, PrestaShop and BigCommerce products  .csv
  Google Merchant feeds                         .xml, .tsv
  any spreadsheet of products or orders         .csv, .xlsx, an HTML table
  product pages and policy pages                .html, .md, .txt, .pdf, .docx
  Floorwalker's own feed                        .json (docs/feed.md)
  a folder or a zip of these
  a store's home address                        Shopify, WooCommerce or any site with a sitemap

Where two sources differ, the fresher is shown. Importing the same path or URL again, or a
second download of a file, drops the products and passages that it no longer lists. Orders
are never dropped. --column, --decimal and --dates are remembered. If any file cannot be
read, nothing changes. floorwalker sources undoes an import.

Examples:
  floorwalker import products_export.csv orders_export.csv
  floorwalker import prices.xlsx --column title=Style --column "price=Web price"
  floorwalker import ./exports https://shop.example.com/policies/refund-policy`,
)
  .argument("<path-or-url...>", "files, folders, or addresses")
  .option("--replace", "also drop the products and passages of every other source")
  .option("--accept", "import a file although it looks cut short, or drops much of the catalog")
  .action(runImport);

addTableFlags(command);

interface Flags extends CommonOptions, TableFlags {
  replace?: boolean;
  accept?: boolean;
}

async function runImport(inputs: string[], flags: Flags): Promise<void> {
  const { path, config, environment } = makeFolder(flags.dir);
  const { replace, accept } = flags;
  const options = { folder: path, hash: openHash(path, environment), now: Date.now(), replace, accept };
  const progress = showProgress(process.stderr);
  const importing = importSources(inputs, { ...options, ...parseTableFlags(flags), onProgress: progress.update });
  const report = await importing.finally(progress.clear);
  const { summaries } = report;
  const paragraphs = describeReport(report, config).map((lines) => lines.join("\n"));
  print(flags, summaries, paragraphs.join("\n\n"));
  if (environment.DATABASE_URL) console.error(ONE_INSTANCE);
}

const STEP_LABELS = { scanning: "Reading", reading: "Checking", saving: "Saving" };

type Output = Pick<NodeJS.WriteStream, "write" | "isTTY" | "columns">;

export function showProgress(output: Output, now = Date.now): { update(progress: Progress): void; clear(): void } {
  const intervalMs = output.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let dueAt = now() + intervalMs;
  let hasShown = false;
  return {
    update(progress) {
      // Indexing is announced once and then takes a while, so it is shown whenever anything before it was.
      if (now() < dueAt && !(hasShown && progress.step === "indexing")) return;
      dueAt = now() + intervalMs;
      hasShown = true;
      const line = formatProgress(progress).replace(/\p{Cc}/gu, "");
      output.write(output.isTTY ? CLEAR_LINE + line.slice(0, (output.columns || 80) - 1) : `${line}\n`);
    },
    clear() {
      if (hasShown && output.isTTY) output.write(CLEAR_LINE);
    },
  };
}

function formatProgress({ step, name, done, total }: Progress): string {
  if (step === "indexing") return "Indexing for search";
  const count = [done, total].flatMap((number) => number?.toLocaleString("en") ?? []).join(" of ");
  return `${STEP_LABELS[step]} ${count} ${step === "scanning" ? "rows" : "records"} of ${name}`;
}
