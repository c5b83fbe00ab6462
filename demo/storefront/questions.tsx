import type { ReactElement } from "react";

/** try.js hands a pressed button's question to the panel. */
export function Questions({ questions }: { questions: string[] }): ReactElement {
  return (
    <div className="questions">
      {questions.map((question) => (
        <button key={question} type="button" data-ask={question}>
          {question}
        </button>
      ))}
    </div>
  );
}
