import { installationOf } from "../installation.ts";
import { withShop } from "../shop/open.ts";
import { holdingsText } from "../sources/holdings-text.ts";
import { readSourceStatuses } from "../sources/status.ts";
import { joinFaults, LEFT_OVER_ADVICE, leftOverText } from "../sources/status-text.ts";
import { type SyncResult, syncSources } from "../sources/sync.ts";
import { pluralize } from "../wording.ts";
import { runJobs } from "../worker/loop.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

const NO_SOURCES = "There is nothing to sync. List your store's address or exports under sources: in floorwalker.yaml.";

export async function runSync(options: CommonOptions & { full?: boolean }): Promise<void> {
  const folder = readFolder(options.dir);
  const { path, environment } = folder;
  await withShop(folder, async (shop) => {
    const { hash, now } = shop;
    const sources = await syncSources(shop.config.sources ?? [], {
      folder: path,
      environment,
      hash,
      now,
      full: options.full,
    });
    const jobs = await runJobs(installationOf(shop, environment));
    print(options, { sources, jobs }, sources.flatMap(describeResult).join("\n") || NO_SOURCES);
    for (const status of readSourceStatuses(shop)) {
      if (status.isLeftOver) console.error(`Warning: ${leftOverText(status)} ${LEFT_OVER_ADVICE}`);
    }
    const faults = [...sources, ...jobs].flatMap(({ name, error }) => (error ? { name, error } : []));
    for (const { name, error } of joinFaults(faults)) {
      console.error(`${name}: ${error}`.replace(/\p{Cc}/gu, " "));
      process.exitCode = 1;
    }
  });
}

function describeResult(result: SyncResult): string[] {
  const outcomes = {
    synced: describeChanges(result),
    unchanged: "nothing has changed",
    waiting: "left for later, since another sync is still running",
    failed: "failed, and its records are as they were",
  };
  return [`${result.name}: ${outcomes[result.outcome]}.`, ...result.warnings.map((warning) => `  Warning: ${warning}`)];
}

function describeChanges(result: SyncResult): string {
  const { products, orders, passages, dropped } = result;
  const changes = [
    products + orders + passages > 0 && `read ${holdingsText(result)}`,
    dropped > 0 && `dropped ${pluralize(dropped, "product")}`,
  ];
  return changes.filter(Boolean).join("; ") || "nothing for shoppers has changed";
}
