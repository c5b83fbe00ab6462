// Takes over what the shopper typed into the loader's field before the panel arrived.

import type { EarlyField } from "../../mount.ts";
import type { Chat } from "../chat/chat.ts";

const COMPOSITION_CHECK_MS = 100;

/** Moving the focus would cut short a word that an input method is still composing. */
export async function waitForComposition(early: EarlyField | undefined): Promise<void> {
  while (early?.isComposing) await new Promise((resolve) => setTimeout(resolve, COMPOSITION_CHECK_MS));
}

/** The panel must open in the same task, so that no key can fall between the two fields. */
export function takeEarlyTyping({ input, questions, opener }: EarlyField, chat: Chat): void {
  // The panel gives the focus back to whatever has it as it opens.
  if (input.isConnected) opener?.focus({ preventScroll: true });
  input.remove();
  for (const message of questions.splice(0).map((question) => question.trim())) {
    if (message) chat.send(message, { message });
  }
  chat.set({ draft: chat.get().draft + input.value });
  input.value = "";
}
