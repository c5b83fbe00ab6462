// The panel's requests. None throws, and none is ever sent twice by itself.

import { createParser } from "eventsource-parser";
import type { Part } from "../../../tools/parts.ts";
import { readStored } from "../../session.ts";
import { mount, toJson, warn } from "../host-page.ts";
import type { Failure } from "./turns.ts";

/** Longer than the server lets a turn run. */
const TURN_TIMEOUT_MS = 70_000;
const TIMEOUT_MS = 15_000;

/** The status is 0 when nothing came back. */
export type Reply<Body> = { body: Body; status?: undefined } | { body?: undefined; status: number };

/** Resolves to null once `done` has arrived. */
export async function ask(body: object, onPart: (part: Part) => void): Promise<Failure | null> {
  try {
    const response = await send("v1/ask", buildPostRequest(body), TURN_TIMEOUT_MS);
    if (!response.ok || !response.body) return await readRefusal(response);
    if (await readParts(response.body, onPart)) return null;
    warn(`the connection to ${mount.server} was lost.`);
  } catch {
    explainSilence();
  }
  return "unreachable";
}

export function get<Body>(path: string, secret?: string): Promise<Reply<Body>> {
  return readJson(path, { headers: bearer(secret) });
}

export function post<Body>(path: string, body: object, secret?: string): Promise<Reply<Body>> {
  return readJson(path, buildPostRequest(body, secret));
}

/** Makes the server stop honouring a conversation's id or a thread's token. It goes on if the page is left. */
export function revoke(what: "conversation" | "thread", secret: string): void {
  readJson(`v1/${what}/end`, { method: "POST", headers: bearer(secret), keepalive: true });
}

/** For the founder's figures. As plain text it needs no preflight, and so gets out although the page is being left. */
export function report(path: string, fields: object): void {
  const conversation = readStored("conversation");
  if (!conversation) return;
  const body = toJson({ conversation, ...fields });
  send(path, { method: "POST", body, keepalive: true }).catch(() => {});
}

function bearer(secret?: string): Record<string, string> {
  return secret ? { authorization: `Bearer ${secret}` } : {};
}

function buildPostRequest(body: object, secret?: string): RequestInit {
  return { method: "POST", headers: { "content-type": "application/json", ...bearer(secret) }, body: toJson(body) };
}

function send(path: string, init: RequestInit, timeoutMs = TIMEOUT_MS): Promise<Response> {
  return fetch(mount.server + path, { ...init, credentials: "omit", signal: AbortSignal.timeout(timeoutMs) });
}

async function readJson<Body>(path: string, init: RequestInit): Promise<Reply<Body>> {
  try {
    const response = await send(path, init);
    return response.ok ? { body: await response.json() } : { status: response.status };
  } catch {
    explainSilence();
    return { status: 0 };
  }
}

async function isServed(path: string): Promise<boolean> {
  const response = await send(path, { method: "HEAD", cache: "no-store" }).catch(() => null);
  return response?.ok ?? false;
}

/** A browser does not tell a script why a request was blocked. The loader is served to any origin, and /v1 is not. */
async function explainSilence(): Promise<void> {
  const { server } = mount;
  if (!(await isServed("widget.js"))) warn(`${server} did not answer. It is down, or connect-src does not allow it.`);
  else if (await isServed("v1/page?url=")) warn(`the connection to ${server} was lost.`);
  else warn(`${server} refused this page: ${location.origin} is not among its origins in floorwalker.yaml.`);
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
