import { expect, test } from "vitest";
import { toStoreDay } from "../server/time.ts";

test("a store's day begins at its own midnight to the millisecond, whatever was asked before", () => {
  const midnightInKathmandu = Date.parse("2026-12-15T18:15:00Z");
  const asked = [
    [midnightInKathmandu - 1, "Asia/Kathmandu"],
    [midnightInKathmandu, "Asia/Kathmandu"],
    [midnightInKathmandu, "UTC"],
    [midnightInKathmandu - 1, "Asia/Kathmandu"],
  ];

  expect(asked.map((args) => toStoreDay(...args))).toEqual(["2026-12-15", "2026-12-16", "2026-12-15", "2026-12-15"]);
});
