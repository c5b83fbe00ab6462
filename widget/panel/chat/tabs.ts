// Lets a site's open tabs share a conversation. Its id goes from tab to tab and is kept in none but their own session
// storage, so it is gone with the last of them.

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

interface Tab {
  /** Whose page this is: see `hashOwner`. */
  getOwner(): string | null;
  getConversation(): string | null;
  wantsOne(): boolean;
  adopt(conversation: string): void;
}

/** Returns the function that asks the other tabs, which resolves when a first message need wait for them no longer. */
export function joinTabs(tab: Tab): () => Promise<void> {
  let channel: BroadcastChannel | undefined;

  function listen(): void {
    try {
      channel = new BroadcastChannel(CHANNEL);
      channel.onmessage = hear;
    } catch {
      // Where storage is blocked, each tab keeps to itself.
    }
  }

  function hear({ data }: MessageEvent<TabMessage>): void {
    const [owner, conversation] = [tab.getOwner(), tab.getConversation()];
    if (data?.owner !== owner) return;
    if (!data.conversation && conversation) channel?.postMessage({ owner, conversation });
    else if (data.conversation && tab.wantsOne()) tab.adopt(data.conversation);
  }

  function ask(): void {
    if (tab.wantsOne()) channel?.postMessage({ owner: tab.getOwner() });
  }

  listen();
  // A message to a page in the back-forward cache would throw it out.
  addEventListener("pagehide", () => {
    channel?.close();
    channel = undefined;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && listen());

  return async () => {
    if (!tab.wantsOne()) return;
    ask();
    for (const delayMs of ASK_AGAIN_MS) setTimeout(ask, delayMs);
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  };
}
