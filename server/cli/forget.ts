import type { Command } from "commander";
import { sql } from "kysely";
import { emailHashes } from "../config/secret.ts";
import { summarizeConversations } from "../conversations/summaries.ts";
import type { StateDb } from "../db/state.ts";
import { forgetPerson, type Removed } from "../desk/privacy.ts";
import { matchOpenClaims } from "../digest/orders.ts";
import { errorMessage, InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { withResources } from "../setup/services.ts";
import { type CommonOptions, defineCommand, print, readFolder } from "./command.ts";

export const command: Command = defineCommand(
  "forget",
  "Remove a person's cases, conversations and order links",
  `
It cannot be undone. Their orders stay, with no email or phone, so nobody can look them up
in the chat, and no later import or sync brings the link back. The ledger and the refund
totals stay.

Examples:
  floorwalker forget shopper@example.com`,
)
  .argument("<email>", "the address that they ordered, signed in or wrote with")
  .action(runForget);

async function runForget(email: string, options: CommonOptions): Promise<void> {
  await withResources(readFolder(options.dir), async (resources) => {
    const [hash] = /[<>,;]/.test(email) ? [] : emailHashes(email, resources.hash);
    if (!hash) throw new InputError("bad_email", `${email} is not one email address. Nothing was removed.`);
    // A conversation that one of their orders followed is theirs, so those are found first.
    await summarizeConversations(resources.state);
    await matchOpenClaims(resources);
    const removed = await forgetPerson(resources, hash);
    if (!resources.state.isShared) await vacuum(resources.state.db);
    print(options, removed, describeRemoved(removed));
  });
}

/** SQLite leaves what was deleted in the file's free pages and its log, until they are written anew. */
async function vacuum(db: StateDb): Promise<void> {
  try {
    await sql`VACUUM`.execute(db);
    await sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
  } catch (error) {
    console.error(
      `The records are deleted, but their bytes may still be in the file (${errorMessage(error)}). Run this again.`,
    );
  }
}

function describeRemoved({ cases, conversations, orderLinks, isComplete }: Removed): string {
  const links = `the link to ${pluralize(orderLinks, "order")}`;
  return [
    cases + conversations + orderLinks === 0
      ? "Nothing was found under that address."
      : `Removed ${pluralize(cases, "case")}, ${pluralize(conversations, "conversation")} and ${links}.`,
    isComplete
      ? "No import or sync will link it to an order that was placed before now."
      : "An import is running. A running server takes the order links off when it ends; otherwise run this again.",
    "Your exports, backups and mailbox are not changed.",
  ].join("\n");
}
