import type { Command } from "commander";
import { pluralize } from "../format.ts";
import { createServices, withResources } from "../setup/services.ts";
import {
  describeHoldings,
  describeLeftOver,
  joinFaults,
  LEFT_OVER_ADVICE,
  readSourceStatuses,
} from "../sources/status.ts";
import { type SyncResult, syncSources } from "../sources/sync/sync.ts";
import { runJobs } from "../worker/jobs.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

const NO_SOURCES = "There is nothing to sync. List your store's address or exports under sources: in floorwalker.yaml.";

export const command: Command = defineCommand(
  "sync",
  "Read what has changed in the configured sources, and run the worker's other jobs once",
  `
floorwalker serve does the same every ten minutes. This is for cron, and for trying a new
source. It reads the list under sources: in floorwalker.yaml (docs/sources.md).

A source that fails keeps its records and does not stop the others, and the exit code is
then 1. If another sync of this folder is running, this one waits up to five minutes.

Example, in a crontab:
  */10 * * * * floorwalker sync --dir /srv/store`,
)
  .option("--full", "read everything again, changed or not")
  .action(runSync);

async function runSync(options: CommonOptions & { full?: boolean }): Promise<void> {
  const folder = readFolder(options.dir);
  const { path, environment } = folder;
  await withResources(folder, async (resources) => {
    const { hash, now } = resources;
    const deps = { folder: path, environment, hash, now, full: options.full };
    const sources = await syncSources(resources.config().sources ?? [], deps);
    const jobs = await runJobs(createServices(resources, environment));
    print(options, { sources, jobs }, sources.flatMap(describeResult).join("\n") || NO_SOURCES);
    for (const status of readSourceStatuses(resources)) {
      if (status.isLeftOver) console.error(`Warning: ${describeLeftOver(status)} ${LEFT_OVER_ADVICE}`);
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
    failed: "failed, and what could not be read is as it was",
  };
  return [`${result.name}: ${outcomes[result.outcome]}.`, ...result.warnings.map((warning) => `  Warning: ${warning}`)];
}

function describeChanges(result: SyncResult): string {
  const { products, orders, passages, dropped } = result;
  const changes = [
    products + orders + passages > 0 && `read ${describeHoldings(result)}`,
    dropped > 0 && `dropped ${pluralize(dropped, "product")}`,
  ];
  return changes.filter(Boolean).join("; ") || "nothing for shoppers has changed";
}
