import { expect, test } from "vitest";
import { queueAlerts } from "../../server/digest/alerts.ts";
import { buildDigestMail } from "../../server/digest/render.tsx";
import { openDeskShop } from "../support/desk.ts";

const ANSWER = { answer: { ask: "order" } };

async function subjectsAfter(shop, turns) {
  for (let turn = 0; turn < turns; turn++) await shop.shopper(`192.0.2.${turn + 1}`).ask("where is my order");
  await Promise.all([queueAlerts(shop.outbox), queueAlerts(shop.outbox)]);
  await shop.deliver();
  return shop.mail.messages.map(({ subject }) => subject);
}

test("the founder is told once when a call no longer fits the cap, though under 80% of it is spent", async () => {
  const claude = () => ({ ...ANSWER, usage: { output_tokens: 2000 } });
  const shop = await openDeskShop({ claude, config: { caps: { day: 0.004 } } });

  expect(await subjectsAfter(shop, 1)).toEqual([]);
  await subjectsAfter(shop, 2);

  expect(await subjectsAfter(shop, 2)).toEqual(["Claude has stopped. The day's cap has no room for another call"]);
  expect((await shop.digest()).spend.dayMicros).toBeLessThan(0.8 * 4000);
});

test("a refused key is told at the first refusal, and again on the next day that it is refused", async () => {
  const shop = await openDeskShop({ claude: () => ({ status: 401 }) });

  expect(await subjectsAfter(shop, 1)).toEqual(["Claude has stopped. The API key was refused"]);
  expect(shop.mail.messages[0].text).toMatch(/expired.*\/console\/setup\/claude/s);
  expect((await buildDigestMail(shop, "2026-12-15")).html).toContain('/console/setup/claude"');
  shop.passMinutes(24 * 60);
  expect(await subjectsAfter(shop, 0)).toHaveLength(1);
  expect(await subjectsAfter(shop, 1)).toHaveLength(2);
});

test("a fault that can pass is told only when five turns in a row have met it", async () => {
  const shop = await openDeskShop({ claude: [ANSWER, ...Array(5).fill({ status: 400 })] });

  await subjectsAfter(shop, 1);
  shop.passMinutes(1);

  expect(await subjectsAfter(shop, 4)).toEqual([]);
  expect(await subjectsAfter(shop, 1)).toEqual(["Claude has stopped. The API refused the request"]);
});

test("a cap of 0 is the founder's own choice, and is not reported", async () => {
  const shop = await openDeskShop({ claude: () => ANSWER, config: { caps: { day: 0 } } });

  expect(await subjectsAfter(shop, 1)).toEqual([]);
  expect((await shop.rows("turns"))[0].fallback).toBe("day_cap");
});
