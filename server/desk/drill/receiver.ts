// A merchant's refund endpoint with play money. It pays whatever is rightly signed, once for each id.

import { Webhook } from "standardwebhooks";
import { type LoopbackServer, serveOnLoopback } from "./loopback.ts";

export interface Receiver extends LoopbackServer {
  /** By webhook id. */
  payments: Map<string, { number: string; amount: string }>;
  /** It pays, and then never answers. */
  isSilent: boolean;
}

export async function startReceiver(secret: string): Promise<Receiver> {
  const server = await serveOnLoopback((body, request, response) => {
    const headers = request.headers as Record<string, string>;
    const { data } = new Webhook(secret).verify(body, headers) as {
      data: { order: { number: string }; amount: string };
    };
    const id = headers["webhook-id"] as string;
    if (!receiver.payments.has(id)) receiver.payments.set(id, { number: data.order.number, amount: data.amount });
    if (!receiver.isSilent) response.writeHead(200).end();
  });
  const receiver: Receiver = { ...server, payments: new Map(), isSilent: false };
  return receiver;
}
