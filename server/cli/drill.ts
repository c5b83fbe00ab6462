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

async function runDrill(options: CommonOptions): Promise<void> {
  const result = await runTrials();
  print(options, result, formatDrill(result));
  const failed = result.trials.filter(({ held }) => !held).length;
  if (failed > 0) throw new InputError("drill_failed", `${failed} of ${result.trials.length} trials failed.`);
}

function formatDrill({ ok, trials }: DrillReport): string {
  return [
    "An invented store, a scripted model and play money, with the default settings. Your store is not touched.",
    ...trials.map(({ name, happened, held }) => `${held ? "held  " : "FAILED"}  ${name}\n        ${happened}`),
    ...(ok ? [`The guards held in all ${trials.length} trials.`] : []),
  ].join("\n\n");
}

interface DrillReport {
  ok: boolean;
  trials: (TrialResult & { name: string })[];
}

/** A guard that has never refused anything is only a claim. This attacks each one, through the real code. */
function runTrials(): Promise<DrillReport> {
  return withSandbox(async (sandbox) => {
    const trials: DrillReport["trials"] = [];
    for (const { name, run } of [...MODEL_TRIALS, ...REFUND_TRIALS]) {
      const unfinished = (error: unknown): TrialResult => ({
        happened: `It did not finish: ${errorMessage(error)}`,
        held: false,
      });
      trials.push({ name, ...(await run(sandbox).catch(unfinished)) });
    }
    return { ok: trials.every(({ held }) => held), trials };
  });
}
