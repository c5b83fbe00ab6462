import type { ReactElement, ReactNode } from "react";

/** A table that is wider than the panel scrolls by itself. */
export function Scrolls({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it must scroll by keyboard too.
    <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
