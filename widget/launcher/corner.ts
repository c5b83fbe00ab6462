// Keeps the launcher in its corner, and above any bar that the page has pinned there.

/** More than a scroll bar's height. */
const STRAY_PX = 20;
const GAP_PX = 12;
/** Each point costs a hit test, and nothing that can be tapped is lower than this. */
const STEP_PX = 24;
/** The launcher rises at once, but comes down only after this many checks, since many bars come and go with scrolling. */
const CHECKS_TO_SETTLE = 5;

let recentLifts: number[] = [];
let lift = 0;

export function keepInCorner(launcher: HTMLElement, host: HTMLElement): void {
  const { left, width, bottom, height } = launcher.getBoundingClientRect();
  if (!height) return;
  const rest = bottom + lift;
  // Under a body with a transform or a filter, "fixed" means fixed to the body. The top layer is out of its reach.
  // A pinch on an iPhone changes innerHeight, which would look the same.
  const stray = Math.abs(innerHeight - rest - Number.parseFloat(getComputedStyle(launcher).bottom));
  if (stray > STRAY_PX && (visualViewport as VisualViewport).scale <= 1) {
    launcher.popover = "manual";
    launcher.togglePopover?.(true);
  }
  let floor = rest;
  // Each bar that is found moves the search up, since banners stack.
  for (let y = rest; y >= floor - height; y -= STEP_PX) {
    for (const share of [0, 0.5, 1]) floor = Math.min(floor, findBarTop(left + width * share, y, host) - GAP_PX);
  }
  recentLifts = [rest - floor, ...recentLifts].slice(0, CHECKS_TO_SETTLE);
  lift = Math.max(...recentLifts);
  launcher.style.translate = `0 -${lift}px`;
}

/** The top edge of the bar that a tap at this point would land on, or Infinity if it would land on none. */
function findBarTop(x: number, y: number, host: HTMLElement): number {
  const findHits = (root?: DocumentOrShadowRoot | null) => root?.elementsFromPoint(x, y).filter((hit) => hit !== host);
  const onPage = findHits(document) as Element[];
  const hits = findHits(onPage[0]?.shadowRoot) ?? onPage;
  let top = 0;
  for (let element = hits[0]; element; element = element.parentElement ?? (element.parentNode as ShadowRoot).host) {
    // A banner's wrapper may fill the screen and let taps through. Then the banner is the last thing that was hit.
    if (hits.includes(element)) top = element.getBoundingClientRect().top;
    const { position, bottom } = getComputedStyle(element);
    // What sticks to the top only scrolls past, and what fills most of the screen is an overlay or the page itself.
    if (/fixed|sticky/.test(position) && bottom !== "auto" && top > innerHeight / 4) return top;
  }
  return Infinity;
}
