import { type DrillReport, runTrials } from "../desk/drill/drill.ts";
import { InputError } from "../input-error.ts";
import { type CommonOptions, print } from "./folder.ts";

export async function runDrill(options: CommonOptions): Promise<void> {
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
