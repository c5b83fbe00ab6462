import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { createBackup } from "../db/backup.ts";
import { storeFile } from "../db/store.ts";
import { InputError } from "../errors.ts";
import { joinWords } from "../format.ts";
import { withResources } from "../setup/services.ts";
import { listStoredSecrets } from "../setup/stored-secrets.ts";
import { type CommonOptions, commandLine, defineCommand, print, readFolder } from "./command.ts";

export const command: Command = defineCommand(
  "backup",
  "Copy the store's databases, config and secret, even while serving",
  `
The copy is a store's folder like any other: to restore it, serve it. With DATABASE_URL,
the state is copied out of PostgreSQL, and move-state puts it back. .env is left out,
and so is every key or password that was entered in the console.

Examples:
  floorwalker backup
  floorwalker backup /mnt/backups/monday`,
)
  .argument("[folder]", "a new or empty folder (default: backups/DATE in the store's folder)")
  .action(runBackup);

async function runBackup(named: string | undefined, options: CommonOptions): Promise<void> {
  const folder = readFolder(options.dir);
  const { path, environment } = folder;
  // From cron, a wrong --dir would otherwise back up an empty store every night without a word.
  if (!existsSync(storeFile(path)) && !environment.DATABASE_URL) {
    throw new InputError("no_store", `${path} holds no store, so there is nothing to back up. Give --dir its folder.`);
  }
  const target = named ?? join(path, "backups", new Date().toISOString().replace(/[:.]/g, "-"));
  await withResources(folder, async (resources) => {
    const files = await createBackup(path, resources.state, target);
    const secrets = listStoredSecrets(resources, environment).map(({ name }) => name);
    const left = environment.FLOORWALKER_SECRET
      ? ".env, nor FLOORWALKER_SECRET, without which no order can be proved"
      : ".env";
    const lines = [
      `Backed up to ${target}: ${files.join(", ")}.`,
      `It does not hold ${left}. Keep your own copy.`,
      ...(secrets.length > 0 ? [`After a restore, enter ${joinWords(secrets)} again in the console.`] : []),
      `To restore it: ${commandLine("serve", target)}`,
    ];
    print(options, { folder: target, files, secretsLeftOut: secrets }, lines.join("\n"));
  });
}
