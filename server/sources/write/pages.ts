// What each source lists of policy pages.

import type { Page } from "../entries.ts";
import type { Origin, Run } from "./run.ts";

export function putPage(run: Run, { source, asOf }: Origin, { title, url, passages }: Page): void {
  run.execute("DELETE FROM listed_pages WHERE source = ? AND run <> ? AND title = ?", source, run.id, title);
  const row = [source, run.id, asOf, title, url, JSON.stringify(passages)];
  run.execute("INSERT INTO listed_pages VALUES (?, ?, ?, ?, ?, ?)", ...row);
  run.hasStalePages = true;
}

export function dropUnlistedPages(run: Run, source: string): void {
  const { changes } = run.execute("DELETE FROM listed_pages WHERE source = ? AND run <> ?", source, run.id);
  run.hasStalePages ||= changes > 0;
}
