// /agents: what each agent can do, for anyone who asks. The verbs and levels come from the schema that enforces them.

import type { ReactElement } from "react";
import type { Config } from "../../config/schema.ts";
import { groupVerbsByAgent, type VerbLevels, verbLevels } from "../../config/verbs.ts";
import { Section } from "../ui/components.tsx";
import { renderPublicPage } from "../ui/layout.tsx";
import { type Column, Table } from "../ui/lists.tsx";

type Verb = keyof VerbLevels;

export const LEVEL_NAMES = ["Cannot", "Proposes and stops", "Acts when conditions in code hold", "Acts"];

type Meanings = { [Name in Verb]: { does: string; levels: Record<VerbLevels[Name], string> } };

/** The type makes a verb or level with no words here a compile error. */
const MEANINGS: Meanings = {
  search_catalog: {
    does: "Search the catalog",
    levels: { 0: "Product search is off.", 3: "Reads published products. Code draws their cards." },
  },
  get_products: {
    does: "Show a product's details",
    levels: { 0: "Details and bulk prices are off.", 3: "Reads options, stock and prices. Code does the sums." },
  },
  quote_policy: {
    does: "Quote the store's policies",
    levels: { 0: "No policy is quoted.", 3: "Picks a passage, which is shown word for word." },
  },
  lookup_order: {
    does: "Show an order",
    levels: { 0: "No order is shown.", 2: "Only once the shopper has proved to code that the order is theirs." },
  },
  tell_shopper: {
    does: "Recommend, and write in its own words",
    levels: {
      0: "Shoppers get cards, quotes and fixed lines, with no recommendation.",
      1: "The same. The model's recommendations and its own sentence are drafts that only the store sees.",
      2: "Cards also carry a fixed mark, such as “Worth a look”. No word that the model wrote is shown.",
      3: "Its own sentence is shown too, labelled as AI, in answers about products alone. Nothing checks its words.",
    },
  },
  propose_refund: {
    does: "Put a refund before a person",
    levels: {
      0: "No case gets a refund form.",
      1: "A case on a proven order gets a form that only a person can fill in.",
    },
  },
};

const ROLES: Record<string, string> = {
  ask: "Answers shoppers in the chat panel. It is the only agent that uses a model.",
  desk: "Assembles a case when a shopper asks for a person. It is code, with no model.",
};

export interface DescribedVerb {
  verb: Verb;
  does: string;
  level: number;
  /** Every level that it can be set to. */
  choices: { level: number; meaning: string }[];
}

interface DescribedAgent {
  name: string;
  role?: string;
  verbs: DescribedVerb[];
}

export function describeAgents(levels: VerbLevels): DescribedAgent[] {
  return groupVerbsByAgent(levels).map(({ name, verbs }) => ({
    name,
    role: ROLES[name],
    verbs: (Object.keys(verbs) as Verb[]).map((verb) => describeVerb(verb, levels[verb])),
  }));
}

function describeVerb(verb: Verb, level: number): DescribedVerb {
  const { does, levels } = MEANINGS[verb];
  const allowed: number[] = [...verbLevels.shape[verb].unwrap().values];
  const choices = allowed.map((one) => ({ level: one, meaning: (levels as Record<number, string>)[one] as string }));
  return { verb, does, level, choices };
}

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
  { heading: "Verb", cell: ({ does }) => does, note: ({ verb }) => <code>{verb}</code> },
  {
    heading: "What that means",
    kind: "aside",
    cell: ({ level, choices }) => choices.find((choice) => choice.level === level)?.meaning,
  },
  {
    heading: "Level",
    kind: "figure",
    cell: ({ level }) => <strong>{level}</strong>,
    note: ({ choices }) => `at most ${choices.at(-1)?.level}`,
  },
];

export function renderAgentsPage(config: Config, isPaused: boolean): string {
  const toItem = (text: string): ReactElement => <li key={text}>{text}</li>;
  const page = (
    <>
      <p>
        An agent can use only the verbs below, each at its level. This page is drawn from the same list that the server
        enforces, as it stands now. It is also at <a href="/agents.json">/agents.json</a>.
      </p>
      {isPaused && <p className="note warn">Paused: no model is in use, and code answers by itself.</p>}
      {describeAgents(config.verbs).map(({ name, role, verbs }) => (
        <Section key={name} title={`The ${name} agent`}>
          <p>{role}</p>
          <Table columns={COLUMNS} rows={verbs} />
        </Section>
      ))}
      <Section title="The levels">
        <ol start={0}>{LEVEL_NAMES.map(toItem)}</ol>
      </Section>
      <Section title="What does not exist at any level">
        <ul>{NO_SUCH_VERBS.map(toItem)}</ul>
      </Section>
    </>
  );
  return renderPublicPage(config, "What our agents can do", page);
}
