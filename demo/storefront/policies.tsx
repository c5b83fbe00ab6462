import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { marked } from "marked";
import type { ReactElement } from "react";
import { PolicyLinks } from "./layout.tsx";

const FRONT_MATTER = /^---\r?\n.*?\r?\n---\r?\n/s;
const TITLE = /^# (.+)$/m;

interface Policy {
  title: string;
  html: string;
}

/** Renders the same Markdown files that the importer loads, keyed by file name without ".md". */
export function readPolicies(folder: string): Map<string, Policy> {
  const policies = new Map<string, Policy>();
  for (const file of readdirSync(folder)) {
    if (!file.endsWith(".md")) continue;
    const slug = basename(file, ".md");
    const markdown = readFileSync(join(folder, file), "utf8").replace(FRONT_MATTER, "");
    const title = TITLE.exec(markdown)?.[1] ?? slug;
    policies.set(slug, { title, html: marked.parse(markdown, { async: false }) });
  }
  return policies;
}

export function PolicyPage({ policy, path }: { policy: Policy; path: string }): ReactElement {
  return (
    <div className="policy">
      <nav aria-label="Help pages">
        <PolicyLinks currentPath={path} />
      </nav>
      {/* The HTML comes from the demo's own Markdown files, never from a visitor. */}
      <article className="prose" dangerouslySetInnerHTML={{ __html: policy.html }} />
    </div>
  );
}
