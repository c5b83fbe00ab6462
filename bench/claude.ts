// A whole Claude turn, against a bare SDK loop that sends the same request. The model answers at once, from a
// process of its own, so what is left is our own time: routing, search, a durable hold, the drawing and the record.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { type Call, openMeter } from "../server/meter/meter.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { startModel } from "./support/model.ts";
import { median, millisecondsFor } from "./support/report.ts";
import { keyFor, shopWith, start } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const QUESTION = "insulated bottles under $25";
const WARM_UP = 300;
const TURNS = 700;

type Times = Record<"ours" | "metered" | "bare", number>;

async function compare(): Promise<void> {
  const shop = await shopWith([join(DEMO_FOLDER, "exports")]);
  const recorder = await startModel({ isRecording: true });
  await ask({ ...shop, meter: openMeter(shop, () => keyFor(recorder.url)) }, QUESTION);
  const bodies = recorder.requests as unknown as Anthropic.MessageStreamParams[];

  const model = await start([process.argv[1] as string, "model"]);
  const meter = openMeter(shop, () => keyFor(model.url));
  const client = new Anthropic({ apiKey: "bench", authToken: null, baseURL: model.url, maxRetries: 0 });
  async function bareCalls(): Promise<void> {
    for (const body of bodies) await client.messages.stream(body).finalMessage();
  }
  async function meteredCalls(): Promise<void> {
    for (const { system, tools, messages, output_config } of bodies) {
      const call = {
        system,
        tools,
        messages,
        answerSchema: output_config?.format?.schema,
        thinkingTokens: 0,
        visitor: "bench",
        turnId: randomUUID(),
        wantedUntil: 0,
      };
      if ((await meter.send(call as Call)).kind !== "reply") throw new Error("A metered call failed");
    }
  }

  const rounds: Times[] = [];
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    rounds.push({
      ours: await millisecondsFor(() => ask({ ...shop, meter }, QUESTION)),
      bare: await millisecondsFor(bareCalls),
      metered: await millisecondsFor(meteredCalls),
    });
  }
  const medianOf = (side: keyof Times): number => median(rounds.slice(WARM_UP).map((round) => round[side]));
  const ratioOf = (side: keyof Times): number => medianOf(side) / medianOf("bare");
  const figuresOf = (side: keyof Times): string =>
    `${ratioOf(side).toFixed(2)} times (${medianOf(side).toFixed(1)} and ${medianOf("bare").toFixed(1)} ms)`;
  console.log(`The same calls through the meter, with no turn around them: ${figuresOf("metered")}`);
  console.log(`A turn of ${bodies.length} call, against the bare SDK: ${figuresOf("ours")}`);
  process.exit();
}

if (process.argv[2] === "model") console.log((await startModel()).url);
else await compare();
