// What the founder sets in the console. The store's details, its look and the verbs lie over floorwalker.yaml. For the
// model, the caps and the connections, the file and the environment come first. Nothing here reaches refunds or origins.

import { mergeSources } from "../config/connectors.ts";
import type { Config, FileFirstKey } from "../config/schema.ts";
import type { Sealed } from "../config/sealing.ts";
import type { StateDb } from "./state.ts";

/** `sealed` is the password. */
export interface MailServer extends Sealed {
  host: string;
  port: number;
  user?: string;
}

export interface Settings {
  store?: Partial<Config["store"]>;
  widget?: Partial<Config["widget"]>;
  verbs?: Partial<Config["verbs"]>;
  digest?: Config["digest"];
  caps?: Partial<Config["caps"]>;
  mail?: Config["mail"];
  /** `sealed` is the API key. */
  claude?: Sealed & { workspace?: string; model?: string; changedAt?: number };
  smtp?: MailServer;
  /** `sealed` is the webhook's address. */
  slack?: Sealed;
  /** Read as well as those of the file. */
  sources?: Config["sources"];
  /** No model call is made, and direct mode answers. */
  paused?: boolean;
  /** For links when there is no `publicUrl`. Unlike that key, it lets no origin in. */
  reachedAt?: string;
  /** Where `serve` last listened, for links when there is neither. */
  servedAt?: string;
}

export interface LiveSettings {
  /** floorwalker.yaml with the console's settings over it, as of the last reload. Keep no copy across requests. */
  config(): Config;
  /** The console's own settings, likewise. Their secrets are still sealed. */
  settings(): Settings;
  isPaused(): boolean;
  /** Every request starts with this, so a change holds at once on every instance. */
  reloadSettings(): Promise<void>;
}

export async function openSettings(db: StateDb, file: Config): Promise<LiveSettings> {
  let config = file;
  let settings: Settings = {};
  async function reloadSettings(): Promise<void> {
    settings = await readSettings(db);
    config = applySettings(file, settings);
  }
  await reloadSettings();
  return { config: () => config, settings: () => settings, isPaused: () => settings.paused === true, reloadSettings };
}

export async function readSettings(db: StateDb): Promise<Settings> {
  const rows = await db.selectFrom("settings").selectAll().execute();
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value) ?? undefined]));
}

export async function saveSetting<Key extends keyof Settings>(
  db: StateDb,
  key: Key,
  setting: Settings[Key],
): Promise<void> {
  const value = JSON.stringify(setting ?? null);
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

function applySettings(file: Config, settings: Settings): Config {
  const pick = <Value>(key: FileFirstKey, fromFile: Value, fromConsole: Value | undefined): Value =>
    file.setInFile?.includes(key) ? fromFile : (fromConsole ?? fromFile);
  const pickCap = (cap: keyof Config["caps"]): number => pick(`caps.${cap}`, file.caps[cap], settings.caps?.[cap]);
  const store = { ...file.store, ...settings.store };
  return {
    ...file,
    model: pick("model", file.model, settings.claude?.model),
    caps: { day: pickCap("day"), month: pickCap("month"), visitor: pickCap("visitor") },
    mail: { from: pick("mail.from", file.mail.from, settings.mail?.from) },
    store: { ...store, contact: Object.keys(store.contact ?? {}).length > 0 ? store.contact : undefined },
    widget: { ...file.widget, ...settings.widget },
    verbs: { ...file.verbs, ...settings.verbs },
    digest: settings.digest ? { ...file.digest, ...settings.digest } : file.digest,
    sources: settings.sources ? mergeSources(file.sources ?? [], settings.sources) : file.sources,
  };
}

/**
 * This server's own address, with no slash at its end: `publicUrl`, or else the one that the founder gave, or else the
 * last one served. It never comes from a request, since whoever sends one chooses its Host header.
 */
export async function serverAddress(db: StateDb, { publicUrl }: Config): Promise<string | undefined> {
  if (publicUrl) return publicUrl.replace(/\/$/, "");
  const { reachedAt, servedAt } = await readSettings(db);
  return reachedAt ?? servedAt;
}

/** The address of a console page, if the server's own is known. */
export async function consoleUrl(db: StateDb, config: Config, path = ""): Promise<string | undefined> {
  const address = await serverAddress(db, config);
  return address && `${address}/console${path}`;
}
