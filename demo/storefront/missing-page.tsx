import type { ReactElement } from "react";

export function MissingPage(): ReactElement {
  return (
    <section className="missing">
      <h1>Page not found</h1>
      <p>There is nothing at this address.</p>
      <a className="button" href="/">
        Back to the store
      </a>
    </section>
  );
}
