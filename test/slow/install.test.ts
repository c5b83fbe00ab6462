// Installs the last commit outside the checkout, as a merchant would, and uses it. It needs the npm registry.

import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, inject, test, vi } from "vitest";
import { floorwalkerJson, serve } from "../support/cli.ts";
import { cardsOf, kindsOf, shopperAt, tempFolder } from "../support/shop.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const require = createRequire(import.meta.url);
const SQLITE = dirname(require.resolve("better-sqlite3/package.json"));
const MODULES = dirname(SQLITE);
const run = promisify(execFile);
const EXPORT = "Handle,Title,Published,Variant Price,Variant SKU\nkettle,Copper Kettle,true,48.00,K-1\n";

/** Offers this checkout's SQLite as the prebuilt binary, or each install would spend two minutes compiling the same. */
async function npmEnvironment() {
  const { version } = require("better-sqlite3/package.json");
  const folder = tempFolder();
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  await run("tar", ["-czf", join(folder, name), "-C", SQLITE, "build/Release/better_sqlite3.node"]);
  // Under `npm test`, these would tie the inner npm to this package.
  const outer = Object.entries(process.env).filter(
    ([key]) => !/^npm_(?:package|lifecycle|config_local_prefix)|^NODE_ENV$/.test(key),
  );
  return { ...Object.fromEntries(outer), npm_config_better_sqlite3_local_prebuilds: folder };
}

/** From a copy, since packing builds again, and other tests are running the build that is here. */
async function pack(env) {
  const [copy, folder] = [tempFolder(), tempFolder()];
  await run("git", ["clone", "--quiet", ROOT, copy]);
  symlinkSync(MODULES, join(copy, "node_modules"));
  await run("npm", ["pack", "--pack-destination", folder], { cwd: copy, env });
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ["a tarball, globally", pack, ["--global", "--prefix", "."]],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`, []],
])("installed from %s, it serves the demo and imports an export", async (_, specOf, flags) => {
  const env = await npmEnvironment();
  const home = tempFolder({ "package.json": "{}", "products_export.csv": EXPORT });
  await run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...flags, await specOf(env)], {
    cwd: home,
    env,
  });
  const bin = join(home, flags.length > 0 ? "bin" : "node_modules/.bin", "floorwalker");
  const store = join(home, "store");
  mkdirSync(store);

  const models = inject("models");
  const { url } = await serve(["--demo", "--dir", join(home, "demo")], { FLOORWALKER_MODELS: models ?? "off" }, bin);
  const loader = await (await fetch(`${url}/widget.js`)).text();
  const paths = ["/", "/agents", "/console", `/${/widget\/panel-[\w-]+\.js/.exec(loader)}`];
  await floorwalkerJson(["import", join(home, "products_export.csv"), "--dir", store], {}, bin);
  const parts = await floorwalkerJson(["ask", "kettle", "--dir", store], {}, bin);

  for (const path of paths)
    expect((await fetch(url + path)).headers.get("content-type"), path).toMatch(/html|javascript/);
  expect(kindsOf(await shopperAt(url).ask("mugs"))).toEqual(["products"]);
  expect(cardsOf(parts)).toMatchObject([{ title: "Copper Kettle", price: { amount: "48.00" } }]);
  expect((await run(bin, ["--version"])).stdout).toMatch(/^\d+\.\d+/);
  const inPackage = { cwd: join(dirname(realpathSync(bin)), "..", "..") };
  await expect(run(bin, ["digest"], inPackage)).rejects.toThrow("Floorwalker's own folder, with no store in it");
  const readHealth = async () => (await fetch(`${url}/healthz`)).json();
  await vi.waitFor(async () => expect((await readHealth()).embeddings).toBe(models ? "ready" : "off"), 120_000);
});
