// What an upload would add, change and drop, shown before any shopper sees it.

import type { ReactElement } from "react";
import { pluralize } from "../../format.ts";
import type { Change, Tally } from "../../sources/records/changes.ts";
import { Form } from "../ui/forms.tsx";
import type { ImportPreview } from "./imports.ts";

const OPEN_WARNINGS = 3;
const NOUNS = { products: "product", passages: "passage", orders: "order" } as const;
/** What goes comes first, since that is what a wrong file does most harm by. */
const VERBS: Record<Change, string> = { dropped: "Drops", changed: "Changes", added: "Adds" };

export function Preview({ id, preview }: { id: string; preview: ImportPreview }): ReactElement {
  const { changes, doubts, warnings, paragraphs } = preview;
  const effects = (Object.keys(VERBS) as Change[]).flatMap((change) =>
    (Object.keys(NOUNS) as (keyof typeof NOUNS)[]).flatMap((kind) => {
      const tally = changes[kind][change];
      return tally.count > 0 ? { heading: `${VERBS[change]} ${pluralize(tally.count, NOUNS[kind])}`, tally } : [];
    }),
  );
  const isQuotable = changes.passages.added.count + changes.passages.changed.count > 0;
  return (
    <>
      <p>Nothing has changed yet. This is what publishing would do.</p>
      {doubts.map((doubt) => (
        <p key={doubt} className="note warn" role="alert">
          {doubt}
        </p>
      ))}
      <Warnings warnings={warnings} />
      {isQuotable && <p className="note">Any shopper can be quoted a passage, word for word.</p>}
      {effects.length === 0 && <p className="note">It would change nothing that shoppers see.</p>}
      {effects.map(({ heading, tally }) => (
        <Effect key={heading} heading={heading} tally={tally} />
      ))}
      <h2>How it was read</h2>
      <Paragraphs paragraphs={paragraphs} />
      <div className="buttons">
        <Form
          action={`/setup/imports/${id}/publish`}
          submit={doubts.length > 0 ? "Publish it anyway" : "Publish these changes"}
          look={doubts.length > 0 ? "second" : undefined}
        />
        <Form
          action={`/setup/imports/${id}/discard`}
          submit="Discard it"
          look={doubts.length > 0 ? undefined : "second"}
        />
      </div>
    </>
  );
}

function Warnings({ warnings }: { warnings: string[] }): ReactElement {
  const rest = warnings.slice(OPEN_WARNINGS);
  return (
    <>
      {warnings.slice(0, OPEN_WARNINGS).map((warning, position) => (
        <p key={position} className="note warn">
          {warning}
        </p>
      ))}
      {rest.length > 0 && (
        <details>
          <summary>{pluralize(rest.length, "more warning")}</summary>
          <Paragraphs paragraphs={[rest]} />
        </details>
      )}
    </>
  );
}

function Effect({ heading, tally: { count, examples } }: { heading: string; tally: Tally }): ReactElement {
  return (
    <section>
      <h2>{heading}</h2>
      <ul>
        {examples.map((example, position) => (
          <li key={position}>
            <bdi>{example}</bdi>
          </li>
        ))}
        {count > examples.length && <li>and {(count - examples.length).toLocaleString("en")} more</li>}
      </ul>
    </section>
  );
}

export function Paragraphs({ paragraphs }: { paragraphs: string[][] }): ReactElement[] {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => (
      <p key={lines[0]} className="words">
        {lines.join("\n")}
      </p>
    ));
}
