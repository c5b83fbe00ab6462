import { z } from "zod";
import type { Catalog } from "./catalog/queries.ts";
import type { LoadedOrder } from "./orders/records.ts";
import type { Part } from "./parts.ts";
import type { Policies } from "./policy/queries.ts";

/** The whole world of a tool. Orders are here only once the shopper has proved them; there is no way to ask for more. */
export interface ToolContext {
  catalog: Catalog;
  policies: Policies;
  /** Newest proof first. */
  provenOrders: LoadedOrder[];
  /** The store has vouched for the shopper, so `provenOrders` has their recent orders, newest first. */
  isSignedIn: boolean;
  /** The shopper has asked how some products differ. */
  isComparing?: boolean;
}

export interface ToolResult {
  /** What the model reads. */
  view: object;
  /** What the shopper sees at once. */
  parts: Part[];
  /** What the shopper sees at the end of the turn, unless a later call replaces these cards. */
  closing?: Part[];
  isError?: boolean;
}

export interface Tool<Name extends string> {
  name: Name;
  description: string;
  /** The input's JSON Schema, as the model is given it. */
  inputSchema: object;
  call(input: unknown, context: ToolContext): ToolResult;
}

interface ToolDefinition<Name extends string, Input extends z.ZodObject> {
  name: Name;
  description: string;
  input: Input;
  run(input: z.infer<Input>, context: ToolContext): ToolResult;
}

export function defineTool<Name extends string, Input extends z.ZodObject>({
  name,
  description,
  input,
  run,
}: ToolDefinition<Name, Input>): Tool<Name> {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: "input" });
  return {
    name,
    description,
    inputSchema,
    call(given, context) {
      const parsed = input.safeParse(given);
      return parsed.success ? run(parsed.data, context) : toolError(z.prettifyError(parsed.error));
    },
  };
}

/** A mistake is a value: the model reads it and can try again, and the shopper sees nothing. */
export function toolError(error: string): ToolResult {
  return { view: { error }, parts: [], isError: true };
}
