// Estimates what a three-turn conversation costs at list prices, from the requests that the agent really sends.
// Give it a folder of policy pages to use those in place of the demo's.

import { join } from "node:path";
import { openMeter } from "../server/meter/meter.ts";
import { DEMO_FOLDER } from "../server/package.ts";
import { BYTES_PER_TOKEN, startModel, THINKING_TOKENS } from "./support/model.ts";
import { type Finding, report } from "./support/report.ts";
import { keyFor, shopWith, startEmbeddings } from "./support/stage.ts";
import { ask } from "./support/talk.ts";

const TARGET_MICROS = 1500;
const TURNS = [
  { message: "insulated bottles under $25", mostCalls: 1 },
  { message: "does the first one come in navy?", mostCalls: 1 },
  { message: "can I return them if they are printed?", mostCalls: 1 },
];

const exports = join(DEMO_FOLDER, "exports");
const shop = await shopWith([join(exports, "catalog.json"), process.argv[2] ?? join(exports, "pages")]);
await startEmbeddings(shop);
const model = await startModel({ isRecording: true });
const asker = { ...shop, meter: openMeter(shop, keyFor(model.url)) };
const dollars = (micros: number): string => `$${(micros / 1e6).toFixed(5)}`;

const findings: Finding[] = [];
let conversation: string | undefined;
let spentMicros = 0;
for (const { message, mostCalls } of TURNS) {
  const callsBefore = model.requests.length;
  conversation = await ask(asker, message, conversation);
  const calls = model.requests.length - callsBefore;
  const ledger = await shop.state.db.selectFrom("ledger").select("cost_micros").execute();
  const turnMicros = ledger.reduce((sum, call) => sum + call.cost_micros, 0) - spentMicros;
  spentMicros += turnMicros;
  findings.push({
    what: message,
    measured: `${dollars(turnMicros)}, calls: ${calls}`,
    target: `calls: ${mostCalls}`,
    isMet: calls <= mostCalls,
  });
}

const prefixes = new Set(model.requests.map(({ tools, system }) => JSON.stringify([tools, system]))).size;
console.log(
  `${shop.config().model}, a cold cache, ${BYTES_PER_TOKEN} bytes a token, ${THINKING_TOKENS} tokens of thinking a call\n`,
);
report([
  ...findings,
  { what: "Distinct cached prefixes", measured: String(prefixes), target: "1", isMet: prefixes === 1 },
  {
    what: "The conversation",
    measured: dollars(spentMicros),
    target: `at most ${dollars(TARGET_MICROS)}`,
    isMet: spentMicros <= TARGET_MICROS,
  },
]);
process.exit();
