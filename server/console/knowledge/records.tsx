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
import { Filters, Pager, readPage, Status, Timestamp } from "../ui/components.tsx";
import type { ConsoleContext } from "../ui/context.ts";
import { Form, readParam } from "../ui/forms.tsx";
import { showList } from "./frame.tsx";

const EXCERPT_LENGTH = 240;
const ACTION_LABELS: Record<ProductAction, string> = {
  hide: "Hide",
  show: "Show again",
  feature: "Feature",
  unfeature: "Stop featuring",
};

type Only = NonNullable<Search["only"]>;

interface List<Row> {
  tab: "Products" | "Passages";
  filters: Record<string, Only>;
  read(search: Search): Row[];
  draw(row: Row, query: string): ReactElement;
}

export function showProducts(c: ConsoleContext): Promise<Response> {
  return showRecords(c, {
    tab: "Products",
    filters: { Featured: "featured", Hidden: "hidden" },
    read: (search) => listProducts(c.var.services.store, search),
    draw: (product, query) => <ProductRow key={product.id} product={product} query={query} />,
  });
}

export function showPassages(c: ConsoleContext): Promise<Response> {
  return showRecords(c, {
    tab: "Passages",
    filters: { Hidden: "hidden" },
    read: (search) => listPassages(c.var.services.store, search),
    draw: (passage, query) => <PassageRow key={passage.id + passage.source} passage={passage} query={query} />,
  });
}

async function showRecords<Row>(c: ConsoleContext, { tab, filters, read, draw }: List<Row>): Promise<Response> {
  const text = readParam(c, "q");
  const only = Object.values(filters).find((filter) => filter === readParam(c, "only"));
  const { rows, ...pages } = await readPage(c, async (limit, offset) => read({ text, only, limit, offset }));
  const toQuery = (filter = ""): string => `?${new URLSearchParams({ q: text, only: filter })}`;
  const links = Object.entries({ All: undefined, ...filters }).map(([label, filter]) => [label, toQuery(filter)]);
  const query = `${toQuery(only)}&${new URLSearchParams({ page: readParam(c, "page") })}`;
  return showList(
    c,
    tab,
    <>
      <Filters links={Object.fromEntries(links)} current={toQuery(only)} />
      {rows.length > 0 ? (
        <ul className="records">{rows.map((row) => draw(row, query))}</ul>
      ) : (
        <p className="quiet">No {tab.toLowerCase()} were found.</p>
      )}
      <Pager {...pages} />
    </>,
  );
}

function ProductRow({ product, query }: { product: ProductListing; query: string }): ReactElement {
  const { id, title, price, sources, asOf, isHidden, isFeatured } = product;
  const shownActions: ProductAction[] = [isFeatured ? "unfeature" : "feature", "hide"];
  return (
    <li>
      <p>
        <bdi>{title}</bdi>
        <span className="figure">{price}</span>
      </p>
      <Origin source={sources.join(" and ")} asOf={asOf} />
      <Actions list="products" id={id} name={title} query={query} actions={isHidden ? ["show"] : shownActions}>
        {isHidden && <Status tone="warn">Hidden</Status>}
        {isFeatured && <Status tone="good">Featured</Status>}
      </Actions>
    </li>
  );
}

function PassageRow({ passage, query }: { passage: PassageListing; query: string }): ReactElement {
  const { id, page, heading, text, source, asOf, isHidden } = passage;
  const name = heading || page;
  return (
    <li>
      <p>
        <bdi>{name}</bdi>
      </p>
      <PassageText text={text} />
      <Origin source={source} asOf={asOf} />
      <Actions list="passages" id={id} name={name} query={query} actions={[isHidden ? "show" : "hide"]}>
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
  list: "products" | "passages";
  id: string;
  name: string;
  query: string;
  actions: ProductAction[];
  /** The record's state. */
  children: ReactNode;
}

function Actions({ list, id, name, query, actions, children }: ActionsProps): ReactElement {
  return (
    <Form action={`/knowledge/${list}`} fields={{ id, query }} className="buttons">
      {children}
      {actions.map((action) => (
        <button
          key={action}
          type="submit"
          name="action"
          value={action}
          className="plain"
          aria-label={`${ACTION_LABELS[action]}: ${name}`}
        >
          {ACTION_LABELS[action]}
        </button>
      ))}
    </Form>
  );
}
