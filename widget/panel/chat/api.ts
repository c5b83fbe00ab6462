// The panel's requests. None throws, and none is ever sent twice by itself.

import { createParser } from "eventsource-parser";
import type { Card, Part } from "../../../tools/parts.ts";
import { toJson, warn } from "../host-page.ts";
import type { Failure, Rating, StoredTurn } from "./turns.ts";

/** Longer than the server lets a turn run. */
const TURN_TIMEOUT_MS = 70_000;
const TIMEOUT_MS = 15_000;

/** The status is 0 when nothing came back. */
type Reply<Body> = { body: Body; status?: undefined } | { body?: undefined; status: number };

export interface Api {
  /** Resolves to null once `done` has arrived. */
  ask(body: object, onPart: (part: Part) => void): Promise<Failure | null>;
  transcript(conversation: string): Promise<Reply<{ turns: StoredTurn[]; case?: { reference: string } }>>;
  page(url: string): Promise<Reply<{ product: Card | null }>>;
  rate(body: { conversation: string; turn: string; rating: Rating }): Promise<Reply<unknown>>;
  openCase(body: object): Promise<Reply<{ reference: string }>>;
}

function buildPostRequest(body: object): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json" }, body: toJson(body) };
}

export function createApi(server: string): Api {
  function send(path: string, init: RequestInit = {}, timeoutMs = TIMEOUT_MS): Promise<Response> {
    return fetch(server + path, { ...init, credentials: "omit", signal: AbortSignal.timeout(timeoutMs) });
  }

  async function answers(path: string): Promise<boolean> {
    try {
      return (await send(path, { method: "HEAD", cache: "no-store" })).ok;
    } catch {
      return false;
    }
  }

  /** A browser does not tell a script why a request was blocked. The loader is served to any origin, and /v1 is not. */
  async function explainSilence(): Promise<void> {
    if (!(await answers("widget.js"))) warn(`${server} did not answer. It is down, or connect-src does not allow it.`);
    else if (await answers("v1/page?url=")) warn(`the connection to ${server} was lost.`);
    else warn(`${server} refused this page: ${location.origin} is not among its origins in floorwalker.yaml.`);
  }

  async function read<Body>(path: string, init?: RequestInit): Promise<Reply<Body>> {
    try {
      const response = await send(path, init);
      return response.ok ? { body: await response.json() } : { status: response.status };
    } catch {
      explainSilence();
      return { status: 0 };
    }
  }

  return {
    async ask(body, onPart) {
      try {
        const response = await send("v1/ask", buildPostRequest(body), TURN_TIMEOUT_MS);
        if (!response.ok || !response.body) return await readRefusal(response);
        if (await readParts(response.body, onPart)) return null;
        warn(`the connection to ${server} was lost.`);
      } catch {
        explainSilence();
      }
      return "unreachable";
    },
    transcript: (conversation) => read("v1/conversation", { headers: { authorization: `Bearer ${conversation}` } }),
    page: (url) => read(`v1/page?url=${encodeURIComponent(url)}`),
    rate: (body) => read("v1/ratings", buildPostRequest(body)),
    openCase: (body) => read("v1/cases", buildPostRequest(body)),
  };
}

async function readRefusal(response: Response): Promise<Failure> {
  if (response.status === 429) return "rate_limited";
  const { error } = await response.json().catch(() => ({}));
  if (response.status === 413 || error?.code === "message_too_long") return "message_too_long";
  warn(`${response.url} answered ${response.status}. ${error?.message ?? ""}`.trim());
  return "unreachable";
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
  while (!isDone) {
    const chunk = await reader.read();
    if (chunk.done) break;
    parser.feed(chunk.value);
  }
  return isDone;
}
