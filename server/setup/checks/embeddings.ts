// Whether the local model can be had and run.

import { setTimeout as pause } from "node:timers/promises";
import type { Embeddings, ModelStatus } from "../../embeddings/embeddings.ts";
import { type CheckResult, ok, warning } from "./result.ts";

export async function checkEmbeddings(embeddings: Embeddings, timeoutMs: number): Promise<CheckResult> {
  embeddings.start();
  await Promise.race([embeddings.settled(), pause(timeoutMs, undefined, { ref: false })]);
  return describeEmbeddings(embeddings.status);
}

export function describeEmbeddings({ state, failure, canReadCatalog }: ModelStatus): CheckResult {
  if (failure) {
    return warning(
      `The local model is not running, so questions are matched by their words alone: ${failure}.`,
      "The server tries again by itself. With no way out to huggingface.co, copy the model to the folder that FLOORWALKER_MODELS names.",
    );
  }
  if (state === "off") return ok("The local model is switched off, so questions are matched by their words alone.");
  if (state === "loading") {
    return warning(
      "The local model is still being downloaded, or is reading the store's records.",
      "Nothing needs doing. Words alone are matched until it is ready, which takes about two minutes for 10,000 products.",
    );
  }
  return ok(
    `The local model is ready.${canReadCatalog ? "" : " It knows only English, so products are matched by words."}`,
  );
}
