import { join } from "node:path";
import { expect, test } from "vitest";
import { floorwalker, floorwalkerHere } from "../support/cli.ts";
import { csv } from "../support/records.ts";
import { idsOf, openShop } from "../support/shop.ts";

const FILES = {
  "list.csv": csv("Name,Price", "Jug,10", "Oar,20"),
  "returns.md": "# Returns\n\nWithin 10 days.",
  "web.csv": csv("Order Number,Email,Item", "5,web@example.com,Jug"),
  "fair.csv": csv("Order Number,Email,Item", "5,fair@example.com,Oar"),
  "tracking.csv": csv("Order Number,Tracking Number", "5,TRK5"),
};

test("sources lists, hides, features, assigns and removes, and a running server follows at once", async () => {
  const shop = await openShop({ files: FILES, now: new Date().toISOString() });
  const sources = async (...args) =>
    JSON.parse((await floorwalkerHere(["sources", ...args, "--dir", shop.folder, "--json"])).stdout);
  expect((await floorwalker(["sources", "--dir", shop.folder])).stdout).toMatch(
    /tracking\.csv: 1 order; 1 minute old\. Waiting\.\n +1 row cannot be tied to one order/,
  );

  await sources("hide", "oar");
  await sources("feature", "jug");
  await sources("assign", "tracking.csv", "fair.csv");
  await sources("remove", join(shop.folder, "exports/returns.md"));

  expect(await sources("products")).toMatchObject([
    { id: "jug", sources: ["list.csv"], isFeatured: true, isHidden: false },
    { id: "oar", isHidden: true },
  ]);
  expect(await sources("list", "tracking")).toMatchObject([{ assignedTo: "fair.csv", unmatchedRows: 0 }]);
  expect([await sources("passages"), idsOf(await shop.search("oar"))]).toEqual([[], []]);
});

test.each([
  [["remove", "nothing.csv"], "No source is called nothing.csv. Nothing was changed."],
  [["hide"], "takes one id"],
  [["assign", "tracking.csv", "list.csv"], "list.csv is not another source of orders"],
])("sources %j says what is wrong", async (args, message) => {
  const shop = await openShop({ files: FILES });

  await expect(floorwalkerHere(["sources", ...args, "--dir", shop.folder])).rejects.toThrow(message);
});
