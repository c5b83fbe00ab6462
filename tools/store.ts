/** All that code in tools/ can do with the store database. server/db/store.ts opens it read-only. */
export interface StoreReader {
  all<Row>(sql: string, ...parameters: unknown[]): Row[];
  /** Each row as a list of its values, which is quicker to make than an object. */
  lists<Row extends unknown[]>(sql: string, ...parameters: unknown[]): Row[];
  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined;
  /** Many reads under one lock, which is quicker, and shows them no import that ends meanwhile. */
  inOneRead<Result>(read: () => Result): Result;
}

/** What the records leave to the merchant's config. */
export interface Site {
  url: string | null;
  currency: string;
  /** Groups of names for one thing. */
  synonyms?: string[][];
}

/** An absolute http or https address, or null. Nothing else may become a link or a picture. */
export function webAddress(address: string | null, base: string | null): string | null {
  const url = address ? URL.parse(address, base ?? undefined) : null;
  return url?.protocol === "https:" || url?.protocol === "http:" ? url.href : null;
}
