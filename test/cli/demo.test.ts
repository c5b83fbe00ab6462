import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ORDER_STATUSES } from "../../tools/orders/records.ts";
import { floorwalkerHere, serve } from "../support/cli.ts";
import { kindsOf, openShop, STORE_FILES, tempFolder } from "../support/shop.ts";

test("the demo's exports go through the ordinary importer with no warning, and have an order in every status", async () => {
  const shop = await openShop({ files: {} });

  const { summaries } = await shop.importPaths([fileURLToPath(new URL("../../demo/exports", import.meta.url))]);

  expect(summaries.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(summaries[0]).toMatchObject({ products: 59, skipped: 1 });
  const statuses = shop.store
    .all("SELECT DISTINCT record ->> 'status' AS status FROM orders")
    .map(({ status }) => status);
  expect(statuses.sort()).toEqual([...ORDER_STATUSES].sort());
});

test("every link and picture of the storefront is there", async () => {
  const { url } = await serve(["--demo", "--dir", tempFolder()]);
  const paths = new Set(["/"]);
  for (const path of paths) {
    const response = await fetch(url + path);
    expect(response.status, path).toBe(200);
    for (const [, linked] of (await response.text()).matchAll(/ (?:href|src)="(\/[^"#]*)/g)) paths.add(linked);
  }
  expect([...paths].filter((path) => path.startsWith("/images/"))).toHaveLength(59);
  expect([...paths].filter((path) => path.startsWith("/pages/"))).toHaveLength(4);
});

test("the demo's invented records never share a folder with a real store's", async () => {
  const folder = tempFolder();
  await (await serve(["--demo", "--dir", folder])).stop();

  const imported = await floorwalkerHere([
    "import",
    tempFolder({ "policy.md": STORE_FILES["policy.md"] }),
    "--dir",
    folder,
  ]);

  expect(imported.stdout).toContain("The demo's invented records were removed.");
  const asked = await floorwalkerHere(["ask", "#1042 shopper@example.com", "--dir", folder, "--json"]);
  expect(kindsOf(JSON.parse(asked.stdout))).toContain("order_not_found");
  await expect(serve(["--demo", "--dir", folder])).rejects.toThrow(/holds a store's own records/);
});
