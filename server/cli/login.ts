import type { Command } from "commander";
import { createSignInLink, LINK_MINUTES } from "../console/auth/sessions.ts";
import { serverAddress } from "../db/settings.ts";
import { InputError } from "../errors.ts";
import { withResources } from "../setup/services.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

export const command: Command = defineCommand(
  "login",
  "Print a single-use link to the console",
  `
The link is on publicUrl, or else on the address that this folder was last served at.
Whoever opens it first is signed in for 30 days.

Example:
  floorwalker login --dir my-store`,
).action(runLogin);

async function runLogin(options: CommonOptions): Promise<void> {
  await withResources(readFolder(options.dir), async (resources) => {
    const address = await serverAddress(resources.state.db, resources.config());
    if (!address) {
      const advice = "Run floorwalker serve first, or set publicUrl in floorwalker.yaml.";
      throw new InputError(
        "no_address",
        `${resources.folder} has never been served, so there is no address to link to. ${advice}`,
      );
    }
    const url = await createSignInLink(resources, address);
    print(options, { url }, `${url}\nThis link works once, within ${LINK_MINUTES} minutes.`);
  });
}
