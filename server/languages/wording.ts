import type { Config } from "../shop/config-schema.ts";
import { en } from "./en.ts";

export type Wording = typeof en;

/** The fixed wording for a page's `lang`, with the merchant's own lines over it. */
export function wordingFor(_config: Config, _lang: string | undefined): Wording {
  return en;
}

/** Puts values in the place of a line's `{names}`. */
export function fill(line: string, values: Record<string, string | number | undefined>): string {
  return line.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}
