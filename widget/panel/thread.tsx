// A case's thread with the store, the tabs between it and the assistant, and the launcher's sign that a reply waits.

import { type ReactElement, type SyntheticEvent, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Thread } from "../../server/desk/cases/thread.ts";
import { isUnread } from "./chat/held-threads.ts";
import { useChat, usePanel, useThreads } from "./context.ts";
import type { ViewState } from "./frame/view.ts";
import { EmailField } from "./parts/case-form.tsx";
import { StoreContact } from "./parts/handoff.tsx";
import { LoadFailure, Notice, StoreReply } from "./parts/messages.tsx";

export function Tabs(): ReactElement | null {
  const { chat, words } = usePanel();
  const { held, shown } = useThreads();
  if (held.length === 0 && !shown) return null;
  return (
    <div className="tabs">
      <button type="button" aria-pressed={!shown} onClick={() => chat.threads.show()}>
        {words.say("to_assistant")}
      </button>
      {held.map((thread) => (
        <button
          key={thread.reference}
          type="button"
          aria-pressed={shown === thread.reference}
          onClick={() => chat.threads.show(thread.reference)}
        >
          {words.say("to_store")} {held.length > 1 && <bdi>{thread.reference}</bdi>}{" "}
          {isUnread(thread) && <span className="badge">{words.say("reply_waiting")}</span>}
        </button>
      ))}
      {shown && !held.some(({ reference }) => reference === shown) && (
        <button type="button" aria-pressed>
          {words.say("to_store")}
        </button>
      )}
    </div>
  );
}

export function ThreadView({ reference, isOpen }: { reference: string; isOpen: boolean }): ReactElement {
  const { chat, words } = usePanel();
  const content = useThreads().contents[reference];
  const thread = typeof content === "object" ? content : undefined;
  const log = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (thread && isOpen && !document.hidden) chat.threads.markRead(reference);
  }, [chat, reference, thread, isOpen]);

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
      {content === "failed" && <LoadFailure onRetry={chat.threads.refresh} />}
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
      {thread && <Standing thread={thread} />}
    </div>
  );
}

/** What happens next. */
function Standing({ thread: { reference, isClosed, isMailed, messages } }: { thread: Thread }): ReactElement {
  const { words } = usePanel();
  // A thread's token changes no address, so only the tab that has the conversation offers to.
  const hasConversation = useChat("caseReference") === reference;
  if (isClosed) return <Ended line={words.say("thread_closed")} />;
  const text = words.say(isMailed ? "case_opened" : "case_opened_no_mail", { reference });
  return (
    <>
      {messages.at(-1)?.author === "shopper" && (
        <Notice notice={{ type: "notice", code: "case_opened", text, reference }} />
      )}
      {hasConversation && <Address isMailed={isMailed} />}
    </>
  );
}

function Ended({ line }: { line: string }): ReactElement {
  const { chat, words, send } = usePanel();

  function startAnother(): void {
    // What they had typed for the store goes into the form, and is not left to be sent to the assistant.
    chat.set({ caseMessage: chat.get().draft, draft: "" });
    send(words.say("asked_person"), { click: { type: "person" } });
  }

  return (
    <>
      <p className="receipt">{line}</p>
      <StoreContact />
      <button type="button" onClick={startAnother}>
        {words.say("case_start")}
      </button>
    </>
  );
}

function Address({ isMailed }: { isMailed: boolean }): ReactElement {
  const { chat, words, keepFocus } = usePanel();
  const replyTo = useChat("replyTo");
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<number | null>(null);
  const form = useRef<HTMLFormElement>(null);
  const isEditing = typed !== undefined;
  useEffect(() => form.current?.querySelector("input")?.focus(), [isEditing]);

  async function save(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    const status = await chat.writeToStore((typed ?? "").trim());
    setRefusal(status);
    if (status !== null) return;
    setTyped(undefined);
    keepFocus();
  }

  if (!isEditing) {
    return (
      <p className="quiet address">
        {isMailed && replyTo && words.say("replies_go_to", { email: replyTo })}{" "}
        <button type="button" className="link" onClick={() => setTyped(replyTo ?? "")}>
          {words.say("change_email")}
        </button>
      </p>
    );
  }
  return (
    <form ref={form} className="form" aria-live="off" onSubmit={save}>
      <EmailField value={typed} onValue={setTyped} />
      {refusal !== null && (
        <p className="fault" role="alert">
          {words.say(refusal === 400 ? "case_refused" : "case_failed")}
        </p>
      )}
      <button type="submit">{words.say("save")}</button>
    </form>
  );
}

/** The launcher keeps its name, and is described by the sign. It redraws its label on each refit, which takes the sign off. */
export function useReplyBadge(launcher: HTMLElement, isWaiting: boolean, { words, refits }: ViewState): void {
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
  }, [launcher, isWaiting, words, refits]);
}
