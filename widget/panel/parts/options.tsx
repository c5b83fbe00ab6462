import { type ReactElement, useState } from "react";
import type { Card } from "../../../tools/parts.ts";
import { words } from "../words.ts";
import { sendPressed } from "./elements.tsx";

/** More values than this wait behind a button. */
const MAX_SHOWN = 12;

type Option = NonNullable<Card["options"]>[number];

export function Options({ card }: { card: Card }): ReactElement[] {
  const { id, title, options = [], choice, estimate } = card;
  const chosen = matchChosenValues(options, choice?.values ?? []);

  function choose(option: Option, value: string): void {
    const values = options.flatMap((each, position) => (each === option ? value : (chosen[position] ?? [])));
    const click = { type: "product", id, options: values, quantity: estimate?.askedQuantity } as const;
    sendPressed(`${title}: ${values.join(" / ")}`, { click });
  }

  return options.map((option, position) => (
    <OptionChips
      key={option.name}
      option={option}
      chosen={chosen[position]}
      onChoose={(value) => choose(option, value)}
    />
  ));
}

/** Two options may share a value, as a waist and a length do, so each chosen value is used once. */
function matchChosenValues(options: Option[], values: string[]): (string | undefined)[] {
  const left = [...values];
  return options.map((option) => {
    const chosen = left.find((value) => option.values.some((each) => each.value === value));
    if (chosen !== undefined) left.splice(left.indexOf(chosen), 1);
    return chosen;
  });
}

interface Props {
  option: Option;
  chosen: string | undefined;
  onChoose(value: string): void;
}

function OptionChips({ option: { name, values }, chosen, onChoose }: Props): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const shown = values.filter(({ value }, position) => showsAll || position < MAX_SHOWN || value === chosen);
  // A state that every value shares is said once.
  const [shared, another] = new Set(values.map(({ stock }) => stock));
  return (
    <fieldset className="options">
      <legend className="quiet">
        <bdi>{name}</bdi>
        {shared && !another && ` · ${words.say(`stock_${shared}`)}`}
      </legend>
      {shown.map(({ value, stock }, position) => (
        <button
          key={value}
          // The button that showed the rest has gone, so the first of the rest takes the focus.
          ref={showsAll && position === MAX_SHOWN ? takeFocus : undefined}
          type="button"
          className={stock}
          aria-pressed={value === chosen}
          onClick={() => value === chosen || onChoose(value)}
        >
          <bdi>{value}</bdi> {another && stock !== "in_stock" && <small>{words.say(`stock_${stock}`)}</small>}
        </button>
      ))}
      {shown.length < values.length && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          {words.say("show_all", { count: values.length })}
        </button>
      )}
    </fieldset>
  );
}

function takeFocus(button: HTMLButtonElement | null): void {
  button?.focus();
}
