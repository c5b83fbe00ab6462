// Keeps what the shopper does in the panel from the page's own listeners.

const KEY_EVENTS = ["keydown", "keypress", "keyup"] as const;
/** Smooth-scrolling, scroll-locking and anti-copying scripts cancel these. */
const OTHER_EVENTS = ["wheel", "touchmove", "copy", "cut", "paste", "contextmenu", "selectstart"];
/** Safari ends a composition before the key that confirms it, and this key code is the only sign. */
const COMPOSING_KEY_CODE = 229;

export function shieldFromPage(root: ShadowRoot, container: HTMLElement): void {
  for (const type of OTHER_EVENTS) {
    container.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  // From outside a shadow root a field does not look like one, so the page's one-key shortcuts would fire. Keys are
  // stopped at the window, ahead of listeners that capture, and the panel is given a copy that cannot leave the root.
  for (const type of KEY_EVENTS) addEventListener(type, keepKey, true);
  // A listener that captures at the window, and came first, is still ahead. Shortcut libraries ask this.
  Object.defineProperty(root.host, "isContentEditable", { get: () => container.contains(root.activeElement) });

  function keepKey(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    if (event.target !== root.host || !container.contains(target as Node)) return;
    event.stopImmediatePropagation();
    const { key, keyCode, shiftKey, isComposing } = event;
    // Not a KeyboardEvent: Firefox lets those leave the root whatever they are told, and they would come back here.
    const copy = new Event(event.type, { bubbles: true, cancelable: true });
    Object.assign(copy, { key, keyCode, shiftKey, isComposing });
    if (!target?.dispatchEvent(copy)) event.preventDefault();
  }
}

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
}
