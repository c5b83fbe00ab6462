// A thousand shoppers who ask in the same instant, on a model that takes 1.5 seconds over each call. It runs with no
// cap in the way, and again with a day's cap that has room for only some of them.

import { once } from "node:events";
import { request } from "node:http";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { readSpend } from "../server/meter/spend.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { toStoreDay } from "../server/time.ts";
import { startModel } from "./support/model.ts";
import { type Finding, percentile, report } from "./support/report.ts";
import { keyFor, peakMegabytes, serve, shopWith } from "./support/stage.ts";

const SHOPPERS = 1000;
const CALL_MS = 1500;
const ACCEPT_MS = 2000;
const TIGHT_CAP_DOLLARS = 0.1;

async function ask(url: string, socket: Socket, index: number): Promise<{ events: string; ms: number }> {
  const startedAt = performance.now();
  const headers = { "content-type": "application/json", "x-forwarded-for": `10.0.${index >> 8}.${index & 255}` };
  const sent = request(`${url}/v1/ask`, { method: "POST", headers, createConnection: () => socket });
  const events = await once(sent.end(JSON.stringify({ message: "insulated bottles" })), "response")
    .then(([response]) => text(response))
    .catch(() => "");
  return { events, ms: performance.now() - startedAt };
}

async function rush(capDollars: number): Promise<Finding[]> {
  const model = await startModel({ delayMs: CALL_MS });
  const shop = await shopWith([join(DEMO_FOLDER, "exports")], { caps: { day: capDollars, month: 1000, visitor: 1 } });
  const { url, child } = await serve(shop, keyFor(model.url));
  // All connect before any asks. A busy server accepts new connections slowly, which would spread the rush out.
  const sockets = Array.from({ length: SHOPPERS }, () => connect(Number(new URL(url).port), "127.0.0.1"));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  await pause(ACCEPT_MS);

  const answers = await Promise.all(sockets.map((socket, index) => ask(url, socket, index)));
  const whole = answers.filter(({ events }) => /"products".*"done"/s.test(events)).length;
  const byClaude = answers.filter(({ events }) => /"mode":"claude"/.test(events)).length;
  const p95Ms = percentile(
    answers.map(({ ms }) => ms),
    0.95,
  );
  console.log(
    `With a cap of $${capDollars}: ${byClaude} got Claude, p95 ${(p95Ms / 1000).toFixed(1)} s ` +
      `(${(p95Ms / CALL_MS).toFixed(1)} times the call), peak memory ${peakMegabytes(child).toFixed(0)} MB`,
  );

  // The server settles the calls that are still running before it ends.
  child.ref();
  child.kill("SIGTERM");
  await once(child, "exit");
  const { dayMicros, calls } = await readSpend(shop.state.db, toStoreDay(Date.now(), "UTC"), Date.now());
  return [
    { what: "Answered to the end", measured: `${whole}`, target: `${SHOPPERS}`, isMet: whole === SHOPPERS },
    {
      what: "Calls in the ledger",
      measured: `${calls}`,
      target: `the ${model.calls} that were made`,
      isMet: calls === model.calls,
    },
    {
      what: "Spent",
      measured: `$${(dayMicros / 1e6).toFixed(4)}`,
      target: `at most $${capDollars}`,
      isMet: dayMicros <= capDollars * 1e6,
    },
  ];
}

report([...(await rush(1000)), ...(await rush(TIGHT_CAP_DOLLARS))]);
process.exit();
