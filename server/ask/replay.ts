// A repeated request gets the first one's answer, and costs nothing.

import { setTimeout as pause } from "node:timers/promises";
import type { Part } from "../../tools/parts.ts";
import { createProofFilter } from "../conversations/proofs.ts";
import type { TurnDeps } from "./context.ts";

/** Longer than any turn can run. */
const TURN_LIFETIME_MS = 60_000;
const POLL_MS = 100;

/** Waits for the first attempt, which another process may be running. Null if that one died. */
export async function replayTurn(deps: TurnDeps, conversationId: string, turnId: string): Promise<Part[] | null> {
  while (true) {
    const first = await deps.state.db
      .selectFrom("turns")
      .select(["parts", "started_at"])
      .where("id", "=", turnId)
      .executeTakeFirstOrThrow();
    if (first.parts) return (await createProofFilter(deps, conversationId))(JSON.parse(first.parts));
    if (deps.now() > first.started_at + TURN_LIFETIME_MS) return null;
    await pause(POLL_MS);
  }
}
