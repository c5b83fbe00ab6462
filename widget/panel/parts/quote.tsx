// biome-ignore-all lint/suspicious/noArrayIndexKey: a passage never changes, and its lines and cells may repeat.

import type { ReactElement } from "react";
import type { PartOf } from "../../../tools/parts.ts";
import type { Block } from "../../../tools/policy/records.ts";
import { WORDS } from "../wording.ts";
import { WebLink } from "./web-link.tsx";

export function Quote({ quote }: { quote: PartOf<"quote"> }): ReactElement {
  return (
    <figure className="quote">
      <figcaption className="quiet">
        {quote.closest ? WORDS.closest : WORDS.quoted}: <WebLink href={quote.url}>{quote.page}</WebLink>
      </figcaption>
      <blockquote dir="auto">
        <h3>{[...quote.within, quote.heading].join(" › ")}</h3>
        {quote.blocks.map((block, position) => (
          <BlockView key={position} block={block} />
        ))}
      </blockquote>
    </figure>
  );
}

function BlockView({ block }: { block: Block }): ReactElement {
  if (block.kind === "paragraph") return <p>{block.text}</p>;
  if (block.kind === "picture") return <a href={block.url}>{block.alt}</a>;
  if (block.kind === "list") {
    const items = block.items.map((item, position) => <li key={position}>{item}</li>);
    return block.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
  }
  return (
    <div className="scrolls">
      <table>
        <tbody>
          {block.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
