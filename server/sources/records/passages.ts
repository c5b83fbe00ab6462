// The passages that shoppers can be quoted. Pages are few, so all are derived whenever any may have changed.

import { joinBlocks, type Passage } from "../../../tools/policy/records.ts";
import type { Page } from "../entries.ts";
import { countChange, describePassage, type Tallies } from "./changes.ts";
import type { Derivation } from "./derive.ts";
import { confirmedTime, type Dated, findReplacement, freshestFirst, type KnownSources } from "./freshness.ts";
import { readMarks } from "./marks.ts";
import type { Run } from "./run.ts";

/** Stands in for the store's own address, so that a path and a whole address can be compared. */
const ANY_SITE = "https://store.invalid";

interface ListedPage extends Dated, Page {}

interface SourcedPassage {
  source: string;
  passage: Passage;
}

export function derivePassages({ run, sources, changes }: Derivation): void {
  const all = keepFreshest(readCurrentPages(run, sources)).flatMap(({ source, title, url, passages }) =>
    passages.map((passage) => ({ source: source.id, passage: { ...passage, page: title, url } })),
  );
  const hiddenIds = readMarks(run, "hidden_passage");
  run.execute("DELETE FROM hidden_passages");
  const shown: SourcedPassage[] = [];
  for (const { source, passage } of all) {
    if (!hiddenIds.has(passage.id)) shown.push({ source, passage: withoutHiddenLimits(passage, hiddenIds) });
    else run.execute("INSERT INTO hidden_passages VALUES (?, ?, ?)", passage.id, source, JSON.stringify(passage));
  }
  showPassages(run, shown, changes.passages);
}

function readCurrentPages(run: Run, sources: KnownSources): ListedPage[] {
  const sql = "SELECT source, as_of, title, url, passages FROM listed_pages ORDER BY source, rowid";
  return run.lists<[string, string, string, string | null, string]>(sql).flatMap(([id, asOf, title, url, passages]) => {
    const source = sources.get(id);
    if (!source || findReplacement(source, "hasAllPages")) return [];
    return { source, at: confirmedTime(source, asOf), title, url, passages: JSON.parse(passages) };
  });
}

/** Two sources' pages with one address and title are the same page. */
function keepFreshest(pages: ListedPage[]): ListedPage[] {
  const owners = new Map<string, string>();
  for (const page of pages.toSorted(freshestFirst)) {
    if (page.url && !owners.has(identifyPage(page))) owners.set(identifyPage(page), page.source.id);
  }
  return pages.filter((page) => !page.url || owners.get(identifyPage(page)) === page.source.id);
}

function identifyPage({ title, url }: Page): string {
  const address = URL.parse(url ?? "", ANY_SITE);
  return JSON.stringify([title, address ? address.pathname + address.search : url]);
}

/** A footnote or a list of exceptions is also quoted after the rule that it limits. */
function withoutHiddenLimits(passage: Passage, hiddenIds: Map<string, string>): Passage {
  if (!passage.limits?.some(({ id }) => hiddenIds.has(id))) return passage;
  return { ...passage, limits: passage.limits.filter(({ id }) => !hiddenIds.has(id)) };
}

function showPassages(run: Run, shown: SourcedPassage[], tallies: Tallies): void {
  const before = run.lists<[string, string]>("SELECT source, record FROM passages ORDER BY rowid");
  const after = shown.map(({ source, passage }) => [source, JSON.stringify(passage)]);
  // Any write makes every server build its index of passages again.
  if (JSON.stringify(before) === JSON.stringify(after)) return;
  run.execute("DELETE FROM passages");
  for (const { source, passage } of shown) {
    const { id, page, url, heading, blocks } = passage;
    run.execute(
      "INSERT INTO passages (id, source, page, url, bytes, record) VALUES (?, ?, ?, ?, ?, ?)",
      ...[id, source, page, url, Buffer.byteLength(heading + joinBlocks(blocks)), JSON.stringify(passage)],
    );
  }
  const [earlier, later] = [before.map(([, record]) => JSON.parse(record)), shown.map(({ passage }) => passage)];
  countPassageChanges(earlier, later, tallies);
}

/** A passage's id follows its words, so one that has changed is known by its headings. */
function countPassageChanges(before: Passage[], after: Passage[], tallies: Tallies): void {
  const [lost, gained] = [findMissing(before, after), findMissing(after, before)];
  const joinHeadings = ({ within, heading }: Passage): string => [...within, heading].join("\n");
  const [lostHeadings, gainedHeadings] = [new Set(lost.map(joinHeadings)), new Set(gained.map(joinHeadings))];
  for (const passage of gained) {
    const tally = lostHeadings.has(joinHeadings(passage)) ? tallies.changed : tallies.added;
    countChange(tally, () => describePassage(passage));
  }
  for (const passage of lost) {
    if (!gainedHeadings.has(joinHeadings(passage))) countChange(tallies.dropped, () => describePassage(passage));
  }
}

function findMissing(passages: Passage[], among: Passage[]): Passage[] {
  const ids = new Set(among.map(({ id }) => id));
  return passages.filter(({ id }) => !ids.has(id));
}
