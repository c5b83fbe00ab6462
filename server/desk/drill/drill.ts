// A guard that has never refused anything is only a claim. The drill attacks each one, through the real code.

import { errorMessage } from "../../input-error.ts";
import { MODEL_TRIALS } from "./model-trials.ts";
import { REFUND_TRIALS } from "./refund-trials.ts";
import { type TrialResult, withSandbox } from "./stage.ts";

export interface DrillReport {
  ok: boolean;
  trials: (TrialResult & { name: string })[];
}

export function runTrials(): Promise<DrillReport> {
  return withSandbox(async (stage) => {
    const trials: DrillReport["trials"] = [];
    for (const { name, run } of [...MODEL_TRIALS, ...REFUND_TRIALS]) {
      const unfinished = (error: unknown): TrialResult => ({
        happened: `It did not finish: ${errorMessage(error)}`,
        held: false,
      });
      trials.push({ name, ...(await run(stage).catch(unfinished)) });
    }
    return { ok: trials.every(({ held }) => held), trials };
  });
}
