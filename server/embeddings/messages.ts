// What the server and the model's process say to each other.

import type { Meaning } from "../../tools/meaning.ts";

export interface Scorer extends Meaning {
  /** The logarithm of each intent's probability, in the order of `INTENTS`. */
  classify(text: string): Promise<number[] | undefined>;
}

export interface Request {
  id: number;
  method: keyof Scorer;
  args: unknown[];
}

export type ProcessMessage =
  | { type: "result"; id: number; result: unknown }
  /** It takes requests from its first `indexing` on. At `idle`, even the work that can wait is done. */
  | { type: "state"; state: "indexing" | "ready" | "idle"; canReadCatalog?: boolean };
