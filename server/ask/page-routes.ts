// The router's second look at a clause. What no cue has placed may still be on a subject of the store's pages, or be
// asked by one of their headings.

import { isGoods } from "../../tools/catalog/goods.ts";
import type { Catalog } from "../../tools/catalog/queries.ts";
import { queryTermsOf } from "../../tools/catalog/query-terms.ts";
import type { Policies } from "../../tools/policy/queries.ts";
import { contentTermsOf, termOf } from "../../tools/text/terms.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { MASKED } from "../conversations/masking.ts";
import { plainOf } from "./cue.ts";
import * as cues from "./cues.ts";
import type { Clause } from "./router.ts";

/** How sure the policy index has to be that a clause with no cue is about the pages. */
export const LIKELY_POLICY = 0.5;
export const NAMES_A_SUBJECT = 0.25;
const CLOSE_MATCHES = 3;
/** A heading asks this same question. */
const CERTAIN = 1;

export function withPagesConsulted(clause: Clause, all: Clause[], context: ToolContext): Clause[] {
  const policy: Clause = { ...clause, route: "policy" };
  switch (clause.route) {
    case "order":
    case "person": {
      const hasPolicy = all.some(({ route }) => route === "policy");
      return !hasPolicy && asksHowItWorks(clause.text, context.policies) ? [clause, policy] : [clause];
    }
    case "product":
      return isAskedByAHeading(clause.text, context.policies) ? [{ ...clause, route: "unsure" }, policy] : [clause];
    case "unsure":
      return !isARemark(clause.text, all) && isOnThePages(clause.text, context) ? [policy] : [clause];
    default:
      return [clause];
  }
}

/** "My logo is a JPG, is that ok?" asks for no yes on the shipping rule that was just quoted. */
export function turnsToAnotherPage(message: string, quotedIds: string[], policies: Policies): boolean {
  if (quotedIds.length === 0) return false;
  const plain = plainOf(message.replace(MASKED, " "));
  if (!cues.ASKS_IF_ALL_RIGHT.test(plain)) return false;
  const statement = plain.replace(cues.ASKS_IF_ALL_RIGHT, " ");
  if (cues.SPEAKS_OF_IT.test(statement) || policies.likelihood(statement) < NAMES_A_SUBJECT) return false;
  const quotedPages = policies.byIds(quotedIds).map(({ page }) => page);
  const matches = policies.closest(statement, CLOSE_MATCHES);
  // One word in common with another page is not enough.
  const isCovered = matches.some(({ coverage }) => coverage > 0.5);
  return isCovered && !matches.some(({ passage }) => quotedPages.includes(passage.page));
}

/** "How do I track my order?" and "What is your phone number?" also ask how the store works. */
function asksHowItWorks(text: string, policies: Policies): boolean {
  if (!cues.ASKS_IN_GENERAL.test(plainOf(text)) || /\d{3}/.test(text)) return false;
  const [match] = policies.closest(text, 1);
  return match !== undefined && (match.isAsked || match.coverage >= 0.5);
}

function isAskedByAHeading(text: string, policies: Policies): boolean {
  return !cues.REFINES.test(plainOf(text)) && policies.likelihood(text.replace(MASKED, " ")) === CERTAIN;
}

/** A statement beside a clause that was understood, or around a contact: "My email is below." */
function isARemark(text: string, all: Clause[]): boolean {
  const unmasked = text.replace(MASKED, " ");
  if (cues.OPENS_A_QUESTION.test(plainOf(unmasked))) return false;
  return unmasked !== text || all.some(({ route }) => route !== "unsure");
}

function isOnThePages(masked: string, { catalog, policies }: ToolContext): boolean {
  const text = masked.replace(MASKED, " ");
  const likelihood = policies.likelihood(text);
  if (likelihood < LIKELY_POLICY) return false;
  const plain = plainOf(text);
  if (cues.OPENS_A_QUESTION.test(plain)) return likelihood === CERTAIN || !asksOfAProduct(plain, catalog);
  return !namesAProduct(text, catalog);
}

function asksOfAProduct(question: string, catalog: Catalog): boolean {
  if (cues.ASKS_OF_A_PRODUCT.test(question) || cues.ASKS_HOW_IT_WEARS.test(question)) return true;
  const [first, second] = cues.ASKS_OF_THE.exec(question)?.slice(1).map(termOf) ?? [];
  if (!first || !second) return false;
  return catalog.allInOneTitle(isGoods(first) ? [first] : [first, second]);
}

function namesAProduct(statement: string, catalog: Catalog): boolean {
  if (catalog.anyInATitle(contentTermsOf(statement).slice(-1))) return true;
  if (!cues.STATES_A_NEED.test(plainOf(statement))) return false;
  const head = queryTermsOf(statement, catalog).find(({ isHead }) => isHead);
  return catalog.anyInATitle(contentTermsOf(head?.word ?? ""));
}
