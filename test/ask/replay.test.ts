import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { kindsOf, modeOf, openShop } from "../support/shop.ts";

const request = { message: "mugs", requestId: "5f1c0a9e7b3d4c2a8e6f0b1d3c5a7e9f" };

onEachDatabase((database) => {
  test("a repeated request gets the first answer and costs nothing, even while the first is running", async () => {
    const shop = await openShop({ database, claude: helpfulModel });

    const together = await Promise.all([1, 2, 3].map(() => shop.shopper("192.0.2.1").ask(request)));
    const later = await shop.ask({ ...request, conversation: together[0][0].id });

    for (const parts of together) expect(parts).toEqual(later);
    expect(shop.standIn.requests).toHaveLength(1);
    expect((await shop.transcript()).turns).toMatchObject([{ message: "mugs", parts: later.slice(1) }]);
  });
});

test("another visitor who sends the same requestId gets a conversation of their own", async () => {
  const shop = await openShop();
  const first = await shop.shopper("192.0.2.1").ask({ ...request, message: "#1042 shopper@example.com" });
  const second = await shop.shopper("192.0.2.2").ask(request);
  expect([kindsOf(first), kindsOf(second)]).toEqual([["order"], ["products"]]);
  expect(second[0].id).not.toBe(first[0].id);
});

test("a repeated wrong proof is one attempt", async () => {
  const shop = await openShop();
  const guess = { order: { number: "1", email: "a@example.com" }, requestId: request.requestId };
  for (let n = 0; n < 7; n++) expect(kindsOf(await shop.ask(guess))).toContain("order_not_found");
});

test("when the first attempt died, the second is answered without paying again", async () => {
  const shop = await openShop({ claude: helpfulModel });
  await shop.ask(request);
  await shop.state.db.updateTable("turns").set({ parts: null }).execute();
  shop.passMinutes(2);

  const parts = await shop.ask(request);

  expect([kindsOf(parts), modeOf(parts), shop.standIn.requests.length]).toEqual([["products"], "direct", 1]);
});

test("an unknown conversation starts a new one, under an id that the server chose", async () => {
  const [{ id }] = await (await openShop()).ask({ message: "mugs", conversation: "my-own-id" });
  expect(id).toMatch(/^[\w-]{43}$/);
});
