// Hands each kind of stream to the code that reads it.

import type Database from "better-sqlite3";
import { type ImportOptions, importSources, type Report } from "../import.ts";
import { stampOf } from "./files.ts";
import type { Pass } from "./pass.ts";
import type { Stream } from "./streams.ts";

export interface Written {
  products: number;
  orders: number;
  passages: number;
  /** Products that shoppers no longer see. */
  dropped: number;
  warnings: string[];
}

export const NOTHING: Written = { products: 0, orders: 0, passages: 0, dropped: 0, warnings: [] };

interface Writing extends Pick<ImportOptions, "folder" | "hash" | "onProgress"> {
  database: Database.Database;
}

/** Null when nothing has changed. */
export async function readStream(stream: Stream, pass: Pass, writing: Writing): Promise<Written | null> {
  const { folder, hash, onProgress } = writing;
  const options: ImportOptions = { folder, hash, onProgress, now: pass.now, isUnattended: true };
  if (stream.type !== "files" && stream.type !== "address") throw new Error("this release has no such connector");
  const stamp = stream.type === "files" ? stampOf(stream.location) : "";
  if (stamp && pass.cursor.digests?.[0] === stamp) return null;
  pass.cursor.digests = [stamp];
  return writtenBy(await importSources([stream.location], options));
}

function writtenBy({ loaded, droppedProducts }: Report): Written {
  const summaries = loaded.map(({ summary }) => summary);
  const total = (key: "products" | "orders" | "passages"): number => summaries.reduce((sum, one) => sum + one[key], 0);
  const warnings = summaries.flatMap((summary) => summary.warnings);
  return {
    products: total("products"),
    orders: total("orders"),
    passages: total("passages"),
    dropped: droppedProducts,
    warnings,
  };
}
