// The lists of products and of passages.

import type { ReactElement, ReactNode } from "react";
import { shorten } from "../../../tools/text/cut.ts";
import type { ProductAction } from "../../sources/decisions.ts";
import {
  listPassages,
  listProducts,
  type PassageListing,
  type ProductListing,
  type Search,
} from "../../sources/knowledge.ts";
import { Status, Timestamp } from "../ui/components.tsx";
import { CONSOLE, type ConsoleContext, useRequest } from "../ui/context.ts";
import { Button, Form } from "../ui/forms.tsx";
import { Filters, Pager, readPage } from "../ui/lists.tsx";
import { readParam } from "../ui/requests.ts";
import { showList } from "./frame.tsx";

const EXCERPT_LENGTH = 240;
const ACTION_LABELS: Record<ProductAction, string> = {
  hide: "Hide",
  show: "Show again",
  feature: "Feature",
  unfeature: "Stop featuring",
};

interface List<Row> {
  tab: "Products" | "Passages";
  filters: Record<string, Search["only"]>;
  read(search: Search): Row[];
  draw(row: Row): ReactElement;
}

export function showProducts(c: ConsoleContext): Promise<Response> {
  return showRecords(c, {
    tab: "Products",
    filters: { Featured: "featured", Hidden: "hidden" },
    read: (search) => listProducts(c.var.services.store, search),
    draw: (product) => <ProductRow key={product.id} {...product} />,
  });
}

export function showPassages(c: ConsoleContext): Promise<Response> {
  return showRecords(c, {
    tab: "Passages",
    filters: { Hidden: "hidden" },
    read: (search) => listPassages(c.var.services.store, search),
    draw: (passage) => <PassageRow key={passage.id + passage.source} {...passage} />,
  });
}

async function showRecords<Row>(c: ConsoleContext, { tab, filters, read, draw }: List<Row>): Promise<Response> {
  const text = readParam(c, "q");
  const only = Object.values(filters).find((filter) => filter === readParam(c, "only"));
  const { rows, ...pages } = await readPage(c, async (limit, offset) => read({ text, only, limit, offset }));
  const toQuery = (filter = ""): string => `?${new URLSearchParams({ q: text, only: filter })}`;
  const links = Object.entries({ All: undefined, ...filters }).map(([label, filter]) => [label, toQuery(filter)]);
  const list = (
    <>
      <Filters links={Object.fromEntries(links)} current={toQuery(only)} />
      {rows.length > 0 ? (
        <ul className="records">{rows.map(draw)}</ul>
      ) : (
        <p className="quiet">No {tab.toLowerCase()} were found.</p>
      )}
      <Pager {...pages} />
    </>
  );
  return showList(c, tab, list);
}

function ProductRow({ id, title, price, sources, asOf, isHidden, isFeatured }: ProductListing): ReactElement {
  const shownActions: ProductAction[] = [isFeatured ? "unfeature" : "feature", "hide"];
  return (
    <li>
      <p>
        <bdi>{title}</bdi>
        <span className="figure">{price}</span>
      </p>
      <Origin source={sources.join(" and ")} asOf={asOf} />
      <Actions id={id} name={title} actions={isHidden ? ["show"] : shownActions}>
        {isHidden && <Status tone="warn">Hidden</Status>}
        {isFeatured && <Status tone="good">Featured</Status>}
      </Actions>
    </li>
  );
}

function PassageRow({ id, page, heading, text, source, asOf, isHidden }: PassageListing): ReactElement {
  const name = heading || page;
  return (
    <li>
      <p>
        <bdi>{name}</bdi>
      </p>
      <PassageText text={text} />
      <Origin source={source} asOf={asOf} />
      <Actions id={id} name={name} actions={[isHidden ? "show" : "hide"]}>
        {isHidden && <Status tone="warn">Hidden</Status>}
      </Actions>
    </li>
  );
}

/** All of it can be read, since what should not be quoted may be in its last line. */
function PassageText({ text }: { text: string }): ReactElement {
  const quote = (words: string): ReactElement => (
    <blockquote className="words" dir="auto">
      {words}
    </blockquote>
  );
  if (text.length <= EXCERPT_LENGTH) return quote(text);
  return (
    <>
      {quote(shorten(text, EXCERPT_LENGTH))}
      <details>
        <summary>Read all of it</summary>
        {quote(text)}
      </details>
    </>
  );
}

function Origin({ source, asOf }: { source: string; asOf: string | null }): ReactElement {
  return (
    <small>
      From <bdi>{source}</bdi>
      {asOf && (
        <>
          , as of <Timestamp at={asOf} />
        </>
      )}
    </small>
  );
}

interface ActionsProps {
  id: string;
  name: string;
  actions: ProductAction[];
  /** The record's state. */
  children: ReactNode;
}

/** The form carries the list's own query, so that the merchant comes back to the same rows. */
function Actions({ id, name, actions, children }: ActionsProps): ReactElement {
  const { pathname, search } = new URL(useRequest().req.url);
  return (
    <Form action={pathname.slice(CONSOLE.length)} fields={{ id, query: search }} className="buttons">
      {children}
      {actions.map((action) => {
        const text = ACTION_LABELS[action];
        return (
          <Button key={action} name="action" value={action} text={text} aria-label={`${text}: ${name}`} look="plain" />
        );
      })}
    </Form>
  );
}
