import { type Passage, textOf } from "../../../tools/policy/records.ts";
import type { Page } from "../entries.ts";
import type { Run } from "./run.ts";

/** Also replaces the same page from another file, so that a renamed download leaves no old policy behind. */
export function putPage(run: Run, source: string, { title, url, passages }: Page): void {
  const earlier = "run <> ? AND page = ? AND (source = ? OR url = ?)";
  run.execute(`DELETE FROM passages WHERE ${earlier}`, run.id, title, source, url);
  for (const passage of passages) putPassage(run, source, { ...passage, page: title, url });
}

function putPassage(run: Run, source: string, passage: Passage): void {
  const { id, page, url, heading, blocks } = passage;
  run.execute(
    "INSERT INTO passages (id, source, run, page, url, bytes, record) VALUES (?, ?, ?, ?, ?, ?, ?)",
    ...[id, source, run.id, page, url, Buffer.byteLength(heading + textOf(blocks)), JSON.stringify(passage)],
  );
}
