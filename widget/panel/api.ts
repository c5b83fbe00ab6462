// The panel's two requests.

import { createParser } from "eventsource-parser";
import type { Part } from "../../tools/parts.ts";

/** What the shopper did: the part of /v1/ask's body that differs from turn to turn. */
export type Act =
  | { message: string }
  | { order: { number: string; email?: string; phone?: string } }
  | { click: { type: "chip"; text: string } | { type: "product"; id: string } | { type: "person" } };

export type Failure = "unreachable" | "rate_limited" | "message_too_long";

/** Longer than the server lets a turn run. */
const TIMEOUT_MS = 70_000;

/** Resolves to null once `done` has arrived. It never sends twice by itself. */
export async function postAsk(server: string, body: object, onPart: (part: Part) => void): Promise<Failure | null> {
  try {
    const response = await fetch(`${server}v1/ask`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      credentials: "omit",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok || !response.body) return await refusalOf(response);
    return (await readParts(response.body, onPart)) ? null : "unreachable";
  } catch {
    console.warn(`Floorwalker: ${server} did not answer. It is down, or ${location.origin} is not among its origins.`);
    return "unreachable";
  }
}

async function refusalOf(response: Response): Promise<Failure> {
  const code: unknown = (await response.json()).error?.code;
  return code === "rate_limited" || code === "message_too_long" ? code : "unreachable";
}

async function readParts(body: NonNullable<Response["body"]>, onPart: (part: Part) => void): Promise<boolean> {
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      const part: Part = JSON.parse(data);
      isDone ||= part.type === "done";
      onPart(part);
    },
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) parser.feed(chunk.value);
  return isDone;
}

/** Empty when the conversation is gone or the server cannot be reached. */
export async function getTranscript(
  server: string,
  conversation: string,
): Promise<{ message: string; parts: Part[] }[]> {
  try {
    const response = await fetch(`${server}v1/conversation`, {
      headers: { authorization: `Bearer ${conversation}` },
      credentials: "omit",
      signal: AbortSignal.timeout(10_000),
    });
    return response.ok ? (await response.json()).turns : [];
  } catch {
    return [];
  }
}
