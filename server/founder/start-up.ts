import type { Installation } from "../installation.ts";
import { saveSetting } from "../shop/settings.ts";
import { createSignInLink } from "./access/sessions.ts";
import { hasAnyoneSignedIn } from "./audit/log.ts";

/** A host's log page may not be read until long after the start. */
const FIRST_LINK_MINUTES = 24 * 60;

/** Called once `serve` is listening at this address. Until someone has signed in, it returns a link to print. */
export async function prepareConsole({ shop }: Installation, { url }: { url: string }): Promise<string | undefined> {
  await saveSetting(shop.state.db, "servedAt", url);
  return (await hasAnyoneSignedIn(shop.state.db)) ? undefined : createSignInLink(shop, url, FIRST_LINK_MINUTES);
}
