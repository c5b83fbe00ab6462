// The pieces that console pages are made of: sections, links, quotes, times and states.

import type { ComponentProps, ReactElement, ReactNode } from "react";
import type { Flag } from "../../digest/lines.ts";
import { dateTimeFormat } from "../../time.ts";
import { useRequest, useServices } from "./context.ts";

export function Section({ title, children, ...section }: ComponentProps<"section">): ReactElement {
  return (
    <section {...section}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** `to` is a path within the console. From the sample history it leads to the sample's page. */
export function Link({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return <a href={useRequest().var.base + to}>{children}</a>;
}

/** Its words are a shopper's or a file's, and may run right to left. */
export function RecordLink({ to, text }: { to: string; text: string }): ReactElement {
  return (
    <Link to={to}>
      <bdi>{text}</bdi>
    </Link>
  );
}

/** A paragraph for each text. */
export function Paragraphs({ texts, ...paragraph }: { texts: string[] } & ComponentProps<"p">): ReactElement[] {
  return texts.map((text, position) => (
    <p key={position} {...paragraph}>
      {text}
    </p>
  ));
}

export function Blockquote({ by, text }: { by: ReactNode; text: string }): ReactElement {
  return (
    <blockquote>
      <small>{by}</small>
      <p className="words" dir="auto">
        {text}
      </p>
    </blockquote>
  );
}

/** Names and their values. One with no value is left out. Totals are right-aligned. */
export function DefinitionList({
  facts,
  isTotals,
}: {
  facts: Record<string, ReactNode>;
  isTotals?: boolean;
}): ReactElement {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl className={isTotals ? "totals" : undefined}>
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Only a web address becomes a link. */
export function ExternalLink({ url, children }: { url: string | null | undefined; children: ReactNode }): ReactNode {
  return url && /^https?:\/\//i.test(url) ? (
    <a href={url} rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );
}

/** In the store's own time zone. */
export function Timestamp({ at }: { at: number | string }): ReactElement {
  const timeZone = useServices().config().store.timezone;
  const format = dateTimeFormat("en", { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone });
  const time = new Date(at);
  return <time dateTime={time.toISOString()}>{format.format(time)}</time>;
}

export type Tone = Flag["tone"];

/** Colour is only ever for a state, and always on a word. */
export function Status({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return <span className={`state ${tone}`}>{children}</span>;
}
