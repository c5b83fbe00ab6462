// What a valid config may still lack.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE } from "../shop/config.ts";
import type { Shop } from "../shop/open.ts";
import { type CheckResult, ok, warning } from "./finding.ts";

export function checkConfig({ folder, config, store }: Shop): CheckResult[] {
  const hasFile = existsSync(join(folder, CONFIG_FILE));
  const lacksCurrency =
    !config.store.currency && store.get("SELECT 1 FROM products WHERE record ->> 'currency' IS NULL");
  const secrets = statSync(join(folder, ".env"), { throwIfNoEntry: false });
  const isOpenToAll = process.platform !== "win32" && secrets !== undefined && (secrets.mode & 0o004) !== 0;
  return [
    hasFile
      ? ok("floorwalker.yaml is valid.")
      : warning("There is no floorwalker.yaml, so every default applies.", "Run floorwalker init to write one."),
    Boolean(lacksCurrency) &&
      warning("Some prices name no currency, and show as USD.", "Set store.currency in floorwalker.yaml."),
    !config.store.contact &&
      warning("A shopper who needs a person is given no address.", "Set store.contact.email in floorwalker.yaml."),
    isOpenToAll && warning("Every user of this machine can read .env.", "Run chmod 600 .env in the store's folder."),
  ].filter((verdict) => verdict !== false);
}
