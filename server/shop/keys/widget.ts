import { z } from "zod";
import { en } from "../../languages/en.ts";
import { text } from "./values.ts";

const COLOR = 'expected a color in quotation marks, such as "#1f4fd8"';
const PLURAL_FORMS = ["zero", "two", "few", "many"];
/** These lines travel in the script itself, which has to stay small. */
const label = text.max(40);

const widget = z.strictObject({
  color: z
    .string(COLOR)
    .regex(/^#(?:[\da-f]{3}){1,2}$/i, COLOR)
    .optional(),
  position: z.enum(["left", "right"]).default("right"),
  theme: z.enum(["auto", "light", "dark"]).optional(),
  label: label.optional(),
  launcher: z.boolean().optional(),
  greeting: text.max(300).optional(),
  chips: z.array(text.max(80)).max(6).optional(),
});

function placeholdersIn(line: string): string[] {
  return line.match(/\{\w+\}/g) ?? [];
}

/** A merchant's line may leave a placeholder out, but one that the code does not fill would show as a gap. */
function lineLike(original: string): z.ZodOptional<z.ZodString> {
  const known = placeholdersIn(original);
  const expected = known.length > 0 ? `only ${[...new Set(known)].join(" and ")}` : "no {placeholder}";
  return text
    .max(500)
    .refine((line) => placeholdersIn(line).every((name) => known.includes(name)), `expected ${expected} in this line`)
    .optional();
}

const lines = z.strictObject({
  ...Object.fromEntries(Object.entries(en).map(([key, line]) => [key, lineLike(line)])),
  ...Object.fromEntries(PLURAL_FORMS.map((form) => [`colors_${form}`, lineLike(en.colors_other)])),
  launcher: label.optional(),
  launcher_failed: label.optional(),
});

const wording = z
  .record(z.string().regex(/^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?$/i), lines, {
    error: ({ code }) => (code === "invalid_key" ? "expected a language such as en or pt-BR" : undefined),
  })
  .transform((tables) => Object.fromEntries(Object.entries(tables).map(([tag, own]) => [tag.toLowerCase(), own])));

export const widgetKeys = { widget: widget.prefault({}), wording: wording.optional() };
