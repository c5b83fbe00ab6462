import { sql } from "kysely";
import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { kindsOf, modeOf, openShop } from "../support/shop.ts";
import { changesIn, pageOf, signIn } from "./founder.ts";

const levelsOf = async ({ url }) => (await (await fetch(`${url}/agents.json`)).json()).agents;

onEachDatabase((database) => {
  test("a level holds from the next message, is public, and is logged once", async () => {
    const shop = await openShop({ database, config: { verbs: { tell_shopper: 1 } } });
    const founder = await signIn(shop);

    await Promise.all(["search_catalog", "lookup_order"].map((verb) => founder.post("/verbs", { verb, level: "0" })));
    await founder.post("/verbs", { verb: "lookup_order", level: "0" });

    expect(kindsOf(await shop.ask("mugs"))).toContain("switched_off");
    expect((await levelsOf(shop))[0].verbs).toMatchObject({ search_catalog: 0, lookup_order: 0, tell_shopper: 1 });
    expect((await pageOf(await fetch(`${shop.url}/agents`))).text).toContain("Product search is off.");
    expect((await changesIn(shop)).sort()).toEqual([
      "Moved lookup_order from level 2 to level 0.",
      "Moved search_catalog from level 3 to level 0.",
    ]);
  });

  test("the database refuses to alter the audit log", async () => {
    const shop = await openShop({ database, files: {} });
    await signIn(shop);
    const before = await shop.rows("audit");
    const own =
      database === "postgres" ? "TRUNCATE audit" : "REPLACE INTO audit SELECT id, at, session, action, '' FROM audit";

    for (const statement of ["UPDATE audit SET detail = ''", "DELETE FROM audit", own]) {
      await expect(sql.raw(statement).execute(shop.state.db), statement).rejects.toThrow(/append-only/);
    }
    expect(await shop.rows("audit")).toEqual(before);
  });
});

test("a change that cannot be logged is not made", async () => {
  const shop = await openShop({ files: {} });
  const founder = await signIn(shop);
  await shop.state.db.schema.alterTable("audit").renameTo("elsewhere").execute();

  expect((await founder.post("/verbs", { verb: "quote_policy", level: "0" })).status).toBe(503);
  expect((await levelsOf(shop))[0].verbs.quote_policy).toBe(3);
});

test("a verb cannot be given a level that is not its own, and no other verb can be made", async () => {
  const shop = await openShop({ files: {} });
  const founder = await signIn(shop);
  const before = await levelsOf(shop);

  for (const [verb, level] of [
    ["lookup_order", "3"],
    ["propose_refund", "2"],
    ["refund", "1"],
    ["__proto__", "0"],
    ["quote_policy", ""],
  ]) {
    expect((await founder.post("/verbs", { verb, level })).status, verb).toBe(400);
  }
  expect(await levelsOf(shop)).toEqual(before);
});

test("a pause stops model calls until it is lifted, while code still answers", async () => {
  const shop = await openShop({ claude: [{ call: ["search_catalog", { query: "mug" }] }, { say: "" }] });
  const founder = await signIn(shop);

  expect((await founder.submit("/pause", { paused: "yes" })).buttons).toContain("Resume the model");
  const paused = await shop.ask("mugs");
  expect([modeOf(paused), kindsOf(paused), await shop.rows("ledger")]).toEqual(["direct", ["products"], []]);
  await founder.post("/pause", { paused: "no" });

  expect(modeOf(await shop.ask("mugs"))).toBe("claude");
  expect((await changesIn(shop)).sort()).toEqual(["Paused the model.", "Resumed the model."]);
});

test("/agents lists every verb that /agents.json does, and what does not exist", async () => {
  const shop = await openShop({ files: {} });

  const { text } = await pageOf(await fetch(`${shop.url}/agents`));

  for (const verb of (await levelsOf(shop)).flatMap(({ verbs }) => Object.keys(verbs))) expect(text).toContain(verb);
  expect(text).toMatch(/What does not exist at any level.*Refund/);
});
