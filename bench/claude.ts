// A whole Claude turn, against a bare SDK loop that sends the same two requests. The model answers at once, from a
// process of its own, so what is left is our own time: routing, search, two durable holds, the check and the record.

import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { openMeter } from "../server/meter/meter.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { startModel } from "./support/model.ts";
import { median, millisecondsFor, report } from "./support/report.ts";
import { keyFor, shopWith, start } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const QUESTION = "insulated bottles under $25";
const WARM_UP = 300;
const TURNS = 700;
const TARGET_RATIO = 2;

async function compare(): Promise<void> {
  const shop = await shopWith([join(DEMO_FOLDER, "exports")]);
  const recorder = await startModel({ isRecording: true });
  await ask({ shop, meter: openMeter(shop, keyFor(recorder.url)) }, QUESTION);
  const bodies = recorder.requests as unknown as Anthropic.MessageStreamParams[];

  const model = await start([process.argv[1] as string, "model"]);
  const asker = { shop, meter: openMeter(shop, keyFor(model.url)) };
  const client = new Anthropic({ apiKey: "bench", authToken: null, baseURL: model.url, maxRetries: 0 });
  async function bareTurn(): Promise<void> {
    for (const body of bodies) await client.messages.stream(body).finalMessage();
  }

  const pairs: { ours: number; bare: number }[] = [];
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    pairs.push({ ours: await millisecondsFor(() => ask(asker, QUESTION)), bare: await millisecondsFor(bareTurn) });
  }
  const medianOf = (side: "ours" | "bare"): number => median(pairs.slice(WARM_UP).map((pair) => pair[side]));
  const ratio = medianOf("ours") / medianOf("bare");
  report([
    {
      what: `A turn of ${bodies.length} calls, against the bare SDK`,
      measured: `${ratio.toFixed(2)} times (${medianOf("ours").toFixed(1)} and ${medianOf("bare").toFixed(1)} ms)`,
      target: `at most ${TARGET_RATIO} times`,
      isMet: ratio <= TARGET_RATIO,
    },
  ]);
  process.exit();
}

if (process.argv[2] === "model") console.log((await startModel()).url);
else await compare();
