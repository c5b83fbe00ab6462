import { command } from "../program.ts";

command(
  "digest",
  "Show what needs you, a day's model spend and what shoppers asked",
  `
Spend is in US dollars, for the day, its month and the 30 days that end on it. Days are
those of store.timezone. serve and sync send yesterday's digest by themselves, from
digest.at. --send sends this one now, once however often it is asked.

Examples:
  floorwalker digest
  floorwalker digest --date 2026-12-01 --json
  floorwalker digest --send`,
)
  .option("--date <YYYY-MM-DD>", "the day to show (default: today so far)")
  .option("--send", "also send it, by mail to digest.to and to Slack")
  .action(async (options) => (await import("../digest.ts")).runDigest(options));
