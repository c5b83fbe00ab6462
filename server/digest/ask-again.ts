// Whether a question that went unanswered would be answered now. It is asked again through the real turn, with no
// model call, in a state that is thrown away.

import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Part } from "../../tools/parts.ts";
import type { StoreReader } from "../../tools/store.ts";
import { buildToolContext, type TurnDeps } from "../ask/context.ts";
import { findGap } from "../ask/record.ts";
import { askRequest } from "../ask/request.ts";
import { collectTurn } from "../ask/turn.ts";
import { withTempState } from "../db/state.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import { MINUTE_MS } from "../time.ts";

/** A verdict also rests on settings and on vectors that may still be on their way. */
const CACHE_MS = 5 * MINUTE_MS;

export type AskAgainDeps = Omit<TurnDeps, "meter">;
type PastTurn = Pick<TurnRow, "id" | "position" | "message" | "parts" | "mode" | "gap">;

const caches = new WeakMap<StoreReader, { version: string; isAnswered: Map<string, boolean> }>();

/** Of these turns, the ones that would now be answered. */
export async function findAnsweredTurns(deps: AskAgainDeps, turnIds: string[]): Promise<Set<string>> {
  const isAnswered = readCache(deps);
  const unknown = turnIds.filter((id) => !isAnswered.has(id));
  if (unknown.length > 0) {
    const turns = await deps.state.db
      .selectFrom("turns")
      .select(["id", "position", "message", "parts", "mode", "gap"])
      .where("id", "in", unknown)
      .execute();
    await withTempState(async (state) => {
      for (const turn of turns) {
        isAnswered.set(turn.id, await askAgain({ ...deps, state, meter: null }, turn));
        await letOthersRun();
      }
    });
  }
  return new Set(turnIds.filter((id) => isAnswered.get(id)));
}

function readCache({ store, now }: AskAgainDeps): Map<string, boolean> {
  const version = `${store.lists("PRAGMA data_version")}:${Math.floor(now() / CACHE_MS)}`;
  const kept = caches.get(store);
  const cache = kept?.version === version ? kept : { version, isAnswered: new Map<string, boolean>() };
  caches.set(store, cache);
  return cache.isAnswered;
}

/**
 * The founder's own answer settles it. Other records do only when the same planner is asked the same thing: where
 * Claude found no answer, or the question leaned on earlier messages, what code finds now may have been there all along.
 */
async function askAgain(deps: TurnDeps, turn: PastTurn): Promise<boolean> {
  const shown: Part[] = JSON.parse(turn.parts ?? "[]");
  const [card, ...others] = shown.findLast((part) => part.type === "products")?.products ?? [];
  // "Is it lead free?" is asked with its product in view.
  const subject = turn.gap === "not_listed" && others.length === 0 ? card : undefined;
  const opening = subject ? await ask(deps, turn, { click: { type: "product", id: subject.id } }) : [];
  const conversation = opening.find((part) => part.type === "conversation")?.id;
  const parts = await ask(deps, turn, { message: turn.message, conversation });
  if (findGap(parts)) return false;

  const quoteIds = parts.flatMap((part) => (part.type === "quote" ? part.id : []));
  const quoted = buildToolContext(deps).policies.byIds(quoteIds);
  if (quoted.some(({ isOwnAnswer }) => isOwnAnswer)) return true;
  const isSameAsking = turn.mode === "direct" && (turn.position === 1 || subject !== undefined);
  const isOnlyClosest = parts.some((part) => part.type === "notice" && part.code === "closest");
  return isSameAsking && !isOnlyClosest && parts.some(({ type }) => type === "quote" || type === "products");
}

async function ask(deps: TurnDeps, { id }: PastTurn, body: object): Promise<Part[]> {
  const request = askRequest.safeParse(body).data;
  return request ? collectTurn(deps, request, { id }) : [];
}
