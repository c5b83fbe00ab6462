// The worker and the sync command, as real processes.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { COMMAND_FILE } from "../../server/package.ts";
import { previewInSubprocess } from "../../server/sources/subprocess.ts";
import { CREDENTIALS, product, startShopify } from "../sources/connectors/stand-ins/shopify.ts";
import { outcomesOf, range, syncedShop } from "../sources/connectors/synced-shop.ts";
import { floorwalker, serve } from "../support/cli.ts";
import { POLICY } from "../support/fixtures.ts";
import { tempFolder } from "../support/shop.ts";

/** A store whose second page of products never comes, until `intercept` is taken away. */
async function stalledStore(...otherSources) {
  const shopify = await startShopify({ products: range(30, (n) => product(n)) });
  const stalled = new Promise((resolve) => {
    shopify.intercept = ({ body }) =>
      JSON.parse(body).variables?.after ? new Promise(() => resolve(null)) : undefined;
  });
  const folder = tempFolder({
    "floorwalker.yaml": stringify({
      sources: ["policy.md", { ...shopify.entry, orders: false, pages: false }, ...otherSources],
    }),
    ".env": Object.entries(CREDENTIALS)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
    "policy.md": POLICY,
  });
  return { shopify, stalled, folder };
}

test("the server answers during its first sync, and SIGTERM does not wait for it", async () => {
  const { stalled, folder } = await stalledStore();
  const server = await serve(["--dir", folder]);
  await stalled;

  const reply = await fetch(`${server.url}/v1/products?q=mug`);

  expect(await reply.json()).toEqual({ products: [] });
  // The stalled request would time out only after this test has.
  expect(await server.stop()).toBe(0);
  expect(server.output.stderr).not.toContain('"level":50');
}, 45_000);

test("after kill -9 the next sync starts at once and does only what was left, and a failure sets the exit code", async () => {
  const { shopify, stalled, folder } = await stalledStore("missing.csv");
  const killed = spawn(process.execPath, [COMMAND_FILE, "sync", "--dir", folder]);
  onTestFinished(() => void killed.kill("SIGKILL"));
  await stalled;
  killed.kill("SIGKILL");
  await once(killed, "exit");
  shopify.intercept = undefined;

  const { code, stdout, stderr } = await floorwalker(["sync", "--dir", folder, "--json"]);

  const { sources, jobs } = JSON.parse(stdout);
  expect(outcomesOf(sources)).toEqual(["unchanged", "synced", "failed"]);
  expect(sources[1].products).toBe(30);
  expect(jobs).toContainEqual({ name: "holds" });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^missing\.csv: .* does not exist\..*\n$/)]);
});

test("an upload's question comes back whole from the other process", async () => {
  const shop = await syncedShop(undefined, { sources: [] });
  const files = [{ name: "list.csv", bytes: Buffer.from("SKU,Thing,Price\nA1,Brass Hook,4.50\n") }];
  await expect(previewInSubprocess(shop, { files }, {})).rejects.toMatchObject({
    question: { field: "title" },
  });
});
