// biome-ignore-all lint/suspicious/noArrayIndexKey: a passage never changes, and its lines and cells may repeat.

import type { ReactElement, ReactNode } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import { words } from "../words.ts";
import { type Chip, Chips, highlight, ScrollArea, WebLink } from "./elements.tsx";

type QuotePart = PartOf<"quote">;

/** Of several guesses in a row, only the first is the closest. */
export function Quote({ quote, isFirst }: { quote: QuotePart; isFirst: boolean }): ReactElement {
  const { within, heading, page, url, blocks, closest, others } = quote;
  const guess = isFirst ? "closest" : "also_close";
  const title = [...within, heading].filter(Boolean).join(" › ");
  return (
    <>
      <figure className="quote">
        <figcaption className="quiet">
          {words.say(closest ? guess : "quoted")}:{" "}
          <WebLink href={url}>
            <bdi>{page || heading}</bdi>
          </WebLink>
        </figcaption>
        <blockquote dir="auto">
          {title && <h3>{title}</h3>}
          {blocks.map((block, position) => (
            <BlockView key={position} block={block} quote={quote} />
          ))}
        </blockquote>
      </figure>
      <OtherSections sections={others} />
    </>
  );
}

export function OtherSections({ sections = [] }: { sections: QuotePart["others"] }): ReactElement | null {
  if (sections.length === 0) return null;
  const chips = sections.map(
    ({ id, heading, page }): Chip => ({ text: heading || page, act: { click: { type: "passage", id } } }),
  );
  return (
    <div className="others">
      <p className="quiet">{words.say("other_sections")}</p>
      <Chips chips={chips} />
    </div>
  );
}

function BlockView({ block, quote }: { block: QuotePart["blocks"][number]; quote: QuotePart }): ReactElement {
  const { markedRows, markedSentences = [] } = quote;
  const mark = (text: string): ReactNode => highlight(text, markedSentences, (sentence) => <mark>{sentence}</mark>);
  if (block.kind === "paragraph") return <p>{mark(block.text)}</p>;
  if (block.kind === "table") {
    const isFirst = block === quote.blocks.find(({ kind }) => kind === "table");
    return <Table rows={block.rows} markedRows={isFirst ? markedRows : undefined} />;
  }
  if (block.kind === "picture") {
    return (
      <p>
        <WebLink href={block.url}>{block.alt || words.say("picture")}</WebLink>
      </p>
    );
  }
  const items = block.items.map((item, position) => <li key={position}>{mark(item)}</li>);
  return block.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
}

function Table({ rows, markedRows = [] }: { rows: string[][]; markedRows?: number[] }): ReactElement {
  // A passage does not say whether its table has a heading row. One that starts a cell with a figure is taken for data.
  const hasHeadings = rows.length > 1 && !rows[0]?.some((cell) => /^\p{Sc}?\s?\d/u.test(cell));
  return (
    <ScrollArea label={words.say("table")}>
      <table>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row} aria-current={markedRows.includes(row) || undefined}>
              {cells.map((cell, column) =>
                hasHeadings && row === 0 && cell ? (
                  <th key={column} scope="col">
                    {cell}
                  </th>
                ) : (
                  <td key={column}>{cell}</td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
