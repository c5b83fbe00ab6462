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

export interface Mount {
  root: ShadowRoot;
  launcher: HTMLButtonElement;
  settings: WidgetOptions;
  /** Ends with a slash. */
  server: string;
  /** Fetches the wording for the page's present language. */
  loadTable(): Promise<{ default: PanelTable }>;
}

/** The API's commands, and two of the loader's own: `resume` opens without focus, `refit` follows a changed page. */
export type Command = [name: string, value?: unknown, listener?: unknown];

export interface PanelHandle {
  run(...command: Command): void;
}
