// Which product pages one pass asks for. The worker comes every ten minutes, and must not read a whole site each time.

import type { Stamp } from "./memory.ts";
import type { Listed } from "./sitemap-file.ts";

/** Some sitemaps date every page "now", so even changed pages need a limit. */
const MAX_CHANGED = 150;
const MAX_UNCHANGED = 50;
const HOUR_MS = 3_600_000;

export interface History {
  /** From when it was last read. */
  stamp?: Stamp;
  failedAt?: number;
  hadProduct: boolean;
}

interface Pass {
  now: number;
  isAfresh: boolean;
}

/** New pages, then changed ones, then those read longest ago. A site too large for one pass is read over several. */
export function dueAmong(candidates: Listed[], historyOf: (listed: Listed) => History, pass: Pass): Set<Listed> {
  const pages = candidates.map((listed) => {
    const history = historyOf(listed);
    const askedAt = Math.max(history.stamp?.checkedAt ?? 0, history.failedAt ?? 0);
    return { listed, askedAt, state: stateOf(listed, history, pass) };
  });
  // Of two that were asked for together, the one that answered goes first.
  pages.sort(
    (one, other) => one.askedAt - other.askedAt || Number(one.state === "failing") - Number(other.state === "failing"),
  );
  const oldest = (most: number, ...states: State[]): Listed[] =>
    pages
      .filter(({ state }) => states.includes(state))
      .slice(0, pass.isAfresh ? undefined : most)
      .map(({ listed }) => listed);
  return new Set([
    ...oldest(pages.length, "new"),
    ...oldest(MAX_CHANGED, "changed"),
    ...oldest(MAX_UNCHANGED, "aged", "failing"),
  ]);
}

type State = "new" | "changed" | "aged" | "failing" | "fresh";

function stateOf({ lastmod }: Listed, { stamp, failedAt, hadProduct }: History, { now, isAfresh }: Pass): State {
  // It waits its turn, or a few pages that always fail would end every pass before the rest were reached.
  if (failedAt !== undefined && failedAt >= (stamp?.checkedAt ?? 0)) return "failing";
  if (!stamp) return "new";
  if (stamp.lastmod !== lastmod) return "changed";
  // A sale that empties a shelf seldom moves lastmod, so that is believed for only an hour.
  const believedMs = hadProduct && !lastmod ? 0 : HOUR_MS;
  return isAfresh || now - stamp.checkedAt >= believedMs ? "aged" : "fresh";
}
