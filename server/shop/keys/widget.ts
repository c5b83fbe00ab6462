import { z } from "zod";
import { en } from "../../languages/en.ts";
import { nonEmptyText } from "./values.ts";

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
function overrideOf(original: string): z.ZodOptional<z.ZodString> {
  const known = findPlaceholders(original);
  const expected = known.length > 0 ? `only ${[...new Set(known)].join(" and ")}` : "no {placeholder}";
  return nonEmptyText
    .max(500)
    .refine((line) => findPlaceholders(line).every((name) => known.includes(name)), `expected ${expected} in this line`)
    .optional();
}

const lines = z.strictObject({
  ...Object.fromEntries(Object.entries(en).map(([key, line]) => [key, overrideOf(line)])),
  ...Object.fromEntries(PLURAL_FORMS.map((form) => [`colors_${form}`, overrideOf(en.colors_other)])),
  launcher: label.optional(),
  launcher_failed: label.optional(),
});

const wording = z
  .record(z.string().regex(/^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?$/i), lines, {
    error: ({ code }) => (code === "invalid_key" ? "expected a language such as en or pt-BR" : undefined),
  })
  .transform((tables) => Object.fromEntries(Object.entries(tables).map(([tag, own]) => [tag.toLowerCase(), own])));

export const widgetKeys = { widget: widget.prefault({}), wording: wording.optional() };
