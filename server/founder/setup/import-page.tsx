import type { ReactElement } from "react";
import { FormError } from "../ui/forms.tsx";
import { CONSOLE } from "../ui/viewer.ts";
import type { ImportStatus } from "./imports.ts";
import { SetupScript } from "./page.tsx";
import { failureInPlainWords, inPlainWords } from "./plain-words.ts";
import { OneInstanceNote, UploadForm } from "./record-forms.tsx";

export const IMPORT_TITLES = { running: "Importing", done: "Imported", failed: "Not imported" };

interface ImportPageProps {
  id: string;
  progress: ImportStatus;
  /** Other instances may share this one's state database. */
  isShared: boolean;
}

export function ImportPage({ id, progress, isShared }: ImportPageProps): ReactElement {
  if (progress.state === "running") {
    return (
      <>
        <progress aria-label="Import" />
        <p id="progress" role="status">
          {progress.text}…
        </p>
        <p className="quiet">
          It goes on if you leave this page. <a href={`${CONSOLE}/setup/imports/${id}`}>Check again</a>
        </p>
        <SetupScript />
      </>
    );
  }
  if (progress.state === "done") {
    return (
      <>
        {progress.paragraphs
          .filter((lines) => lines.length > 0)
          .map((lines) => (
            <p key={lines[0]} className="words">
              {inPlainWords(lines.join("\n"))}
            </p>
          ))}
        {isShared && progress.isUpload && <OneInstanceNote />}
        <nav className="pager" aria-label="Next">
          <a href={`${CONSOLE}/setup#details`}>Go on to the next step</a>
          <a href={`${CONSOLE}/setup#records`}>Bring in more records</a>
        </nav>
      </>
    );
  }
  return (
    <>
      <FormError>{failureInPlainWords(progress)}</FormError>
      {progress.choices && <UploadForm isShared={isShared} after={progress} />}
      <p>
        <a href={`${CONSOLE}/setup`}>Back to setup</a>
      </p>
      <SetupScript />
    </>
  );
}
