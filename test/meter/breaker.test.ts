import { expect, test, vi } from "vitest";
import { helpfulModel } from "../support/models.ts";
import { kindsOf, modeOf, openShop } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

test("after five failures in a row, only one call is paid for in each pause, and the pause grows", async () => {
  let isDown = true;
  const shop = await openShop({ claude: (body) => (isDown ? { say: "Hi", fault: "cut" } : helpfulModel(body)) });
  const callsAfter = async (minutes) => {
    shop.passMinutes(minutes);
    for (let turns = 0; turns < 7; turns++) expect(kindsOf(await shop.ask("mugs"))).toEqual(["products"]);
    return shop.standIn.requests.length;
  };

  expect([await callsAfter(0), await callsAfter(0.5), await callsAfter(0.5), await callsAfter(0.5)]).toEqual([
    5, 6, 6, 7,
  ]);
  expect((await shop.rows("turns")).every(({ fallback }) => fallback === "api_down")).toBe(true);
  isDown = false;
  shop.passMinutes(10);
  expect([modeOf(await shop.ask("mugs")), modeOf(await shop.ask("mugs"))]).toEqual(["claude", "claude"]);
});

test("requests that the API calls bad do not switch Claude off for other shoppers", async () => {
  const shop = await openShop({
    claude: (body) => (JSON.stringify(body.messages).includes("odd") ? { status: 400 } : helpfulModel(body)),
  });
  for (let turns = 0; turns < 6; turns++) await shop.ask("odd mugs");

  expect(modeOf(await shop.shopper("192.0.2.9").ask("mugs"))).toBe("claude");
});

test("at the deadline direct mode answers, and the slow call is still settled at its real cost", async () => {
  const { until, release } = heldBack();
  const shop = await openShop({ claude: [{ until, call: ["search_catalog", { query: "bottle" }] }], deadlineMs: 50 });

  const parts = await shop.ask("mugs");
  release();

  expect([kindsOf(parts), modeOf(parts)]).toEqual([["products"], "direct"]);
  await vi.waitFor(async () => expect(await shop.rows("ledger")).toMatchObject([{ outcome: "usage" }]), 10_000);
  expect(await shop.rows("turns")).toMatchObject([{ fallback: "too_slow" }]);
});
