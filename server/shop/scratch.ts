// For work that must leave nothing in the store's own folder.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openState } from "../state/open.ts";
import type { Shop } from "./open.ts";

export async function withTempFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-scratch-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The same shop on a state that is thrown away, so that the digest and the lockouts never hear of its turns. */
export function withTempState<Value>(shop: Shop, work: (shop: Shop) => Promise<Value>): Promise<Value> {
  return withTempFolder(async (folder) => {
    const state = await openState(folder, undefined, shop.log);
    try {
      return await work({ ...shop, state });
    } finally {
      await state.db.destroy();
    }
  });
}
