// Model spend, as the digest, the console and the warnings write it.

/** To a hundredth of a cent, and rounded up, so that some spend never reads as none. */
export function formatDollars(micros: number): string {
  return `$${(Math.ceil(micros / 100) / 10_000).toFixed(4)}`;
}

export function formatCap(micros: number): string {
  return formatDollars(micros).replace(/00$/, "");
}

/** Of a cap above zero. Rounded down, so that a cap never reads as used up before it is. */
export function formatShare(micros: number, capMicros: number): string {
  const percent = Math.floor((micros * 100) / capMicros);
  return percent === 0 && micros > 0 ? "<1%" : `${percent}%`;
}
