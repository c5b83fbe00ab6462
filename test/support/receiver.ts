// A merchant's refund endpoint. It checks the signature with the reference library, and pays once for each id.

import { text as readBody } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";
import { serveOnLoopback } from "./ports.ts";

export const REFUND_SECRET = `whsec_${Buffer.from("thirty-two bytes for these tests").toString("base64")}`;

/** `script` says how the next requests go: a status with nothing paid, or "pay_then_hang", or "pay_then_500". */
export async function startReceiver(script = []) {
  const requests = [];
  const payments = [];
  const server = await serveOnLoopback(async (request, response) => {
    const body = await readBody(request).catch(() => null);
    if (body === null) return;
    const { data } = new Webhook(REFUND_SECRET).verify(body, request.headers);
    requests.push({ id: request.headers["webhook-id"], body });
    const step = script.shift();
    if (typeof step === "number") return response.writeHead(step, { location: "/" }).end();
    if (!payments.some(({ id }) => id === data.id)) payments.push(data);
    if (step !== "pay_then_hang") response.writeHead(step === "pay_then_500" ? 500 : 200).end();
  });
  onTestFinished(server.close);
  return { url: server.url, requests, payments, script, environment: { FLOORWALKER_REFUND_SECRET: REFUND_SECRET } };
}
