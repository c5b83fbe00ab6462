// How the tools rank by meaning. They are handed these functions, and know nothing of where the model runs.

/** Each score is a cosine. Undefined means that the model cannot say just now, and words alone then rank. */
export interface Meaning {
  /** By product id: the nearest products, and those in `alsoIds`. */
  scoreProducts(query: string, alsoIds: string[]): Promise<Map<string, number> | undefined>;
  /** By passage id. */
  scorePassages(query: string): Promise<Map<string, number> | undefined>;
  /** For each line of one product's listing. What the query shares with the title counts for less. */
  scoreLines(query: string, title: string, lines: string[]): Promise<number[] | undefined>;
}

export const WORDS_ALONE: Meaning = {
  scoreProducts: async () => undefined,
  scorePassages: async () => undefined,
  scoreLines: async () => undefined,
};

/**
 * Every figure that depends on the model, which another model would have to set again. A score is the cosine plus
 * `words` times a share of words from 0 to 1. docs/measurements.md says how they were chosen.
 */
export const SCORING = {
  products: { words: 0.3, least: 0.35, leastForANeed: 0.1, behindBest: 0.18 },
  lines: { words: 0.5, length: 0.03, least: 0.375, behindBest: 0.12 },
  passages: { words: 0.5, least: 0.48, sure: 0.68, behindBest: 0.09 },
};

/** The same, for a score that is only the share of words. */
export const SCORING_BY_WORDS: typeof SCORING = {
  products: { words: 1, least: 0.3, leastForANeed: 0.02, behindBest: 0.2 },
  lines: { words: 1, length: 0, least: 0.2, behindBest: 0.2 },
  passages: { words: 1, least: 0.3, sure: 0.6, behindBest: 0.08 },
};
