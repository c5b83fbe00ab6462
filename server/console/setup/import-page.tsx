// The page of one import: its progress, its outcome, or what an upload would do before any shopper sees it.

import type { ReactElement } from "react";
import { pluralize } from "../../format.ts";
import type { Change, Tally } from "../../sources/records/changes.ts";
import { Link, Paragraphs, Section } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { Form, FormError } from "../ui/forms.tsx";
import { showNotFound, showPage } from "../ui/layout.tsx";
import { readParam } from "../ui/requests.ts";
import { type ImportPreview, type ImportStatus, readImportStatus } from "./imports.ts";
import { UploadForm } from "./upload-form.tsx";

export const NO_SUCH_IMPORT = "There is no such import. Reports and previews are kept for a day.";
const TITLES = { running: "Importing", preview: "Check this upload", done: "Imported", failed: "Not imported" };
const OPEN_WARNINGS = 3;
const NOUNS = { products: "product", passages: "passage", orders: "order" } as const;
/** What is dropped comes first, since that is how a wrong file does most harm. */
const VERBS: Record<Change, string> = { dropped: "Drops", changed: "Changes", added: "Adds" };

export async function showImport(c: ConsoleContext): Promise<Response> {
  const id = readParam(c, "id");
  const status = await readImportStatus(c.var.services, id);
  if (!status) return showNotFound(c, NO_SUCH_IMPORT);
  return showPage(c, TITLES[status.state], <ImportPage path={`/setup/imports/${id}`} status={status} />);
}

function ImportPage({ path, status }: { path: string; status: ImportStatus }): ReactElement {
  switch (status.state) {
    case "preview":
      return <Preview path={path} {...status} />;
    case "running":
      return (
        <>
          <progress aria-label="Import" />
          <p id="progress" role="status">
            {status.text}…
          </p>
          <p className="quiet">
            It goes on if you leave this page. <Link to={path}>Check again</Link>
          </p>
        </>
      );
    case "done":
      return (
        <>
          <Report paragraphs={status.paragraphs} />
          <nav className="pager" aria-label="Next">
            <Link to="/setup#details">Go on to the next step</Link>
            <Link to="/knowledge">See all sources</Link>
          </nav>
        </>
      );
    case "failed":
      return (
        <>
          <FormError>{status.message}</FormError>
          {status.choices && <UploadForm label="Choose the files again" after={status} />}
          <p>
            <Link to="/setup">Back to setup</Link>
          </p>
        </>
      );
  }
}

function Preview({ path, changes, doubts, warnings, paragraphs }: ImportPreview & { path: string }): ReactElement {
  const effects = (Object.keys(VERBS) as Change[]).flatMap((change) =>
    (Object.keys(NOUNS) as (keyof typeof NOUNS)[]).flatMap((kind) => {
      const tally = changes[kind][change];
      const title = `${VERBS[change]} ${pluralize(tally.count, NOUNS[kind])}`;
      return tally.count > 0 ? <Effect key={title} title={title} {...tally} /> : [];
    }),
  );
  const isQuotable = changes.passages.added.count + changes.passages.changed.count > 0;
  const moreWarnings = warnings.slice(OPEN_WARNINGS);
  const isDoubted = doubts.length > 0;
  const publish = isDoubted ? "Publish it anyway" : "Publish these changes";
  return (
    <>
      <p>Nothing has changed yet. This is what publishing would do.</p>
      <Paragraphs texts={doubts} className="note warn" role="alert" />
      <Paragraphs texts={warnings.slice(0, OPEN_WARNINGS)} className="note warn" />
      {moreWarnings.length > 0 && (
        <details>
          <summary>{pluralize(moreWarnings.length, "more warning")}</summary>
          <Report paragraphs={[moreWarnings]} />
        </details>
      )}
      {isQuotable && <p className="note">Any shopper can be quoted a passage, word for word.</p>}
      {effects.length > 0 ? effects : <p className="note">It would change nothing that shoppers see.</p>}
      <h2>How it was read</h2>
      <Report paragraphs={paragraphs} />
      <div className="buttons">
        <Form action={`${path}/publish`} submit={publish} look={isDoubted ? "second" : undefined} />
        <Form action={`${path}/discard`} submit="Discard it" look={isDoubted ? undefined : "second"} />
      </div>
    </>
  );
}

function Effect({ title, count, examples }: Tally & { title: string }): ReactElement {
  return (
    <Section title={title}>
      <ul>
        {examples.map((example, position) => (
          <li key={position}>
            <bdi>{example}</bdi>
          </li>
        ))}
        {count > examples.length && <li>and {(count - examples.length).toLocaleString("en")} more</li>}
      </ul>
    </Section>
  );
}

function Report({ paragraphs }: { paragraphs: string[][] }): ReactElement {
  return <Paragraphs texts={paragraphs.map((lines) => lines.join("\n")).filter(Boolean)} className="words" />;
}
