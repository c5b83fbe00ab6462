import { command } from "../program.ts";

command(
  "digest",
  "Show a day's conversations and model spend",
  `
Spend is in US dollars, for the day, its month and the 30 days that end on it. Days are
those of store.timezone.

Examples:
  floorwalker digest
  floorwalker digest --date 2026-12-01 --json`,
)
  .option("--date <YYYY-MM-DD>", "the day to show (default: today so far)")
  .action(async (options) => (await import("../digest.ts")).runDigest(options));
