import type { Command } from "commander";
import { errorMessage, InputError } from "../errors.ts";
import { type CommonOptions, defineCommand, print } from "./command.ts";
import { MODEL_TRIALS } from "./drill/model-trials.ts";
import { REFUND_TRIALS } from "./drill/refund-trials.ts";
import { type TrialResult, withSandbox } from "./drill/sandbox.ts";

export const command: Command = defineCommand(
  "drill",
  "Attack the guards on disposable records, and show what happened",
  `
A scripted hostile model and a series of wrong refunds go through the real meter, agent
loop and desk. It needs no key and no network, spends nothing, and reads nothing of your
store's. It exits non-zero if a guard does not hold.

Examples:
  floorwalker drill
  floorwalker drill --json`,
).action(runDrill);

/** A guard that has never refused anything is only a claim. This attacks each one, through the real code. */
async function runDrill(options: CommonOptions): Promise<void> {
  const trials: (TrialResult & { name: string })[] = [];
  await withSandbox(async (sandbox) => {
    for (const { name, run } of [...MODEL_TRIALS, ...REFUND_TRIALS]) {
      trials.push({ name, ...(await run(sandbox).catch(toUnfinished)) });
    }
  });
  const failed = trials.filter(({ held }) => !held).length;
  const paragraphs = [
    "An invented store, a scripted model and play money, with the default settings. Your store is not touched.",
    ...trials.map(({ name, happened, held }) => `${held ? "held  " : "FAILED"}  ${name}\n        ${happened}`),
    ...(failed === 0 ? [`The guards held in all ${trials.length} trials.`] : []),
  ];
  print(options, { ok: failed === 0, trials }, paragraphs.join("\n\n"));
  if (failed > 0) throw new InputError("drill_failed", `${failed} of ${trials.length} trials failed.`);
}

function toUnfinished(error: unknown): TrialResult {
  return { happened: `It did not finish: ${errorMessage(error)}`, held: false };
}
