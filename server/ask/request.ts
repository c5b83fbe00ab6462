import { z } from "zod";
import { selectionSchema } from "../../tools/catalog/selection.ts";

export const MAX_MESSAGE_LENGTH = 2000;

const optionalText = (max: number) =>
  z
    .string()
    .trim()
    .max(max)
    .nullish()
    .transform((text) => text || undefined);

/** Characters as a person counts them, so that an emoji is one. */
const message = z
  .string()
  .refine((text) => [...text].length <= MAX_MESSAGE_LENGTH, {
    message: `is over ${MAX_MESSAGE_LENGTH} characters`,
    params: { code: "message_too_long" },
  })
  .refine((text) => /[^\s\p{C}]/u.test(text), "is empty");

const order = z
  .object({
    number: z.union([z.string().trim().min(1).max(100), z.int().transform(String)]),
    email: optionalText(320),
    phone: optionalText(40),
  })
  .refine(({ email, phone }) => email || phone, "needs an email or a phone");

const click = z.discriminatedUnion("type", [
  z.object({ type: z.literal("chip"), text: message }),
  z.object({
    type: z.literal("product"),
    id: z.string().max(255),
    options: selectionSchema.shape.options,
    quantity: selectionSchema.shape.quantity,
  }),
  z.object({ type: z.literal("passage"), id: z.string().max(255) }),
  z.object({ type: z.literal("person") }),
]);

export const askRequest = z
  .object({
    message: message.nullish(),
    order: order.nullish(),
    click: click.nullish(),
    conversation: optionalText(200),
    // Whoever repeats it is given the answer again, so it has to be too long to guess.
    requestId: z.string().min(16, "must be at least 16 characters, from 128 random bits").max(200).nullish(),
    // Checked in identity.ts, where a bad one is ignored and not refused.
    identity: z.unknown().optional(),
    page: optionalText(8000),
    lang: optionalText(100),
  })
  .refine((request) => request.message || request.order || request.click, "needs a message, an order or a click");

export const ratingRequest = z.object({
  conversation: z.string().max(200),
  turn: z.string().max(200),
  rating: z.enum(["up", "down"]).nullable(),
});

export type Click = z.infer<typeof click>;
export type AskRequest = z.infer<typeof askRequest>;
