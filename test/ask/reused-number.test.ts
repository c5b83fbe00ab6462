import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { paidOrder, SHOPPER } from "../support/desk.ts";
import { feed } from "../support/fixtures.ts";
import { kindsOf, openShop } from "../support/shop.ts";

const exportOf = (fields) => ({ "orders.json": feed({ orders: [paidOrder("#1042", fields)] }) });

onEachDatabase((database) => {
  test("a proof follows its order through an import, and ends when the number becomes somebody else's", async () => {
    const shop = await openShop({ database, files: exportOf() });
    await shop.ask({ order: { number: "1042", email: SHOPPER } });

    await shop.importFiles(exportOf({ status: "delivered" }));
    expect(kindsOf(await shop.ask("where is my order?"))).toEqual(["order"]);
    await shop.importFiles(exportOf({ email: "stranger@example.com" }));
    expect(kindsOf(await shop.ask("where is my order?"))).toEqual(["order_form"]);

    await shop.ask({ order: { number: "1042", email: "stranger@example.com" } });
    expect(kindsOf(await shop.ask("where is my order?"))).toEqual(["order"]);
  });
});
