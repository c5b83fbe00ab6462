// Model spend, as the digest, the console and the warnings write it.

/** To a hundredth of a cent, and rounded up, so that some spend never reads as none. */
export function dollars(micros: number): string {
  return `$${(Math.ceil(micros / 100) / 10_000).toFixed(4)}`;
}

export function capText(micros: number): string {
  return dollars(micros).replace(/00$/, "");
}
