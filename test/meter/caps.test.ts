import { expect, test } from "vitest";
import { onEachDatabase } from "../support/databases.ts";
import { helpfulModel } from "../support/models.ts";
import { cardsOf, modeOf, openShop } from "../support/shop.ts";

onEachDatabase((database) => {
  test("with no faults, the digest equals the bill to the micro-dollar", async () => {
    const shop = await openShop({ database, claude: helpfulModel });
    const questions = ["mugs", "can I return a mug?", "where is my order", "a steel bottle", "kayaks"];

    await Promise.all(Array.from({ length: 200 }, (_, n) => shop.shopper(`192.0.2.${n}`).ask(questions[n % 5])));

    const { billedMicros, billedCalls } = shop.standIn;
    expect(billedCalls).toBe(200);
    expect((await shop.digest()).spend).toMatchObject({
      dayMicros: billedMicros,
      monthMicros: billedMicros,
      last30DaysMicros: billedMicros,
      calls: billedCalls,
    });
  });
});

test.each(["day", "month", "visitor"])("a %s cap of 0 means no call, and the digest says why", async (cap) => {
  const shop = await openShop({ claude: helpfulModel, config: { caps: { [cap]: 0 } } });

  const parts = await shop.ask("mugs");

  expect([modeOf(parts), cardsOf(parts).length]).toEqual(["direct", 2]);
  expect(shop.standIn.requests).toEqual([]);
  expect((await shop.digest()).fallbacks).toEqual([{ reason: `${cap}_cap`, turns: 1 }]);
});

test("one visitor's cap leaves others alone, covers an IPv6 /64, and opens at the store's midnight", async () => {
  const shop = await openShop({
    claude: (body) => ({ call: ["lookup_order", {}], usage: { output_tokens: body.max_tokens } }),
    config: { caps: { visitor: 0.003 }, store: { timezone: "America/New_York" } },
    now: "2026-12-16T04:50:00Z",
  });
  const modeFor = async (address) => modeOf(await shop.shopper(address).ask("where is my order"));

  expect(await modeFor("2001:db8:0:1::1")).toBe("claude");
  expect(await modeFor("2001:db8:0:1::2")).toBe("direct");
  expect(await modeFor("2001:db8:0:2::1")).toBe("claude");
  shop.passMinutes(10);
  expect(await modeFor("2001:db8:0:1::2")).toBe("claude");
  expect((await shop.digest("2026-12-15")).spend.calls).toBe(2);
});
