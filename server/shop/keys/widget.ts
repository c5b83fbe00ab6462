import { z } from "zod";
import { text } from "./values.ts";

const COLOR = 'expected a color in quotation marks, such as "#1f4fd8"';

const widget = z.strictObject({
  color: z
    .string(COLOR)
    .regex(/^#(?:[\da-f]{3}){1,2}$/i, COLOR)
    .optional(),
  position: z.enum(["left", "right"]).default("right"),
  greeting: text.max(300).optional(),
  chips: z.array(text.max(80)).max(6).optional(),
});

export const widgetKeys = { widget: widget.prefault({}) };
