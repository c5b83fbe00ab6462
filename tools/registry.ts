// The model's whole reach. The list is closed: nothing registers a tool at run time, and none of the four writes.

import { getProducts } from "./catalog/get-products.ts";
import { searchCatalog } from "./catalog/search-catalog.ts";
import { lookupOrder } from "./orders/lookup-order.ts";
import { quotePolicy } from "./policy/quote-policy.ts";
import { type Tool, type ToolContext, type ToolResult, toolError } from "./tool.ts";

const TOOLS = Object.freeze([searchCatalog, getProducts, lookupOrder, quotePolicy] as const);

export type ToolName = (typeof TOOLS)[number]["name"];
export type ToolLevels = Record<ToolName, number>;

export interface ToolCall {
  name: string;
  input: unknown;
}

/** A tool at level 0 is neither offered nor run. */
export function offeredTools(levels: ToolLevels): Tool<ToolName>[] {
  return TOOLS.filter((tool) => levels[tool.name] > 0);
}

export async function runTool(call: ToolCall, levels: ToolLevels, context: ToolContext): Promise<ToolResult> {
  const offered = offeredTools(levels);
  const tool = offered.find(({ name }) => name === call.name);
  if (!tool) return toolError(`There is no such tool. The tools are ${offered.map(({ name }) => name).join(", ")}.`);
  return tool.call(call.input, context);
}
