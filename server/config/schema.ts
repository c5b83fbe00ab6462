// The keys of floorwalker.yaml. docs/configuration.md is their manual.

import { z } from "zod";
import type { Site } from "../../tools/store.ts";
import { en } from "../languages/en.ts";
import { isTimezone } from "../time.ts";
import { sourceEntry } from "./source-schema.ts";
import { currencyCode, dollarAmount, emailAddress, httpUrl, nonEmptyText, storeAmount, synonymList } from "./values.ts";
import { verbLevels } from "./verbs.ts";

export const DEFAULT_COLOR = "#1f4fd8";
const EXPECTED_COLOR = 'expected a color in quotation marks, such as "#1f4fd8"';
const PLURAL_FORMS = ["zero", "two", "few", "many"];
/** These lines travel in the script itself, which has to stay small. */
const label = nonEmptyText.max(40);

const widget = z.strictObject({
  color: z
    .string(EXPECTED_COLOR)
    .regex(/^#(?:[\da-f]{3}){1,2}$/i, EXPECTED_COLOR)
    .optional(),
  position: z.enum(["left", "right"]).default("right"),
  theme: z.enum(["auto", "light", "dark"]).optional(),
  label: label.optional(),
  launcher: z.boolean().optional(),
  greeting: nonEmptyText.max(300).optional(),
  chips: z.array(nonEmptyText.max(80)).max(6).optional(),
});

function findPlaceholders(line: string): string[] {
  return line.match(/\{\w+\}/g) ?? [];
}

/** A merchant's line may leave a placeholder out, but one that the code does not fill would show as a gap. */
function lineOverrideSchema(original: string): z.ZodOptional<z.ZodString> {
  const known = findPlaceholders(original);
  const expected = known.length > 0 ? `only ${[...new Set(known)].join(" and ")}` : "no {placeholder}";
  return nonEmptyText
    .max(500)
    .refine((line) => findPlaceholders(line).every((name) => known.includes(name)), `expected ${expected} in this line`)
    .optional();
}

const lines = z.strictObject({
  ...Object.fromEntries(Object.entries(en).map(([key, line]) => [key, lineOverrideSchema(line)])),
  ...Object.fromEntries(PLURAL_FORMS.map((form) => [`colors_${form}`, lineOverrideSchema(en.colors_other)])),
  launcher: label.optional(),
  launcher_failed: label.optional(),
});

const wording = z
  .record(z.string().regex(/^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?$/i), lines, {
    error: ({ code }) => (code === "invalid_key" ? "expected a language such as en or pt-BR" : undefined),
  })
  .transform((tables) => Object.fromEntries(Object.entries(tables).map(([tag, own]) => [tag.toLowerCase(), own])));

const store = z.strictObject({
  name: nonEmptyText.optional(),
  url: httpUrl.optional(),
  currency: currencyCode.optional(),
  timezone: nonEmptyText.refine(isTimezone, "expected a time zone such as America/New_York").default("UTC"),
  contact: z
    .strictObject({
      email: emailAddress.optional(),
      phone: nonEmptyText.optional(),
      url: httpUrl.optional(),
      replyTime: nonEmptyText.optional(),
    })
    .optional(),
});

/** US dollars a million tokens, for a model that the price table lacks. */
const prices = z.strictObject({
  input: dollarAmount.positive(),
  output: dollarAmount.positive(),
  cacheWrite: dollarAmount.optional(),
  cacheRead: dollarAmount.optional(),
});

export const configSchema = z.strictObject({
  store: store.prefault({}),
  publicUrl: httpUrl.optional(),
  origins: z.array(httpUrl.transform((url) => new URL(url).origin)).optional(),
  model: nonEmptyText.default("claude-haiku-5-5"),
  prices: prices.optional(),
  caps: z
    .strictObject({
      day: dollarAmount.default(2),
      month: dollarAmount.default(20),
      visitor: dollarAmount.default(0.25),
    })
    .prefault({}),
  limits: z.strictObject({ messagesPerMinute: z.int().min(1).max(100_000_000).default(20) }).prefault({}),
  trustProxy: z.int("expected the number of proxies in front, such as 1").min(0).optional(),
  verbs: verbLevels.prefault({}),
  synonyms: synonymList.optional(),
  widget: widget.prefault({}),
  wording: wording.optional(),
  sources: z.array(sourceEntry).optional(),
  digest: z
    .strictObject({
      to: emailAddress.optional(),
      at: nonEmptyText.regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as "07:00"').optional(),
      stalledDays: z.int("expected a number of days").min(1).optional(),
    })
    .optional(),
  mail: z.strictObject({ from: emailAddress.optional() }).prefault({}),
  cases: z
    .strictObject({
      perHour: z.int().min(1).default(5),
      orderUrl: httpUrl.regex(/\{(?:id|number)\}/, "expected {id} or {number} in the address").optional(),
    })
    .prefault({}),
  refunds: z
    .strictObject({ ceiling: storeAmount.default(100), day: storeAmount.default(1000), webhook: httpUrl.optional() })
    .prefault({}),
  privacy: z.strictObject({ keepDays: z.int("expected a number of days").min(1).max(36_500).default(90) }).prefault({}),
});

/** The console can set these too, but only where the file does not. */
export type FileFirstKey = "model" | `caps.${"day" | "month" | "visitor"}` | "mail.from";

export interface Config extends z.infer<typeof configSchema> {
  /** Which of those the file really sets, as against the defaults that the schema fills in. */
  setInFile?: FileFirstKey[];
}

export function toSite(config: Config): Site {
  return { url: config.store.url ?? null, currency: config.store.currency ?? "USD", synonyms: config.synonyms };
}

/** Who may embed the widget. By default the store's own site, with and without www. */
export function allowedOrigins({ origins, store }: Config): string[] {
  if (origins || !store.url) return origins ?? [];
  const { protocol, host } = new URL(store.url);
  const bare = host.replace(/^www\./, "");
  return [`${protocol}//${bare}`, `${protocol}//www.${bare}`];
}

/** Floorwalker speaks only HTTP, so at an HTTPS address something in front of it is ending the TLS. */
export function isProxyImplied({ publicUrl, trustProxy }: Config): boolean {
  return trustProxy === 0 && /^https:/i.test(publicUrl ?? "");
}
