import type { ReactElement } from "react";
import { PolicyLinks } from "./layout.tsx";
import type { Policy } from "./policies.ts";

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
