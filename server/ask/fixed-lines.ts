// The parts that are fixed wording, in the language of the shopper's message or else the panel's.

import type { Answer } from "../../tools/answer.ts";
import type { Card, NoticeCode, PartOf } from "../../tools/parts.ts";
import { listUsualChips } from "../config/verbs.ts";
import { fillPlaceholders, resolveLanguage, resolveWording, type Wording } from "../languages/wording.ts";
import type { Turn } from "./context.ts";

export interface FixedLines {
  language: string;
  wording: Wording;
  notice(code: NoticeCode): PartOf<"notice">;
  /** For cards that have an estimate, the message to the store is filled in as a request for a quote. */
  handoff(cards?: Card[]): PartOf<"handoff">;
}

export function createFixedLines(
  { deps, lang, caseReference }: Pick<Turn, "deps" | "lang" | "caseReference">,
  written: Answer["language"] = "panel",
): FixedLines {
  const config = deps.config();
  const panel = resolveLanguage(config, lang);
  // A page in pt-BR keeps its own lines for a shopper who writes Portuguese.
  const language = written === "panel" || panel.split("-")[0] === written ? panel : written;
  const wording = resolveWording(config, language);
  const reference = caseReference ?? undefined;

  function notice(code: NoticeCode): PartOf<"notice"> {
    // The keys `closest` and `listing` are a quote's and a card's captions.
    const key = code === "closest" ? "closest_products" : code === "listing" ? "listing_says" : code;
    const part = { type: "notice", code, text: wording[key], lang: language === panel ? undefined : language } as const;
    if (code === "help") return { ...part, chips: config.widget.chips ?? listUsualChips(config.verbs, wording) };
    return code === "cannot_change" ? { ...part, reference } : part;
  }

  function handoff(cards: Card[] = []): PartOf<"handoff"> {
    const estimated = cards.filter(({ estimate }) => estimate);
    const names = estimated.map(({ title, choice }) => (choice?.price ? `${title} (${choice.label})` : title));
    const quantity = estimated[0]?.estimate?.askedQuantity;
    const draft = quantity
      ? fillPlaceholders(wording.quote_request, { quantity, product: names.join(" / ") })
      : undefined;
    return { type: "handoff", contact: config.store.contact, reference, draft };
  }

  return { language, wording, notice, handoff };
}
