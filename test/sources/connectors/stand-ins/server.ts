// A loopback server that keeps each request, and can be made to fail the next ones.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const json = (body, status = 200, headers = {}) => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

/** `answer` gives `{status, headers, body}`. So does `intercept`, or "hang up", "half", or nothing to let it pass. */
export async function startServer(answer) {
  const control = { url: "", requests: [], intercept: undefined, now: () => Date.now() };
  const server = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const request = { method, headers, url: new URL(incoming.url, control.url), body: await text(incoming) };
    control.requests.push(request);
    const fault = await control.intercept?.(request);
    if (fault === "hang up") return outgoing.destroy();
    const reply = typeof fault === "object" ? fault : await answer(request);
    outgoing.writeHead(reply.status ?? 200, { date: new Date(control.now()).toUTCString(), ...reply.headers });
    outgoing.end(fault === "half" ? reply.body.slice(0, reply.body.length / 2) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  control.url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return control;
}

/** Fails the next requests that match, one for each fault. */
export function failing(faults, matches = (_request) => true) {
  const left = [...faults];
  return (request) => (matches(request) ? left.shift() : undefined);
}
