// /agents: what each agent can do, for anyone who asks.

import type { Shop } from "../../shop/open.ts";
import { PublicPage, renderHtml } from "../ui/document.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { type DescribedVerb, describeAgents, LEVEL_NAMES } from "./meanings.ts";

const NO_SUCH_VERBS = [
  "Refund, charge or move any money. Floorwalker holds no payment credential.",
  "Cancel or change an order.",
  "Change a price, give a discount or make a coupon.",
  "Change a product, its stock or a policy.",
  "Order from a supplier, or approve a proof.",
  "Send mail, open a case or reach the internet at the model's wish.",
  "Raise its own levels or its spending cap.",
];

const COLUMNS: Column<DescribedVerb>[] = [
  {
    heading: "Verb",
    cell: ({ verb, does }) => (
      <>
        {does}
        <small>
          <code>{verb}</code>
        </small>
      </>
    ),
  },
  {
    heading: "What that means",
    kind: "aside",
    cell: ({ level, choices }) => choices.find((choice) => choice.level === level)?.meaning,
  },
  {
    heading: "Level",
    kind: "figure",
    cell: ({ level, choices }) => (
      <>
        <strong>{level}</strong>
        <small>at most {choices.at(-1)?.level}</small>
      </>
    ),
  },
];

export function renderAgentsPage(shop: Shop): string {
  return renderHtml(
    <PublicPage title="What our agents can do" config={shop.config}>
      <p>
        An agent can use only the verbs below, each at its level. This page is drawn from the same list that the server
        enforces, as it stands now. It is also at <a href="/agents.json">/agents.json</a>.
      </p>
      {shop.isPaused && <p className="note warn">Paused: no model is in use, and code answers by itself.</p>}
      {describeAgents(shop.config.verbs).map(({ name, role, verbs }) => (
        <section key={name}>
          <h2>The {name} agent</h2>
          <p>{role}</p>
          <Table columns={COLUMNS} rows={verbs} />
        </section>
      ))}
      <section>
        <h2>The levels</h2>
        <ol start={0}>
          {LEVEL_NAMES.map((name) => (
            <li key={name}>{name}</li>
          ))}
        </ol>
      </section>
      <section>
        <h2>What does not exist at any level</h2>
        <ul>
          {NO_SUCH_VERBS.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </section>
    </PublicPage>,
  );
}
