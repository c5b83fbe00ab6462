// Shows the dialog in the top layer, where no z-index or transform of the page can reach it, and minds the focus.

import { createRef, type RefObject, useLayoutEffect, useRef, useSyncExternalStore } from "react";
import { mount } from "../host-page.ts";
import { view } from "./view.ts";

/** Where panel.css makes the panel a sheet that fills the screen: on a phone, or on a page that is zoomed in. */
const SHEET = "(max-width: 600px), (max-height: 440px)";

export function isSheet(): boolean {
  return matchMedia(SHEET).matches;
}

function onSheetChange(listener: () => void): () => void {
  const query = matchMedia(SHEET);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

export const messageField = createRef<HTMLTextAreaElement>();

/** For a control that is about to go. On a touch screen, the field would raise the keyboard over what there is to read. */
export function keepFocus(): void {
  const field = messageField.current;
  const target = matchMedia("(pointer: coarse)").matches ? field?.closest("dialog") : field;
  target?.focus({ preventScroll: true });
}

export function useDialog(): RefObject<HTMLDialogElement | null> {
  const { isOpen, focusRequests, focus, refits } = useSyncExternalStore(view.subscribe, view.get);
  const { launcher } = mount;
  const dialog = useRef<HTMLDialogElement>(null);
  const sheet = useSyncExternalStore(onSheetChange, isSheet);

  useLayoutEffect(() => {
    const element = dialog.current;
    if (!isOpen || !element) return;
    const opener = findFocused() ?? (document.activeElement as HTMLElement | null);
    const wasHidden = launcher.hidden;
    const stopFollowing = followViewport(element);
    launcher.hidden = true;
    return () => {
      const hadFocus = element.contains(findFocused());
      stopFollowing();
      hide(element);
      launcher.hidden = wasHidden;
      if (hadFocus) (opener?.isConnected && opener !== document.body ? opener : launcher).focus();
    };
  }, [isOpen]);

  // A dialog that was moved has left the top layer.
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!isOpen || !element?.isConnected) return;
    const focused = findFocused();
    hide(element);
    // A sheet hides the page, so it keeps the focus. Under a modal dialog of the page's, only another can be used.
    // But a frame that opened by itself, such as a preview, must not take the focus from the page around it.
    const isModal = (sheet || document.querySelector(":modal")) && (focusRequests > 0 || window.parent === window);
    if (isModal) element.showModal();
    else showBesidePage(element);
    if (element.contains(focused)) focused?.focus({ preventScroll: true });
    else if (isModal) element.focus();
  }, [isOpen, sheet, refits]);

  useLayoutEffect(() => {
    if (focusRequests === 0) return;
    if (focus === "field") messageField.current?.focus({ preventScroll: true });
    else keepFocus();
  }, [focusRequests]);

  return dialog;
}

function findFocused(): HTMLElement | null {
  return mount.root.activeElement as HTMLElement | null;
}

/** Leaves the page usable, and the focus where it is. */
function showBesidePage(element: HTMLDialogElement): void {
  if (element.showPopover) {
    const focused = document.activeElement as HTMLElement | null;
    // Showing a dialog would move the focus into it, which an inert one cannot take.
    element.inert = true;
    element.popover = "manual";
    element.showPopover();
    element.inert = false;
    if (document.activeElement !== focused) focused?.focus({ preventScroll: true });
  }
  element.open = true;
}

function hide(element: HTMLDialogElement): void {
  element.close();
  element.removeAttribute("popover");
}

/** A phone's keyboard covers the page without resizing it. Only the visual viewport says what is left. */
function followViewport(element: HTMLDialogElement): () => void {
  const viewport = window.visualViewport;
  const stop = new AbortController();
  function fit(): void {
    // Someone who has only pinched to zoom wants to move around the panel, and not to have it follow.
    const follows = viewport && (viewport.scale < 1.01 || findFocused()?.matches("input, textarea"));
    element.style.setProperty("--view-top", follows ? `${viewport.offsetTop}px` : "");
    element.style.setProperty("--view-height", follows ? `${viewport.height}px` : "");
  }
  for (const type of ["resize", "scroll"]) viewport?.addEventListener(type, fit, { signal: stop.signal });
  element.addEventListener("focusin", fit, { signal: stop.signal });
  fit();
  return () => stop.abort();
}
