// Completes the fixed parts with what the tools do not know: the shopper's language, the store's contact, an open case.

import type { Card, Part, PartOf } from "../../tools/parts.ts";
import type { Config } from "../config/schema.ts";
import { fillPlaceholders, type Wording, wordingFor } from "../languages/wording.ts";

export interface Setting {
  config: Config;
  wording: Wording;
  caseReference?: string;
}

export function settingOf(config: Config, lang: string | undefined, caseReference?: string | null): Setting {
  return { config, wording: wordingFor(config, lang), caseReference: caseReference ?? undefined };
}

export function inWords(part: Part, setting: Setting): Part {
  if (part.type !== "notice") return part;
  const worded = { ...part, text: setting.wording[part.code] };
  if (part.code === "help") return { ...worded, chips: chipsOf(setting) };
  return part.code === "cannot_change" ? { ...worded, reference: setting.caseReference } : worded;
}

function chipsOf({ config: { widget, verbs }, wording }: Setting): string[] {
  const usual = [
    verbs.search_catalog > 0 && wording.chip_products,
    verbs.lookup_order > 0 && wording.chip_order,
    verbs.quote_policy > 0 && wording.chip_returns,
  ];
  return widget.chips ?? usual.filter((chip) => chip !== false);
}

/** For cards that have an estimate, the message to the store is filled in as a request for a quote. */
export function handoffFor({ config, wording, caseReference }: Setting, cards: Card[] = []): PartOf<"handoff"> {
  const estimated = cards.filter(({ estimate }) => estimate);
  const names = estimated.map(({ title, choice }) => (choice?.price ? `${title} (${choice.label})` : title));
  const quantity = estimated[0]?.estimate?.askedQuantity;
  const draft = quantity
    ? fillPlaceholders(wording.quote_request, { quantity, product: names.join(" / ") })
    : undefined;
  return { type: "handoff", contact: config.store.contact, reference: caseReference, draft };
}
