// Lets a site's open tabs share a conversation. Its id goes from tab to tab and is kept in none but their own session
// storage, so it is gone with the last of them.

import { hashOwner } from "../../session.ts";
import { chat, identity } from "./state.ts";

const CHANNEL = "floorwalker";
/** The other tab may be between two pages. */
const ASK_AGAIN_MS = [500, 2000];
/** A tab with its panel loaded has answered by then. */
const WAIT_MS = 150;

/** Without a conversation it is a question. */
interface TabMessage {
  owner: string | null;
  conversation?: string;
}

let channel: BroadcastChannel | undefined;

export function joinTabs(onOffer: (conversation: string) => void): void {
  function listen(): void {
    try {
      channel = new BroadcastChannel(CHANNEL);
      channel.onmessage = receive;
    } catch {
      // Where storage is blocked, each tab keeps to itself.
    }
  }

  function receive({ data }: MessageEvent<TabMessage>): void {
    const { conversation } = chat.get();
    if (data?.owner !== hashOwner(identity)) return;
    if (data.conversation) onOffer(data.conversation);
    else if (conversation) channel?.postMessage({ owner: data.owner, conversation });
  }

  listen();
  // A message to a page in the back-forward cache would throw it out.
  addEventListener("pagehide", () => {
    channel?.close();
    channel = undefined;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
}

/** Resolves when a first message need wait for the other tabs no longer. */
export async function askTabs(isWanted: () => boolean): Promise<void> {
  if (!isWanted()) return;
  const ask = (): unknown => isWanted() && channel?.postMessage({ owner: hashOwner(identity) });
  ask();
  for (const delayMs of ASK_AGAIN_MS) setTimeout(ask, delayMs);
  await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
}
