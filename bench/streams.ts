// A thousand shoppers at once, on a model that takes seconds over each call.

import { once } from "node:events";
import { request } from "node:http";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { DEMO_FOLDER } from "../server/package.ts";
import { startModel } from "./support/model.ts";
import { report } from "./support/report.ts";
import { keyFor, peakMegabytes, serve, shopWith } from "./support/stage.ts";

const STREAMS = 1000;
const CALL_MS = 5000;
/** The last shopper asks before the model has answered the first. */
const RUSH_MS = 4000;
const ACCEPT_MS = 2000;

const model = await startModel({ delayMs: CALL_MS });
const server = await serve(await shopWith([join(DEMO_FOLDER, "exports")]), keyFor(model.url));
let open = 0;
let mostOpen = 0;

async function shopper(socket: Socket, index: number): Promise<string> {
  await pause((index / STREAMS) * RUSH_MS);
  const headers = { "content-type": "application/json", "x-forwarded-for": `10.0.${index >> 8}.${index & 255}` };
  const sent = request(`${server.url}/v1/ask`, { method: "POST", headers, createConnection: () => socket });
  const [response] = await once(sent.end(JSON.stringify({ message: "insulated bottles" })), "response");
  mostOpen = Math.max(mostOpen, ++open);
  return text(response).finally(() => open--);
}

// All connect before any asks. A busy server accepts new connections slowly, which would spread the rush out.
const sockets = Array.from({ length: STREAMS }, () => connect(Number(new URL(server.url).port), "127.0.0.1"));
await Promise.all(sockets.map((socket) => once(socket, "connect")));
await pause(ACCEPT_MS);
const answers = await Promise.all(sockets.map((socket, index) => shopper(socket, index).catch(() => "")));
const whole = answers.filter((events) => /"products".*"done"/s.test(events)).length;
const byClaude = answers.filter((events) => /"products".*"mode":"claude"/s.test(events)).length;
const megabytes = peakMegabytes(server.child);
const all = (what: string, count: number) => ({
  what,
  measured: String(count),
  target: String(STREAMS),
  isMet: count === STREAMS,
});
report([all("Streams open at once", mostOpen), all("Answered to the end", whole), all("Answered by Claude", byClaude)]);
console.log(`The server's peak memory: ${megabytes.toFixed(0)} MB`);
process.exit();
