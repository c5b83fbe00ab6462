const said = new Set<string>();

/** One line for the merchant in the browser's console, however often its cause comes back. */
export function warn(line: string): void {
  if (!said.has(line)) console.warn(`Floorwalker: ${line}`);
  said.add(line);
}
