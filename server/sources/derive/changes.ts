// What deriving did to the records that shoppers see, for a report or a preview.

const MAX_EXAMPLES = 10;

export interface Tally {
  count: number;
  /** The first few, as a merchant would name them. */
  examples: string[];
}

export type Change = "added" | "changed" | "dropped";
export type Tallies = Record<Change, Tally>;

export interface Changes {
  products: Tallies;
  passages: Tallies;
  orders: Tallies;
  /** For each source, the numbers of the rows that were found to fit no single order. */
  unmatched: Record<string, Tally>;
}

export function emptyTally(): Tally {
  return { count: 0, examples: [] };
}

export function emptyChanges(): Changes {
  const tallies = (): Tallies => ({ added: emptyTally(), changed: emptyTally(), dropped: emptyTally() });
  return { products: tallies(), passages: tallies(), orders: tallies(), unmatched: {} };
}

export function countChange(tally: Tally, describe: () => string): void {
  if (tally.count++ < MAX_EXAMPLES) tally.examples.push(describe());
}
