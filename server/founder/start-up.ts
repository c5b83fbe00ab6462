import type { Installation } from "../installation.ts";

/** Called once `serve` is listening at this address. Returns a sign-in link for it to print, if one is wanted. */
export async function prepareConsole(
  _installation: Installation,
  _serving: { url: string; isDemo: boolean },
): Promise<string | undefined> {
  return undefined;
}
