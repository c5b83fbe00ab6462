// Times and states, as the console writes them.

import type { ReactElement, ReactNode } from "react";
import type { Flag } from "../digest/lines.ts";
import { useViewer } from "./viewer.ts";

const timeFormats = new Map<string, Intl.DateTimeFormat>();

/** In the store's own time zone. */
export function Timestamp({ at }: { at: number | string }): ReactElement {
  const { timezone: timeZone } = useViewer();
  const format =
    timeFormats.get(timeZone) ??
    new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone });
  timeFormats.set(timeZone, format);
  const time = new Date(at);
  return <time dateTime={time.toISOString()}>{format.format(time)}</time>;
}

export type Tone = Flag["tone"];

/** Colour is only ever for a state, and always on a word. */
export function Status({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return <span className={`state ${tone}`}>{children}</span>;
}
