import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tempFolder } from "../support/shop.ts";

const STOREFRONT = `/// <reference types="floorwalker/widget" />
import type { Identity } from "floorwalker/widget";
const shopper: Identity = { email: "a@example.com", at: 1, mac: "00" };
Floorwalker("identify", shopper);
window.Floorwalker("on", "answer", ({ products }) => products.join());
// @ts-expect-error
Floorwalker("ask");
// @ts-expect-error
Floorwalker("on", "rating", ({ reference }) => reference);
`;

test("the published types accept right calls and refuse wrong ones", () => {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
  const folder = tempFolder({ "shop.mts": STOREFRONT, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), join(folder, "node_modules", "floorwalker"));
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");

  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });

  expect([stdout, status]).toEqual(["", 0]);
});
