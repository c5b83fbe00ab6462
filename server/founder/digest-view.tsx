// The digest as HTML, for the console and the mail.

import type { CSSProperties, ReactNode } from "react";
import type { Flag, Line, Section } from "./digest/lines.ts";
import { buildSections } from "./digest/outline.ts";
import type { Digest } from "./digest.ts";

/** Short enough to read in a minute on a phone. */
export const SHORT_LIST_LENGTH = 4;

type StyledElement =
  "heading" | "table" | "label" | "figure" | "aside" | "list" | "item" | "sentence" | "note" | "link";
export type Styles = Partial<Record<StyledElement | Flag["tone"], CSSProperties>>;

interface ViewOptions {
  /** The console's address or path. With none, nothing links to it. */
  base?: string;
  /** Mail needs its styles inline. The console forbids that, and goes by the classes. */
  styles?: Styles;
}

export function DigestView({ digest, ...look }: ViewOptions & { digest: Digest }): ReactNode {
  return buildSections(digest, SHORT_LIST_LENGTH).map((section) => (
    <SectionView key={section.heading} section={section} {...look} />
  ));
}

function SectionView({ section, base, styles = {} }: ViewOptions & { section: Section }): ReactNode {
  const { heading, rows, lines, whenEmpty } = section;
  return (
    <section>
      <h2 style={styles.heading}>{heading}</h2>
      {rows && <Figures rows={rows} styles={styles} />}
      {rows && lines.length > 0 && <p style={styles.sentence}>{lines.map(({ text }) => text).join(" ")}</p>}
      {!rows && lines.length > 0 && (
        <ul style={styles.list}>
          {lines.map((line, index) => (
            <LineView key={index} line={line} base={base} styles={styles} />
          ))}
        </ul>
      )}
      {!rows && lines.length === 0 && <p style={styles.sentence}>{whenEmpty}</p>}
    </section>
  );
}

function Figures({ rows, styles }: { rows: NonNullable<Section["rows"]>; styles: Styles }): ReactNode {
  const hasNotes = rows.some(({ note }) => note);
  return (
    <table style={styles.table}>
      <tbody>
        {rows.map(({ label, figure, note }) => (
          <tr key={label}>
            <th scope="row" style={styles.label}>
              {label}
            </th>
            <td className="figure" style={styles.figure}>
              {figure}
            </td>
            {hasNotes && (
              <td className="figure quiet" style={styles.aside}>
                {note}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function LineView({ line, base, styles = {} }: ViewOptions & { line: Line }): ReactNode {
  const { flag, text, note, link } = line;
  const href = link?.to.startsWith("/") ? base && base + link.to : link?.to;
  return (
    <li style={styles.item}>
      {flag && (
        <span className={`state ${flag.tone}`} style={styles[flag.tone]}>
          {`${flag.word}:`}
        </span>
      )}{" "}
      <bdi>{text}</bdi>{" "}
      {href && (
        <a href={href} style={styles.link}>
          {link?.label}
        </a>
      )}
      {note && (
        <div className="quiet" style={styles.note}>
          {note}
        </div>
      )}
    </li>
  );
}
