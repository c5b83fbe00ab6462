import { sql } from "kysely";
import { forgetPerson, type Removed } from "../desk/forget.ts";
import { errorMessage, InputError } from "../input-error.ts";
import { emailHashes } from "../shop/contacts.ts";
import { type Shop, withShop } from "../shop/open.ts";
import { pluralize } from "../wording.ts";
import { type CommonOptions, print, readFolder } from "./folder.ts";

export async function runForget(email: string, options: CommonOptions): Promise<void> {
  await withShop(readFolder(options.dir), async (shop) => {
    const [hash] = /[<>,;]/.test(email) ? [] : emailHashes(email, shop.hash);
    if (!hash) throw new InputError("bad_email", `${email} is not one email address. Nothing was removed.`);
    const removed = await forgetPerson(shop, hash);
    if (!shop.state.isShared) await vacuum(shop);
    print(options, removed, describeRemoved(removed));
  });
}

/** SQLite leaves what was deleted in the file's free pages and its log, until they are written anew. */
async function vacuum({ state }: Shop): Promise<void> {
  try {
    await sql`VACUUM`.execute(state.db);
    await sql`PRAGMA wal_checkpoint(TRUNCATE)`.execute(state.db);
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
