import type { ReactElement } from "react";

const PATHS = {
  close: "M5 5l10 10M15 5L5 15",
  restart: "M4.3 8a6 6 0 1 1 .2 4.4M4 3.8V8h4.2",
  thumb: "M6.5 9v7.5h-3V9zM6.5 9l3-5.5c1.3 0 2 .9 1.8 2.1L11 8h4c1 0 1.7.9 1.5 1.8l-1.2 5.4c-.2.8-.8 1.3-1.6 1.3H6.5",
  picture: "M3.5 4.5h13v11h-13zM3.5 13l4-4 4 4 2-2 3 3",
};

/** Always beside a word, or inside a control that has a label. */
export function Icon({ name }: { name: keyof typeof PATHS }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  isPressed?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, isPressed, onClick }: ButtonProps): ReactElement {
  return (
    <button type="button" className="bare" aria-label={label} title={label} aria-pressed={isPressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
