// Draws the digest: as text for the terminal and Slack, as HTML for the console, and as a mail with both.

import type { CSSProperties, ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { consoleUrl } from "../db/settings.ts";
import type { Message } from "../outbox/outbox.ts";
import { buildDigest, type Digest, type DigestDeps } from "./digest.ts";
import type { Flag, Line, Section } from "./lines.ts";
import { buildSections, formatPeriod, summarizeDigest } from "./sections.ts";

const FIGURE_WIDTH = 10;
/** Short enough to read in a minute on a phone. */
const SHORT_LIST_LENGTH = 4;
/** After an upgrade there may be months to count, and a delivery that outlasts its lease is made twice. */
const CATCH_UP_MS = 15_000;
const GREY = "#5c6370";
const BLUE = "#1f4fd8";
const RULE = "1px solid #e3e5e8";

/** `maxLines` is the length of each list. */
export function formatDigest(digest: Digest, maxLines: number): string {
  const day = `${digest.date}${digest.isToday ? " so far" : ""}`;
  const title = `${digest.store ?? "Floorwalker"}: ${day} (${digest.timezone})`;
  return [title, ...buildSections(digest, maxLines).map(formatSection)].join("\n\n");
}

function formatSection({ heading, rows = [], lines, whenEmpty = "" }: Section): string {
  const width = Math.max(0, ...rows.map(({ label }) => label.length)) + 2;
  const body = [
    ...rows.map(
      ({ label, figure, note }) => label.padEnd(width) + figure.padStart(FIGURE_WIDTH) + (note ? `  ${note}` : ""),
    ),
    ...lines.flatMap(formatLine),
  ];
  return [heading, ...(body.length > 0 ? body : [whenEmpty]).map((line) => `  ${line}`)].join("\n");
}

function formatLine({ flag, text, note }: Line): string[] {
  const first = flag ? `${flag.word}: ${text}` : text;
  return note ? [first, `  ${note}`] : [first];
}

type StyledElement =
  "heading" | "table" | "label" | "figure" | "aside" | "list" | "item" | "sentence" | "note" | "link";
type Styles = Partial<Record<StyledElement | Flag["tone"], CSSProperties>>;

interface ViewOptions {
  /** The console's address or path. With none, nothing links to it. */
  base?: string;
  /** Mail needs its styles inline. The console forbids that, and goes by the classes. */
  styles?: Styles;
}

export function DigestView({ digest, ...options }: ViewOptions & { digest: Digest }): ReactNode {
  return buildSections(digest, SHORT_LIST_LENGTH).map((section) => (
    <SectionView key={section.heading} section={section} {...options} />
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

const CELL = { padding: "8px 0", borderTop: RULE };
const FIGURE = { ...CELL, paddingLeft: 8, textAlign: "right", fontVariantNumeric: "tabular-nums" } as const;

const STYLES: Styles = {
  heading: { margin: "24px 0 8px", fontSize: 16 },
  table: { width: "100%", borderCollapse: "collapse", fontSize: 15 },
  label: { ...CELL, textAlign: "left", fontWeight: 400 },
  figure: FIGURE,
  aside: { ...FIGURE, color: GREY, fontSize: 14 },
  list: { margin: 0, padding: 0, listStyle: "none" },
  item: { ...CELL, margin: 0, overflow: "hidden" },
  sentence: { ...CELL, margin: 0 },
  note: { color: GREY, fontSize: 14 },
  link: { color: BLUE, whiteSpace: "nowrap", float: "right", marginLeft: 12 },
  good: { color: "#17693a", fontWeight: 600 },
  warn: { color: "#8a5300", fontWeight: 600 },
  bad: { color: "#b3261e", fontWeight: 600 },
};

const PAGE = {
  maxWidth: 600,
  margin: "0 auto",
  padding: 16,
  color: "#1a1d21",
  font: "15px/1.4 -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif",
  overflowWrap: "anywhere",
} as const;

export async function buildDigestMail(deps: DigestDeps, day: string): Promise<Message> {
  const digest = await buildDigest(deps, day, CATCH_UP_MS);
  const base = await consoleUrl(deps.state.db, deps.config());
  const store = digest.store ?? "Floorwalker";
  const subject = `${summarizeDigest(digest)} (${formatPeriod(digest)})`;
  const link = base && `${base}?date=${day}`;
  const page = (
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{subject}</title>
      </head>
      <body style={{ margin: 0, background: "#fff" }}>
        <main>
          <div style={PAGE}>
            <h1 style={{ margin: 0, fontSize: 20 }}>{store}</h1>
            <div style={STYLES.note}>{formatPeriod(digest)}</div>
            <DigestView digest={digest} base={base} styles={STYLES} />
            {link && (
              <p style={{ margin: "24px 0 0" }}>
                <a href={link} style={{ color: BLUE }}>
                  Open the console
                </a>
              </p>
            )}
          </div>
        </main>
      </body>
    </html>
  );
  return {
    subject,
    text: [formatDigest(digest, SHORT_LIST_LENGTH), link].filter(Boolean).join("\n\n"),
    html: `<!doctype html>${renderToStaticMarkup(page)}`,
  };
}
