// What the readers of a policy file share, whatever its format.

import { parse } from "node:path";
import type { Page, Reading } from "./entries.ts";
import type { SourceFile } from "./files/file.ts";

/** For a page that has no title of its own. */
export function titleFromName({ name }: Pick<SourceFile, "name">): string {
  return parse(name).name.replace(/[-_]+/g, " ");
}

export function policyReading({ url }: SourceFile, page: Page): Reading {
  return { kind: "policy", entries: [{ type: "page", page: { ...page, url: url ?? page.url } }] };
}
