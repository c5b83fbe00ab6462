import type { ReactElement } from "react";

/** The widget itself asks the question of any element with `data-floorwalker`. */
export function Questions({ questions }: { questions: string[] }): ReactElement {
  return (
    <div className="questions">
      {questions.map((question) => (
        <button key={question} type="button" data-floorwalker={question}>
          {question}
        </button>
      ))}
    </div>
  );
}
