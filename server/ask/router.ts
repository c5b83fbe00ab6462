// Reads what each clause of a message is about. Direct mode answers from this alone, and with Claude it decides
// what code must do whatever the model does.

import type { Catalog } from "../../tools/catalog/queries.ts";
import { contentTermsOf, fold, wordsOf } from "../../tools/text/terms.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { plainOf } from "./cue.ts";
import * as cues from "./cues.ts";
import * as foreign from "./foreign-cues.ts";
import type { Memory } from "./memory.ts";
import { turnsToAnotherPage, withPagesConsulted } from "./page-routes.ts";
import { respelled } from "./respell.ts";

/** `confirm` asks for a yes on the policy just quoted. `unsure` has no cue at all, and is tried as a search. */
export type Route =
  "product" | "order" | "policy" | "action" | "person" | "confirm" | "help" | "about" | "closing" | "unsure";

export interface Clause {
  route: Route;
  /** What to look up. For an action it is the name of the rule, such as "cancel", or else empty. */
  text: string;
}

export interface Reading {
  clauses: Clause[];
  /** The question is about policy, an action, a date or money back. */
  bansProse: boolean;
  asksForSizes?: boolean;
  compares?: boolean;
}

const MAX_CLAUSES = 8;
const CLAUSE_END =
  /[!?;\n。？！]+|\.(?=\s|$)(?<!\b(?:no|nr|oz|in|vs|ft)\.)|,? (?:and|also|but|plus),? (?=(?:can|could|do|does|is|are|what|where|when|how|will)\b)/i;
/** Each is answered by the notice of the same name. */
export const SMALL_TALK = ["help", "about", "closing"] as const;
const PROMISING: Route[] = ["policy", "action", "confirm"];
const MAX_WORDS_OF_THANKS = 4;
export const ON_TIMING = "production time: how many days until it ships";

export function readMessage(message: string, memory: Memory, context: ToolContext): Reading {
  const texts = message.split(CLAUSE_END).filter((text) => /[\p{L}\p{N}]/u.test(text));
  // What does not fit is read as one last clause, so that a request at the end of a long message is still heard.
  const bounded = [...texts.slice(0, MAX_CLAUSES), texts.slice(MAX_CLAUSES).join(" ")].filter(Boolean);
  const hasMovedOn = turnsToAnotherPage(message, memory.passageIds ?? [], context.policies);
  const recalled = hasMovedOn ? { ...memory, passageIds: undefined } : memory;
  const all = bounded.flatMap((text) => readClause(text.trim(), recalled, context.catalog));
  const asked = all.filter((clause) => !hasRoute([clause], ...SMALL_TALK));
  const questions = asked.flatMap((clause) => withPagesConsulted(clause, asked, context));
  const clauses = questions.length > 0 ? questions : [all.at(-1) ?? { route: "help" as const, text: "" }];

  const plain = plainOf(message);
  const followsPromise = hasRoute(clauses, "unsure") && memory.routes?.some((route) => PROMISING.includes(route));
  const touchesPromise = [cues.ASKS_POLICY, cues.NAMES_A_DATE, cues.TOUCHES_A_PROMISE].some((cue) => cue.test(plain));
  return {
    clauses,
    bansProse: hasRoute(clauses, ...PROMISING) || touchesPromise || Boolean(followsPromise),
    asksForSizes: cues.ASKS_FOR_SIZES.test(plain),
    compares: cues.COMPARES.test(plain),
  };
}

export function hasRoute(clauses: Clause[], ...routes: Route[]): boolean {
  return clauses.some(({ route }) => routes.includes(route));
}

/** The strongest reading wins: a request to act or for a person, then the store's rules, then shopping, then chat. */
function readClause(text: string, memory: Memory, catalog: Catalog): Clause[] {
  const plain = respelled(plainOf(text));
  const as = (...routes: Route[]): Clause[] => routes.map((route) => ({ route, text }));
  if (cues.ASKS_WHAT_WE_ARE.test(plain)) return as("about");
  if (cues.ASKS_AFTER_A_REFUND.test(plain)) return as("order", "person");
  if (memory.routes?.includes("action") && cues.ASKS_IF_DONE.test(plain)) return [{ route: "action", text: "" }];

  const person = cues.WANTS_A_PERSON.test(plain) || foreign.WANTS_A_PERSON.test(plain) ? as("person") : [];
  const rule = [...cues.ACTIONS, ...foreign.ACTIONS].find(([cue]) => cue.test(plain))?.[1];
  const isForeignPolicy = foreign.ASKS_POLICY.test(plain);
  const asksPolicy =
    rule !== undefined || isForeignPolicy || cues.ASKS_POLICY.test(plain) || cues.ASKS_FOR_SIZES.test(plain);
  if (asksPolicy && isProductName(text, catalog)) return as("product");
  const asksForTheRule = cues.ASKS_FOR_THE_RULE.test(plain) || foreign.ASKS_FOR_THE_RULE.test(plain);
  if (rule && !asksForTheRule) return [{ route: "action", text: rule }, ...person];
  const followsAnOrder = memory.routes?.includes("order") && cues.ASKS_AFTER_IT.test(plain);
  if (followsAnOrder || cues.ASKS_AFTER_AN_ORDER.test(plain)) return [...as("order"), ...person];
  if (person.length > 0) return person;
  if (cues.NAMES_A_DATE.test(plain)) return readDatedClause(text);
  // A quote is never translated, so a shopper who may not be able to read it is also offered a person.
  if (isForeignPolicy && !foreign.ASKS_AFTER_AN_ORDER.test(plain)) return as("policy", "person");
  if (isForeignPolicy) return as("policy", "order");
  if (asksPolicy) return cues.SHOPS.test(plain) ? as("unsure", "policy") : as("policy");
  if (cues.MENTIONS_AN_ORDER.test(plain) || foreign.ASKS_AFTER_AN_ORDER.test(plain)) return as("order");
  return as(weakRouteOf(plain, memory, catalog));
}

function weakRouteOf(plain: string, memory: Memory, catalog: Catalog): Route {
  if (cues.SHOPS.test(plain) || (memory.cardIds && cues.REFINES.test(plain))) return "product";
  if (cues.GREETS.test(plain) || foreign.GREETS.test(plain)) return "help";
  if (foreign.TAKES_LEAVE.test(plain)) return "closing";
  if (cues.TAKES_LEAVE.test(plain)) {
    // "Thanks, and mugs?" is a search, and "thanks for your time" is not.
    const rest = contentTermsOf(plain.replace(cues.TAKES_LEAVE, ""));
    if (rest.length <= MAX_WORDS_OF_THANKS && !catalog.anyInATitle(rest)) return "closing";
  }
  return memory.passageIds?.length && cues.FISHES_FOR_A_YES.test(plain) ? "confirm" : "unsure";
}

/** Nothing here can say yes to a date. The shopper gets the products, the store's words on timing, and a person. */
function readDatedClause(text: string): Clause[] {
  const rest = fold(text).replace(cues.NAMES_A_DATE, " ");
  const subject: Route = cues.MENTIONS_AN_ORDER.test(plainOf(text)) ? "order" : "unsure";
  return [
    { route: subject, text: rest },
    { route: "policy", text: ON_TIMING },
    { route: "person", text },
  ];
}

/** "Return address stamps" and "shipping labels" are things that a store may sell. */
function isProductName(text: string, catalog: Catalog): boolean {
  const terms = contentTermsOf(text);
  const isAboutTheirOwn = wordsOf(text).some((word) => word === "my" || word === "can");
  if (terms.length < 2 || isAboutTheirOwn) return false;
  return catalog.allInOneTitle(terms);
}
