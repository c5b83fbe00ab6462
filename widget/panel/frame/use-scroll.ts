// An answer is read from its top, so the newest question is brought to the top of the view, and not the answer's end
// to the bottom. A shopper who has turned to something else in the log is left there until the next turn.

import { type RefObject, useLayoutEffect, useRef } from "react";
import type { ChatTurn } from "../chat/turns.ts";

const MARGIN_PX = 12;
/** With less room than this under the question, the answer takes its place at the top. */
const MIN_ROOM_PX = 160;
/** The browser moves the log too, as parts come and go, so a scroll event would not tell who did. */
const USER_SCROLL_EVENTS = ["wheel", "touchmove", "pointerdown", "keydown"];

/** `showing` changes whenever the log is shown afresh, and so has lost its place. */
export function useScroll(log: RefObject<HTMLElement | null>, latest: ChatTurn | undefined, showing: string): void {
  const isFollowing = useRef(true);

  useLayoutEffect(() => {
    const element = log.current;
    if (!element) return;
    const stop = new AbortController();
    function stopFollowing(): void {
      isFollowing.current = false;
    }
    for (const type of USER_SCROLL_EVENTS)
      element.addEventListener(type, stopFollowing, { passive: true, signal: stop.signal });

    let height = 0;
    const observer = new ResizeObserver(() => {
      const field = element.querySelector(":is(input, textarea):focus");
      const hasKeyboardRisen = element.clientHeight < height * 0.75;
      if (field) field.scrollIntoView({ block: "nearest" });
      else if (isFollowing.current || hasKeyboardRisen) scrollToNewest(element);
      height = element.clientHeight;
    });
    observer.observe(element);
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }, [log, showing]);

  useLayoutEffect(() => {
    isFollowing.current = true;
  }, [showing, latest?.key]);

  useLayoutEffect(() => {
    if (log.current && isFollowing.current) scrollToNewest(log.current);
  }, [log, showing, latest?.key, latest?.parts.length, latest?.state]);
}

function scrollToNewest(log: HTMLElement): void {
  const turn = log.querySelector<HTMLElement>(".turn:last-of-type");
  const answer = turn?.querySelector<HTMLElement>(".question + *");
  const isCramped = turn && answer && log.clientHeight - (answer.offsetTop - turn.offsetTop) < MIN_ROOM_PX;
  log.scrollTop = ((isCramped ? answer : turn)?.offsetTop ?? 0) - MARGIN_PX;
}
