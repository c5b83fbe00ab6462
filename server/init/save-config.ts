// Writes floorwalker.yaml. A file that is already there is only added to, and keeps its comments.

import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Document, isMap, isSeq, parseDocument } from "yaml";
import { decodeText } from "../decode.ts";
import { CONFIG_FILE, readConfig } from "../shop/config.ts";
import type { SourceEntry } from "../shop/keys/sources.ts";
import { streamsOf } from "../sources/sync/streams.ts";
import { buildConfigText, type StoreDetails } from "./config-text.ts";

const CONFIG_PATHS: Record<keyof StoreDetails, string[]> = {
  name: ["store", "name"],
  url: ["store", "url"],
  currency: ["store", "currency"],
  timezone: ["store", "timezone"],
  email: ["store", "contact", "email"],
  publicUrl: ["publicUrl"],
};

export interface SavedConfig {
  path: string;
  isNew: boolean;
  /** In a file that was there before, the keys that were added or changed. */
  changed: string[];
}

/** What was `found` only fills a gap. What the merchant has `chosen` just now replaces what the file says. */
export function saveConfig(
  folder: string,
  found: StoreDetails,
  chosen: StoreDetails,
  sources: SourceEntry[],
): SavedConfig {
  const path = join(folder, CONFIG_FILE);
  const earlier = existsSync(path) ? decodeText(readFileSync(path)) : "";
  if (earlier.trim() === "") {
    writeAtomically(path, buildConfigText({ ...found, ...withoutEmptyValues(chosen) }, sources));
    return { path, isNew: true, changed: [] };
  }

  const document = parseDocument(earlier);
  const changed: string[] = [];
  for (const [fact, keys] of Object.entries(CONFIG_PATHS) as [keyof StoreDetails, string[]][]) {
    const value = chosen[fact] ?? document.getIn(keys) ?? found[fact];
    if (value === undefined || value === document.getIn(keys)) continue;
    setIn(document, keys, value);
    changed.push(keys.join("."));
  }
  const listed = streamsOf(readConfig(folder).sources ?? [], folder).map(({ id }) => id);
  const added = sources.filter((source) => streamsOf([source], folder).some(({ id }) => !listed.includes(id)));
  for (const source of added) {
    if (!isSeq(document.get("sources"))) setIn(document, ["sources"], document.createNode([]));
    document.addIn(["sources"], source);
  }
  if (added.length > 0) changed.push("sources");
  if (changed.length > 0) writeAtomically(path, document.toString({ lineWidth: 0 }));
  return { path, isNew: false, changed };
}

export function withoutEmptyValues(facts: StoreDetails): StoreDetails {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value));
}

/** A section whose lines are all commented out is an empty value that carries those comments. */
function setIn(document: Document, keys: string[], value: unknown): void {
  const [section = ""] = keys;
  const empty = document.get(section, true) as { comment?: string; value?: unknown } | undefined;
  if (empty && !isMap(empty) && empty.value === null) {
    const filled = keys.length > 1 ? document.createNode({}) : document.createNode(value);
    filled.commentBefore = empty.comment;
    document.set(section, filled);
    if (keys.length === 1) return;
  }
  document.setIn(keys, value);
}

/** A rename is whole or not at all, so a crash or a full disk cannot leave half a config. */
function writeAtomically(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.draft`;
  writeFileSync(draft, text, { mode: statSync(target, { throwIfNoEntry: false })?.mode, flush: true });
  renameSync(draft, target);
}
