import type { ReactElement } from "react";
import type { Act } from "./chat/turns.ts";
import { usePanel } from "./context.ts";

export interface Chip {
  text: string;
  act: Act;
}

export function questionChips(questions: string[]): Chip[] {
  const texts = new Set(questions.map((question) => question.trim()).filter(Boolean));
  return [...texts].map((text) => ({ text, act: { click: { type: "chip", text } } }));
}

export function Chips({ chips }: { chips: Chip[] }): ReactElement | null {
  const { send } = usePanel();
  if (chips.length === 0) return null;
  return (
    <div className="chips">
      {chips.map(({ text, act }, position) => (
        // Two sections may have one heading, and chips hold no state.
        <button key={position} type="button" dir="auto" onClick={() => send(text, act)}>
          {text}
        </button>
      ))}
    </div>
  );
}
