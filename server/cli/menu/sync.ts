import { command, program } from "../program.ts";

command(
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
  .action(async (options) => (await import("../sync.ts")).runSync(options));

program.command("task", { hidden: true }).action(async () => (await import("../../worker/task.ts")).runSubprocess());
