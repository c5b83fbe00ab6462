// What the loader and the panel agree on. A page that stays open through an upgrade pairs its loader with the new panel.

import type { PanelTable, WidgetSettings } from "../server/http/widget.ts";

/** The server's settings, with the tag's `data-` attributes over them. */
export interface WidgetOptions extends Omit<WidgetSettings, "launcher"> {
  launcher?: boolean | string;
  label?: string;
  greeting?: string;
  /** An attribute separates them with bars. */
  chips?: string | string[];
  lang?: string;
  open?: string;
}

/** The loader's stand-in for the message field. */
export interface EarlyField {
  input: HTMLInputElement;
  /** What the shopper has already ended with Enter. */
  questions: string[];
  isComposing?: boolean;
  /** What had the focus before it. */
  opener?: HTMLElement;
}

export interface Mount {
  root: ShadowRoot;
  launcher: HTMLButtonElement;
  /** A loader from an earlier release has none. */
  early?: EarlyField;
  settings: WidgetOptions;
  /** Ends with a slash. */
  server: string;
  /** Puts the widget back if the page has dropped it. A loader from an earlier release does so unasked. */
  keepOnPage?(): void;
  /** Fetches the wording for the page's present language. */
  loadTable(): Promise<{ default: PanelTable }>;
}

/** The API's commands, and two of the loader's own: `resume` opens without focus, `refit` follows a changed page. */
export type Command = [name: string, value?: unknown, listener?: unknown];

export interface PanelHandle {
  run(...command: Command): void;
}
