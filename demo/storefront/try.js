// Sends the question on a [data-ask] button to the panel.

{
  /** @typedef {((...args: unknown[]) => unknown) & { q?: unknown[][] }} Command */
  const page = /** @type {{ Floorwalker: Command }} */ (/** @type {unknown} */ (window));

  // widget.js loads asynchronously, so a call made before it arrives waits in a queue.
  page.Floorwalker ??= (...args) => {
    page.Floorwalker.q ??= [];
    page.Floorwalker.q.push(args);
  };

  for (const button of document.querySelectorAll("[data-ask]")) {
    button.addEventListener("click", () => page.Floorwalker("ask", button.getAttribute("data-ask")));
  }
}
