// For doctor and the console: whether a `sources` entry can be read right now. It writes nothing.

import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { Environment } from "../../config/read.ts";
import type { SourceEntry } from "../../config/source-schema.ts";
import { errorMessage } from "../../errors.ts";
import { download } from "../crawl/download.ts";
import { checkSite } from "../crawl/source.ts";
import { checkSupplier } from "../vendors/promostandards/catalog.ts";
import { Credentials } from "../vendors/send.ts";
import { checkShopify } from "../vendors/shopify/connector.ts";
import { checkWooCommerce } from "../vendors/woocommerce/connector.ts";
import { listStreams, redactMessage, type Stream } from "./streams.ts";
import type { SyncOptions } from "./sync.ts";

export interface SourceCheck {
  name: string;
  ok: boolean;
  /** What was found, or how to fix it. */
  text: string;
}

type CheckOptions = Pick<SyncOptions, "folder" | "environment" | "hash">;

/** Each entry has its own deadline, so that the one that hangs is named. */
export function checkSource(entry: SourceEntry, options: CheckOptions, timeoutMs = 60_000): Promise<SourceCheck[]> {
  const text = `It did not answer within ${Math.ceil(timeoutMs / 1000)} seconds.`;
  const late = listStreams([entry], options.folder).map(({ name }) => ({ name, ok: false, text }));
  return Promise.race([probeStreams(entry, options), pause(timeoutMs, late, { ref: false })]);
}

async function probeStreams(entry: SourceEntry, { folder, environment, hash }: CheckOptions): Promise<SourceCheck[]> {
  // Someone is waiting, and a fault that would pass by itself is worth hearing of.
  const credentials = new Credentials(environment, hash, async () => {});
  const checks: SourceCheck[] = [];
  for (const stream of listStreams([entry], folder)) {
    const { ok, text } = await probe(stream, credentials, environment).then(
      (found) => ({ ok: true, text: found }),
      (error: unknown) => ({ ok: false, text: errorMessage(error) }),
    );
    checks.push({ name: stream.name, ok, text: redactMessage(text, stream, credentials) });
  }
  return checks;
}

async function probe(stream: Stream, credentials: Credentials, environment: Environment): Promise<string> {
  if (stream.type === "shopify") return checkShopify(stream.entry, stream.part, credentials);
  if (stream.type === "promostandards") return checkSupplier(stream.entry, stream.part, credentials);
  if (stream.type === "woocommerce") {
    if (stream.part !== "pages") return checkWooCommerce(stream.entry, stream.part, credentials);
    await checkSite(stream.entry.url);
  } else if (stream.type === "files") {
    if (existsSync(stream.location)) return "It is there.";
    throw new Error(`${stream.location} does not exist. A path starts from the store's folder.`);
  } else await (stream.type === "site" ? checkSite(stream.location, environment) : download(stream.location));
  return "It answers.";
}
