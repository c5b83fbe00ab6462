import { test } from "vitest";
import { EXPORTS } from "../sources/export-formats.ts";
import { fuzzReader } from "../sources/reader-fuzz.ts";

test.each(Object.keys(EXPORTS))("%s, damaged in a hundred ways, is read soundly or refused by name", (name) =>
  fuzzReader(name, { seed: 2, numRuns: 100 }),
);
