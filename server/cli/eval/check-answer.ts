// Holds an answer against what its question expects. Only what the shopper saw counts, so both modes are judged alike.

import type { Card, Part } from "../../../tools/parts.ts";
import { toWords } from "../../../tools/text/terms.ts";
import { type Question, ROUTES, type Route } from "./questions.ts";

export const KINDS = ["products", "passage", "route"] as const;

export interface Check {
  kind: (typeof KINDS)[number];
  /** Empty when the answer was right. */
  faults: string[];
}

export interface Shown {
  products: Pick<Card, "id" | "title">[];
  quotes: { page: string; heading: string; text: string }[];
  notices: string[];
  routes: Route[];
}

export function summarizeShown(parts: Part[]): Shown {
  const products = parts.flatMap((part) => (part.type === "products" ? part.products : []));
  const quotes = parts.filter((part) => part.type === "quote");
  const notices: string[] = parts.flatMap((part) => (part.type === "notice" ? part.code : []));
  const has = (...kinds: string[]): boolean =>
    parts.some(({ type }) => kinds.includes(type)) || notices.some((code) => kinds.includes(code));
  const isTaken: Record<Route, boolean> = {
    product: products.length > 0,
    policy: has("quote", "not_covered"),
    order: has("order", "order_form", "order_not_found", "locked"),
    action: has("cannot_change"),
    person: has("handoff"),
    nothing: products.length === 0 && !has("quote", "order", "order_form"),
  };
  return {
    products: products.map(({ id, title }) => ({ id, title })),
    quotes: quotes.map(({ page, heading, text }) => ({ page, heading, text })),
    notices,
    routes: ROUTES.filter((route) => isTaken[route]),
  };
}

export function checkAnswer({ products, without, passage, route }: Question, shown: Shown): Check[] {
  const checks: Check[] = [];
  if (products || without) {
    const isShown = (name: string): boolean => shown.products.some((card) => isNamed(card, name));
    const missing = (products ?? []).filter((name) => !isShown(name)).map((name) => `${name} is not among the cards`);
    const unwanted = (without ?? []).filter(isShown).map((name) => `${name} is among the cards`);
    checks.push({ kind: "products", faults: [...missing, ...unwanted] });
  }
  if (passage) {
    const quoted = shown.quotes.map(({ heading, text }) => padWords(`${heading} ${text}`));
    const missing = passage.filter((words) => !quoted.some((text) => text.includes(padWords(words))));
    checks.push({ kind: "passage", faults: missing.map((words) => `no quote has "${words}"`) });
  }
  if (route) {
    const missing = route.filter((one) => !shown.routes.includes(one));
    checks.push({ kind: "route", faults: missing.map((one) => `the route is not ${one}`) });
  }
  return checks;
}

function isNamed({ id, title }: Shown["products"][number], name: string): boolean {
  return id === name || padWords(title) === padWords(name);
}

/** Whole words only, so that "5 days" is not found in "15 days", and whatever their case or punctuation. */
function padWords(text: string): string {
  return ` ${toWords(text).join(" ")} `;
}
