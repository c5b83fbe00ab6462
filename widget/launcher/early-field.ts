// Takes the shopper's typing while the panel is on its way. A phone raises its keyboard only for a field that is focused
// during the tap itself, so this cannot wait for the panel's own.

import type { EarlyField } from "../mount.ts";

/** A key that an input method has taken has another code, so the Enter that picks a candidate is not this one. */
const ENTER_KEY_CODE = 13;

export function createEarlyField(root: ShadowRoot): EarlyField {
  const input = document.createElement("input");
  const early: EarlyField = { input, questions: [] };
  input.className = "launcher";
  input.enterKeyHint = "send";
  input.addEventListener("compositionstart", () => (early.isComposing = true));
  input.addEventListener("compositionend", () => (early.isComposing = false));
  // At the window, ahead of the page's one-key shortcuts, which cannot tell that this is a field.
  for (const type of ["keydown", "keypress", "keyup"] as const) addEventListener(type, keepKey, true);

  function keepKey(event: KeyboardEvent): void {
    if (root.activeElement !== input) return;
    event.stopImmediatePropagation();
    if (event.type !== "keydown" || event.keyCode !== ENTER_KEY_CODE) return;
    early.questions.push(input.value);
    input.value = "";
  }

  return early;
}

export function showEarlyField(early: EarlyField, launcher: HTMLElement): void {
  early.opener = document.activeElement as HTMLElement;
  early.isComposing = false;
  early.input.placeholder = launcher.textContent;
  launcher.after(early.input);
  early.input.focus({ preventScroll: true });
}
