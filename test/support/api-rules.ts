// What the Messages API refuses with a 400, and what it charges. It shares no code with server/meter/.

import { createHash } from "node:crypto";

/** Hundred-millionths of a dollar a token, doubled so that every price is whole: [input, output, write, read]. */
export const MODELS = {
  "claude-haiku-5-5": { prices: [20, 100, 25, 2], long: [100, 500, 125, 10], leastCached: 512, thinks: true },
  "claude-haiku-4-5": { prices: [200, 1000, 250, 20], leastCached: 4096, thinks: false },
  "claude-sonnet-5": { prices: [400, 2000, 500, 40], leastCached: 1024, thinks: true, defaultEffort: "high" },
  "claude-opus-5": { prices: [1000, 5000, 1250, 100], leastCached: 512, thinks: true, defaultEffort: "high" },
  "claude-fable-5": { prices: [2000, 10_000, 2500, 200], leastCached: 512, thinks: true, defaultEffort: "high" },
  "claude-sonnet-5-5": { prices: [400, 2000, 500, 20], leastCached: 512, thinks: true },
  "claude-sonnet-5-6": { prices: [400, 2000, 500, 20], leastCached: 512, thinks: true },
  "claude-opus-5-6": { prices: [800, 4000, 1000, 40], leastCached: 512, thinks: true },
};

export function billMicros(model, usage) {
  const { input_tokens, output_tokens, cache_creation_input_tokens, cache_read_input_tokens } = usage;
  const tokens = [input_tokens, output_tokens, cache_creation_input_tokens ?? 0, cache_read_input_tokens ?? 0];
  const isLong = tokens[0] + tokens[2] + tokens[3] > 100_000;
  const prices = (isLong && MODELS[model].long) || MODELS[model].prices;
  const units = tokens.reduce((sum, count, kind) => sum + BigInt(count) * BigInt(prices[kind]), 0n);
  const withRegion = units * (usage.inference_geo === "us" ? 11n : 10n);
  return Number((withRegion + 1999n) / 2000n);
}

/** A thinking block is tied to its own text and to everything that came before it. */
export function signatureOf(body, messageCount, thinking) {
  const before = [body.system, body.tools, body.messages.slice(0, messageCount), thinking];
  return createHash("sha256").update(JSON.stringify(before)).digest("base64");
}

export function blocksOf(message) {
  return typeof message?.content === "string" ? [{ type: "text", text: message.content }] : (message?.content ?? []);
}

/** Thinking counts toward max_tokens, so at high effort a small limit can leave no room for an answer. */
export function thinksTooLong({ model, output_config, max_tokens }) {
  return (output_config?.effort ?? MODELS[model].defaultEffort) === "high" && max_tokens <= 4096;
}

export function accountError({ workspace, requiresGeo }, headers, body) {
  if (workspace && headers["anthropic-workspace-id"] !== workspace) {
    return { message: "This key needs a valid anthropic-workspace-id header." };
  }
  if (requiresGeo && !body.inference_geo) return { details: { error_code: "inference_geo_required" } };
}

/** The reason for a 400, or undefined. */
export function breachOf(body, raw, isCount = false) {
  if (/(?<!\\)(?:\\\\)*\\ud[89a-f][\da-f]{2}/i.test(raw)) return "the body has a lone surrogate";
  if (isCount && "max_tokens" in body) return "a count takes no max_tokens";
  if (!isCount && !Number.isInteger(body.max_tokens)) return "max_tokens is required";
  if (["temperature", "top_p", "top_k"].some((key) => key in body)) return "sampling parameters are not supported";
  if ((raw.match(/"cache_control":/g) ?? []).length > 4) return "at most 4 blocks may have cache_control";
  if (body.messages[0]?.role !== "user" || body.messages.at(-1).role !== "user") return "a user must open and close";
  return (
    shapeBreach(body) ??
    formatBreach(body.output_config?.format) ??
    toolsBreach(body.tools ?? []) ??
    messagesBreach(body)
  );
}

function shapeBreach({ model, thinking, output_config, tool_choice, inference_geo }) {
  const isHaiku = model.includes("haiku");
  if (model === "claude-haiku-4-5" && (thinking?.type === "adaptive" || output_config?.effort || inference_geo)) {
    return "this model takes no adaptive thinking, effort or inference_geo";
  }
  if (!isHaiku && thinking?.type === "disabled") return "thinking cannot be disabled on this model";
  if (!isHaiku && ["any", "tool"].includes(tool_choice?.type)) return "a tool cannot be forced on this model";
}

function toolsBreach(tools) {
  for (const { name, input_schema, strict } of tools) {
    if (!/^[a-zA-Z0-9_-]{1,64}$/.test(name)) return `bad tool name ${name}`;
    if (input_schema?.type !== "object") return "input_schema must be an object schema";
    const breach = strict ? schemaBreach(input_schema) : undefined;
    if (breach) return breach;
  }
}

function formatBreach(format) {
  if (!format) return;
  return format.type === "json_schema" && format.schema ? schemaBreach(format.schema) : "a format needs a json_schema";
}

const STRICT_KEYWORDS = "type properties required additionalProperties items enum const anyOf description minItems";

/** The limits of a strict tool's schema, which are also those of structured output. */
function schemaBreach(schema) {
  const nodes = [schema];
  let [optional, unions] = [0, 0];
  for (const node of nodes) {
    const unknown = Object.keys(node).find((keyword) => !STRICT_KEYWORDS.split(" ").includes(keyword));
    if (unknown || node.minItems > 1) return `a strict schema does not support ${unknown ?? "minItems over 1"}`;
    if (node.type === "object" && node.additionalProperties !== false) return "additionalProperties must be false";
    optional += Object.keys(node.properties ?? {}).filter((name) => !node.required?.includes(name)).length;
    if (node.anyOf || Array.isArray(node.type)) unions++;
    nodes.push(...Object.values(node.properties ?? {}), ...(node.anyOf ?? []), ...(node.items ? [node.items] : []));
  }
  if (optional > 24 || unions > 16) return "a strict schema has too many optional or union parameters";
}

function messagesBreach(body) {
  const idsOf = (message, type, key) => blocksOf(message).flatMap((block) => (block.type === type ? block[key] : []));
  const callIds = body.messages.flatMap((message) => idsOf(message, "tool_use", "id"));
  if (new Set(callIds).size < callIds.length) return "tool_use ids must be unique";

  for (const [index, message] of body.messages.entries()) {
    const blocks = blocksOf(message);
    if (blocks.length === 0) return "a message has empty content";
    if (blocks.some((block) => block.type === "text" && !block.text.trim())) return "a text block is empty";
    const asked = idsOf(body.messages[index - 1], "tool_use", "id");
    const answered = idsOf(message, "tool_result", "tool_use_id");
    if (String(asked.sort()) !== String(answered.sort())) return "each tool_use needs one tool_result in the next turn";
    if (blocks.slice(0, answered.length).some(({ type }) => type !== "tool_result")) return "results must come first";
    const isAltered = (block) =>
      block.type === "thinking" && block.signature !== signatureOf(body, index, block.thinking);
    if (blocks.some(isAltered)) return "a thinking block, or what precedes it, was changed";
  }
}
