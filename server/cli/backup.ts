import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.ts";
import { createBackup } from "../shop/backup.ts";
import { withShop } from "../shop/open.ts";
import { storeFile } from "../sources/database.ts";
import { commandLine } from "./command-line.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runBackup(named: string | undefined, options: CommonOptions): Promise<void> {
  const folder = readFolder(options.dir);
  const { path, environment } = folder;
  // From cron, a wrong --dir would otherwise back up an empty store every night without a word.
  if (!existsSync(storeFile(path)) && !environment.DATABASE_URL) {
    throw new InputError("no_store", `${path} holds no store, so there is nothing to back up. Give --dir its folder.`);
  }
  const target = named ?? join(path, "backups", new Date().toISOString().replace(/[:.]/g, "-"));
  await withShop(folder, async (shop) => {
    const files = await createBackup(shop, target);
    const left = environment.FLOORWALKER_SECRET
      ? ".env, nor FLOORWALKER_SECRET, without which no order can be proved"
      : ".env";
    const lines = [
      `Backed up to ${target}: ${files.join(", ")}.`,
      `It does not hold ${left}. Keep your own copy.`,
      `To restore it: ${commandLine("serve", target)}`,
    ];
    print(options, { folder: target, files }, lines.join("\n"));
  });
}
