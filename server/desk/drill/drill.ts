// A guard that has never refused anything is only a claim. The drill attacks each one, through the real code.

import { messageOf } from "../../input-error.ts";
import { MODEL_TRIALS } from "./model-trials.ts";
import { REFUND_TRIALS } from "./refund-trials.ts";
import { type Finding, onStage } from "./stage.ts";

export interface Drill {
  ok: boolean;
  trials: (Finding & { name: string })[];
}

export function drill(): Promise<Drill> {
  return onStage(async (stage) => {
    const trials: Drill["trials"] = [];
    for (const { name, run } of [...MODEL_TRIALS, ...REFUND_TRIALS]) {
      const unfinished = (error: unknown): Finding => ({
        happened: `It did not finish: ${messageOf(error)}`,
        held: false,
      });
      trials.push({ name, ...(await run(stage).catch(unfinished)) });
    }
    return { ok: trials.every(({ held }) => held), trials };
  });
}
