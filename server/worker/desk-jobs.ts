import type { Installation } from "../installation.ts";
import type { Job } from "./loop.ts";

export const DESK_JOBS: Job[] = [];

/** Starts what cannot wait ten minutes. Returns the function that stops it. */
export function startDesk(_installation: Installation): () => Promise<void> {
  return async () => {};
}
