// The panel's requests. None throws, and none is ever sent twice by itself.

import { createParser } from "eventsource-parser";
import type { Thread } from "../../../server/desk/cases/thread.ts";
import type { Card, Part } from "../../../tools/parts.ts";
import { toJson, warn } from "../host-page.ts";
import type { Failure, Rating, StoredTurn } from "./turns.ts";

/** Longer than the server lets a turn run. */
const TURN_TIMEOUT_MS = 70_000;
const TIMEOUT_MS = 15_000;

/** The status is 0 when nothing came back. */
type Reply<Body> = { body: Body; status?: undefined } | { body?: undefined; status: number };

export interface Transcript {
  turns: StoredTurn[];
  case?: { reference: string };
  signedIn?: true;
}

export interface Api {
  /** Resolves to null once `done` has arrived. */
  ask(body: object, onPart: (part: Part) => void): Promise<Failure | null>;
  transcript(conversation: string): Promise<Reply<Transcript>>;
  page(url: string): Promise<Reply<{ product: Card | null }>>;
  rate(body: { conversation: string; turn: string; rating: Rating }): Promise<Reply<unknown>>;
  /** With no message, it only corrects the open case's address. */
  openCase(body: {
    conversation: string | null;
    email: string;
    message?: string;
    lang?: string;
  }): Promise<Reply<{ reference: string }>>;
  issueToken(conversation: string): Promise<Reply<Thread & { token: string }>>;
  thread(token: string): Promise<Reply<Thread>>;
  writeToThread(token: string, body: { message: string; after?: number }): Promise<Reply<Thread>>;
  /** Makes the server stop honouring a conversation's id or a thread's token. It goes on if the page is left. */
  end(what: "conversation" | "thread", secret: string): void;
}

function bearer(secret: string): Record<string, string> {
  return { authorization: `Bearer ${secret}` };
}

function buildPostRequest(body: object, headers?: Record<string, string>): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json", ...headers }, body: toJson(body) };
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
    transcript: (conversation) => read("v1/conversation", { headers: bearer(conversation) }),
    page: (url) => read(`v1/page?url=${encodeURIComponent(url)}`),
    rate: (body) => read("v1/ratings", buildPostRequest(body)),
    openCase: (body) => read(body.message ? "v1/cases" : "v1/cases/address", buildPostRequest(body)),
    issueToken: (conversation) => read("v1/cases/token", buildPostRequest({ conversation })),
    thread: (token) => read("v1/thread", { headers: bearer(token) }),
    writeToThread: (token, body) => read("v1/thread", buildPostRequest(body, bearer(token))),
    end: (what, secret) => read(`v1/${what}/end`, { method: "POST", headers: bearer(secret), keepalive: true }),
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
