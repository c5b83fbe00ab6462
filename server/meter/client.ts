// The SDK, set up for the meter. It takes longer to load than all the rest, so it is loaded only with a key.

import Anthropic from "@anthropic-ai/sdk";
import { type Dispatcher, request } from "undici";

export function openClient(apiKey: string, baseURL: string, timeoutMs: number): Anthropic {
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL,
    // A retry inside the SDK would be a call with no hold, and its logs and traces could carry shoppers' words.
    maxRetries: 0,
    logLevel: "off",
    openTelemetry: false,
    timeout: timeoutMs,
    fetch: plainFetch,
  });
}

/** The built-in `fetch` keeps several web streams in memory for each waiting call. This one also follows no redirect. */
async function plainFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { statusCode, headers, body } = await request(String(url), {
    method: init.method as Dispatcher.HttpMethod,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body as string | undefined,
    signal: init.signal,
  });
  // Node takes any stream of bytes as a body, though the DOM's types do not say so.
  return new Response(body as unknown as BodyInit, { status: statusCode, headers: headers as Record<string, string> });
}
