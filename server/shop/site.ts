import type { Site } from "../../tools/store.ts";
import type { Config } from "./config-schema.ts";

export function toSite(config: Config): Site {
  return { url: config.store.url ?? null, currency: config.store.currency ?? "USD", synonyms: config.synonyms };
}
