import { z } from "zod";
import type { Answer } from "./answer.ts";
import type { Catalog } from "./catalog/queries.ts";
import type { Meaning } from "./meaning.ts";
import type { LoadedOrder } from "./orders/records.ts";
import type { Policies } from "./policy/queries.ts";

/** The whole world of a tool. Orders are here only once the shopper has proved them; there is no way to ask for more. */
export interface ToolContext {
  catalog: Catalog;
  policies: Policies;
  meaning: Meaning;
  /** Newest proof first. */
  provenOrders: LoadedOrder[];
  /** The store has vouched for the shopper, so `provenOrders` has their recent orders, newest first. */
  isSignedIn: boolean;
  /** Awaited between the steps of a long piece of work, so that other shoppers do not wait for all of it. */
  letOthersRun(): Promise<void>;
}

export interface ToolResult {
  /** What the model reads. */
  view: object;
  /** The records in `view`, which an answer may then point at. Each product has the numbers of the lines that it shows. */
  shown?: { products?: { id: string; title: string; lines: number[] }[]; passageIds?: string[] };
  /** What the call found, as it is drawn if no planner says more. */
  answer: Partial<Answer>;
  isError?: boolean;
}

export interface Tool<Name extends string> {
  name: Name;
  description: string;
  /** The input's JSON Schema, as the model is given it. */
  inputSchema: object;
  call(input: unknown, context: ToolContext): Promise<ToolResult>;
}

interface ToolDefinition<Name extends string, Input extends z.ZodObject> {
  name: Name;
  description: string;
  input: Input;
  run(input: z.infer<Input>, context: ToolContext): ToolResult | Promise<ToolResult>;
}

export function defineTool<Name extends string, Input extends z.ZodObject>({
  name,
  description,
  input,
  run,
}: ToolDefinition<Name, Input>): Tool<Name> {
  return {
    name,
    description,
    inputSchema: toModelSchema(input, "input"),
    async call(given, context) {
      const parsed = input.safeParse(given);
      return parsed.success ? run(parsed.data, context) : toolError(z.prettifyError(parsed.error));
    },
  };
}

/** Code checks the limits. The API refuses them in an answer's schema, and in a tool's they would only cost tokens. */
const LEFT_OUT_KEYWORDS = ["$schema", "default", "minimum", "maximum", "maxLength", "minItems", "maxItems"];

export function toModelSchema(schema: z.ZodType, io: "input" | "output"): Record<string, unknown> {
  const json = JSON.stringify(z.toJSONSchema(schema, { io }));
  return JSON.parse(json, (key, value) => (LEFT_OUT_KEYWORDS.includes(key) ? undefined : value));
}

/** A mistake is a value: the model reads it and can try again, and the shopper sees nothing. */
export function toolError(error: string): ToolResult {
  return { view: { error }, answer: {}, isError: true };
}
