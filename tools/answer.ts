// What a planner returns: ids, numbers and closed choices. Code draws it, so the only words in it that could reach a
// shopper are `sentence`, and only at tell_shopper's level 3.

import { z } from "zod";

export const LANGUAGES = ["en", "es", "fr", "de", "pt", "ja", "ar"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Each is the notice of the same name: one fixed line, which must be safe beside any question. */
export const NOTICE_LEADS = [
  "found",
  "closest",
  "listing",
  "compared",
  "partly",
  "unsure",
  "about",
  "sorry",
  "off_topic",
  "no_products",
  "no_others",
  "not_listed",
  "not_covered",
  "not_on_record",
  "cannot_change",
  "cannot_buy",
  "switched_off",
] as const;

/** `greeting` is drawn as the notice `help`, and `thanks` as `closing`. */
export const LEADS = ["none", "greeting", "thanks", ...NOTICE_LEADS] as const;

/** `order` is the form that asks for a proof. The rest are fixed questions, with chips drawn from the records. */
export const QUESTIONS = [
  "none",
  "budget",
  "quantity",
  "size",
  "color",
  "option",
  "use",
  "imprint_colors",
  "which_product",
  "order",
] as const;

export const MARKS = ["pick", "match", "no_match"] as const;

// The API refuses a schema with limits in it, so lengths and ranges are enforced when the answer is drawn.
const options = z.array(z.string());

const pointer = z.object({
  id: z.string(),
  mark: z.enum(["none", ...MARKS]).default("none"),
  lines: z.array(z.number()).default([]),
  options: options.optional(),
});

export const answerSchema = z.object({
  lead: z.enum(LEADS),
  products: z.array(pointer).default([]),
  showOptions: z.boolean().optional(),
  quantity: z.number().optional(),
  split: z.array(z.object({ options, quantity: z.number() })).optional(),
  imprintColors: z.number().optional(),
  passages: z.array(z.string()).default([]),
  nearby: z.array(z.string()).optional(),
  highlight: z.array(z.string()).optional(),
  orders: z.array(z.string()).optional(),
  ask: z.enum(QUESTIONS).default("none"),
  offerPerson: z.boolean().default(false),
  language: z.enum([...LANGUAGES, "panel"]).default("panel"),
  sentence: z.string().default(""),
});

export type Answer = z.infer<typeof answerSchema>;
export type Pointer = Answer["products"][number];

export const EMPTY_ANSWER: Answer = answerSchema.parse({ lead: "none" });

export function pointAt(id: string, lines: number[] = [], chosen?: string[]): Pointer {
  return { id, mark: "none", lines, options: chosen };
}

/** These say what cards and quotes cannot, so they come before a lead that only introduces some. */
const FIRST_LEADS: Answer["lead"][] = ["cannot_change", "switched_off", "sorry", "not_covered", "not_listed"];

/** One answer for the several parts of a message. One lead stands, and the products take turns. */
export function mergeAnswers(parts: Partial<Answer>[]): Answer {
  const answers = parts.map((part) => answerSchema.parse({ ...part, lead: part.lead ?? "none" }));
  const withProducts = answers.filter(({ products }) => products.length > 0);
  const passages = answers.flatMap((answer) => answer.passages.filter(() => answer.lead !== "not_covered"));
  // "Nothing was found" would be false beside what another part found.
  const standing = answers.filter(
    ({ lead }) => !(lead === "no_products" && withProducts.length > 0) && !(lead === "not_covered" && passages.length),
  );
  const leads: Answer["lead"][] = standing.map(({ lead }) => lead).filter((lead) => lead !== "none");
  const lead = FIRST_LEADS.find((one) => leads.includes(one)) ?? leads[0] ?? "none";
  const questions = standing.map(({ ask }) => ask).filter((ask) => ask !== "none");
  return {
    ...(withProducts[0] ?? EMPTY_ANSWER),
    lead,
    products: interleave(withProducts.map(({ products }) => products)),
    passages,
    nearby: standing.flatMap(({ nearby = [] }) => nearby),
    orders: answers.flatMap(({ orders = [] }) => orders),
    ask: questions.find((ask) => ask === "order") ?? questions[0] ?? "none",
    offerPerson: standing.some(({ offerPerson }) => offerPerson),
  };
}

function interleave(lists: Pointer[][]): Pointer[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list[rank] ?? [])).flat();
}
