// What the founder sets in the console. It lies over floorwalker.yaml, but can never reach caps, refunds or origins.

import type { StateDb } from "../state/open.ts";
import type { Config } from "./config-schema.ts";

export interface Settings {
  store?: Partial<Config["store"]>;
  widget?: Partial<Config["widget"]>;
  verbs?: Partial<Config["verbs"]>;
  digest?: Config["digest"];
  /** Read as well as those of the file. */
  sources?: Config["sources"];
  /** No model call is made, and direct mode answers. */
  paused?: boolean;
  /** For links when there is no `publicUrl`. Unlike that key, it lets no origin in. */
  reachedAt?: string;
  /** Where `serve` last listened, for links when there is neither. */
  servedAt?: string;
}

export async function readSettings(db: StateDb): Promise<Settings> {
  const rows = await db.selectFrom("settings").selectAll().execute();
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

export async function saveSetting<Key extends keyof Settings>(
  db: StateDb,
  key: Key,
  setting: Settings[Key],
): Promise<void> {
  const value = JSON.stringify(setting);
  await db
    .insertInto("settings")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}

/** Reads one setting and locks it until the transaction ends, so that two changes to it cannot undo each other. */
export async function lockSetting<Key extends keyof Settings>(transaction: StateDb, key: Key): Promise<Settings[Key]> {
  const { value } = await transaction
    .insertInto("settings")
    .values({ key, value: "null" })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ key }))
    .returning("value")
    .executeTakeFirstOrThrow();
  return JSON.parse(value) ?? undefined;
}

export function applySettings(file: Config, settings: Settings): Config {
  return {
    ...file,
    store: { ...file.store, ...settings.store },
    widget: { ...file.widget, ...settings.widget },
    verbs: { ...file.verbs, ...settings.verbs },
    digest: settings.digest ? { ...file.digest, ...settings.digest } : file.digest,
    sources: settings.sources ? [...(file.sources ?? []), ...settings.sources] : file.sources,
  };
}
