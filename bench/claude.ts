// Our own time in a Claude turn: a whole turn over HTTP, less a bare SDK call that sends the same request. The model
// answers at once, from a process of its own, so what is left is the guards, the look-ups, a durable hold, the drawing
// and the record. The local model runs, unless FLOORWALKER_MODELS is off.

import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { openMeter } from "../server/meter/meter.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { DEMO_PRODUCTS, NEEDS, PEOPLE, pick } from "./support/english.ts";
import { startModel } from "./support/model.ts";
import { median, millisecondsFor, percentile, report } from "./support/report.ts";
import { keyFor, modelSettings, serve, shopWith, start } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const WARM_UP = 100;
const TURNS = 400;
const MODEL_CALL_MS = 1500;
const MAX_SHARE = 0.05;

/** A search by name, a stated need, a question about a card, and one of policy. */
function inventConversation(): string[] {
  return [
    `do you have a ${pick(DEMO_PRODUCTS).title.split(" ").at(-1)} for ${pick(PEOPLE)}?`,
    `something to ${pick(NEEDS)}, for ${pick(PEOPLE)}`,
    `the first one is for ${pick(PEOPLE)}, what is it made of?`,
    `if I order for ${pick(PEOPLE)}, can I return it?`,
  ];
}

async function askOverHttp(url: string, message: string, conversation?: string): Promise<string | undefined> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${url}/v1/ask`, {
    method: "POST",
    headers,
    body: JSON.stringify({ message, conversation }),
  });
  const events = await response.text();
  if (!events.includes('"mode":"claude"')) throw new Error(`Claude did not answer "${message}"`);
  return /"id":"(.+?)"/.exec(events)?.[1];
}

async function compare(): Promise<void> {
  const shop = await shopWith([join(DEMO_FOLDER, "exports")]);
  const recorder = await startModel({ isRecording: true });
  await ask({ ...shop, meter: openMeter(shop, keyFor(recorder.url)) }, "insulated bottles under $25");
  const body = recorder.requests[0] as unknown as Anthropic.MessageStreamParams;

  const model = await start([process.argv[1] as string, "model"]);
  const client = new Anthropic({ apiKey: "bench", authToken: null, baseURL: model.url, maxRetries: 0 });
  const { url } = await serve(shop, { ...keyFor(model.url), ...modelSettings() });
  while ((await (await fetch(`${url}/healthz`)).text()).includes("loading")) await pause(200);

  const rounds: { turnMs: number; bareMs: number }[] = [];
  while (rounds.length < WARM_UP + TURNS) {
    let conversation: string | undefined;
    for (const message of inventConversation()) {
      const turnMs = await millisecondsFor(async () => {
        conversation = await askOverHttp(url, message, conversation);
      });
      rounds.push({ turnMs, bareMs: await millisecondsFor(() => client.messages.stream(body).finalMessage()) });
    }
  }
  const bareMs = median(rounds.slice(WARM_UP).map((round) => round.bareMs));
  const ownMs = rounds.slice(WARM_UP).map(({ turnMs }) => turnMs - bareMs);
  const p95Ms = percentile(ownMs, 0.95);
  console.log(
    `A bare call: ${bareMs.toFixed(1)} ms. Our own time: median ${median(ownMs).toFixed(1)} ms, p95 ${p95Ms.toFixed(1)} ms.`,
  );
  report([
    {
      what: "Our own time at p95, against a call of 1.5 s",
      measured: `${((100 * p95Ms) / MODEL_CALL_MS).toFixed(1)}%`,
      target: `at most ${100 * MAX_SHARE}%`,
      isMet: p95Ms <= MAX_SHARE * MODEL_CALL_MS,
    },
  ]);
  process.exit();
}

if (process.argv[2] === "model") console.log((await startModel()).url);
else await compare();
