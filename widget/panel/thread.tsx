// A case's thread with the store, the tabs between it and the assistant, and the launcher's sign that a reply waits.

import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { Thread } from "../../server/desk/cases/thread.ts";
import { askForPerson } from "./chat/chat.ts";
import { findByReference, isUnread } from "./chat/held-threads.ts";
import { chat } from "./chat/state.ts";
import { markRead, refreshThreads, showThread, threads } from "./chat/threads.ts";
import { view } from "./frame/view.ts";
import { mount } from "./host-page.ts";
import { ReplyAddress } from "./parts/case-form.tsx";
import { OneTimeButton } from "./parts/elements.tsx";
import { StoreContact } from "./parts/handoff.tsx";
import { LoadFailure, Notice, StoreReply } from "./parts/messages.tsx";
import { useStore } from "./store.ts";
import { words } from "./words.ts";

export function Tabs(): ReactElement | null {
  const held = useStore(threads, "held");
  const shown = useStore(threads, "shown");
  if (held.length === 0 && !shown) return null;
  return (
    <div className="tabs">
      <Tab>{words.say("to_assistant")}</Tab>
      {held.map((thread) => (
        <Tab key={thread.reference} reference={thread.reference}>
          {words.say("to_store")} {held.length > 1 && <bdi>{thread.reference}</bdi>}{" "}
          {isUnread(thread) && <span className="badge">{words.say("reply_waiting")}</span>}
        </Tab>
      ))}
      {shown && !findByReference(held, shown) && <Tab reference={shown}>{words.say("to_store")}</Tab>}
    </div>
  );
}

function Tab({ reference, children }: { reference?: string; children: ReactNode }): ReactElement {
  const shown = useStore(threads, "shown");
  return (
    <button type="button" aria-pressed={shown === reference} onClick={() => showThread(reference)}>
      {children}
    </button>
  );
}

export function ThreadView({ reference }: { reference: string }): ReactElement {
  const isOpen = useStore(view, "isOpen");
  const content = useStore(threads, "contents")[reference];
  const thread = typeof content === "object" ? content : undefined;
  const log = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (thread && isOpen && !document.hidden) markRead(reference);
  }, [reference, thread, isOpen]);

  // After the dialog has been shown, which its parent does later in this same pass.
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const last = log.current?.querySelector<HTMLElement>(".said:last-of-type");
      log.current?.scrollTo(0, (last?.offsetTop ?? 0) - 12);
    });
    return () => cancelAnimationFrame(frame);
  }, [isOpen, thread?.messages.length]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <div ref={log} className="log thread" role="log" aria-label={words.say("to_store")} tabIndex={0}>
      {!content && <p className="waiting">{words.say("waiting")}</p>}
      {content === "failed" && <LoadFailure onRetry={refreshThreads} />}
      {content === "gone" && <Ended line={words.say("thread_gone")} />}
      {thread?.messages.map(({ author, text, at }, position) => (
        <section key={position} className="said">
          {author === "store" ? (
            <StoreReply reply={{ type: "reply", reference, text, at }} />
          ) : (
            <p className="question" dir="auto" data-speaker={words.say("you_said")}>
              {text}
            </p>
          )}
        </section>
      ))}
      {thread && <NextStep thread={thread} />}
    </div>
  );
}

function NextStep({ thread: { reference, isClosed, isMailed, messages } }: { thread: Thread }): ReactElement {
  // A thread's token changes no address, so only the tab that has the conversation offers to.
  const hasConversation = useStore(chat, "caseReference") === reference;
  if (isClosed) return <Ended line={words.say("thread_closed")} />;
  const text = words.say(isMailed ? "case_opened" : "case_opened_no_mail", { reference });
  return (
    <>
      {messages.at(-1)?.author === "shopper" && (
        <Notice notice={{ type: "notice", code: "case_opened", text, reference }} />
      )}
      {hasConversation && <ReplyAddress isMailed={isMailed} />}
    </>
  );
}

function Ended({ line }: { line: string }): ReactElement {
  function startAnother(): void {
    // What they had typed for the store goes into the form, and is not left to be sent to the assistant.
    chat.set({ caseMessage: chat.get().draft, draft: "" });
    askForPerson();
  }

  return (
    <>
      <p className="receipt">{line}</p>
      <StoreContact />
      <OneTimeButton label={words.say("case_start")} onPress={startAnother} />
    </>
  );
}

/** The launcher keeps its name, and is described by the sign. It redraws its label on each refit, which takes the sign off. */
export function useReplyBadge(): void {
  const isWaiting = useStore(threads, "held").some(isUnread);
  const refits = useStore(view, "refits");
  const { launcher } = mount;
  useEffect(() => {
    if (!isWaiting) return;
    const badge = Object.assign(document.createElement("span"), { id: "reply-waiting", className: "badge" });
    badge.textContent = words.say("reply_waiting");
    badge.setAttribute("aria-hidden", "true");
    launcher.append(badge);
    launcher.setAttribute("aria-describedby", badge.id);
    return () => {
      badge.remove();
      launcher.removeAttribute("aria-describedby");
    };
  }, [isWaiting, words, refits]);
}
