import { expect, test } from "vitest";
import { refreshOpenCases } from "../../server/desk/cases/open.ts";
import { replyToCase } from "../../server/desk/cases/reply.ts";
import { queueAlerts } from "../../server/digest/alerts.ts";
import { buildDigestMail } from "../../server/digest/render.tsx";
import { queueDueDigests } from "../../server/digest/schedule.ts";
import { reserve, settle } from "../../server/meter/ledger.ts";
import { deliverOutbox } from "../../server/worker/senders.ts";
import { floorwalker } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop, paidOrder } from "../support/desk.ts";
import { startMailServer } from "../support/mail.ts";
import { tempFolder } from "../support/shop.ts";

const DAY = 24 * 60;
const NEW_YORK = { store: { timezone: "America/New_York" } };

const daysQueued = async (shop) => (await shop.rows("outbox")).map(({ id }) => id.slice(-5)).toSorted();

function hold(shop, day, micros) {
  const times = { reserved_at: 0, expires_at: Number.MAX_SAFE_INTEGER };
  const request = { day, visitor: "v", turn_id: "t", model: "m", hold_micros: micros, ...times };
  return reserve(shop.state, { month: 1e12, day: 1e12, visitor: 1e12 }, request);
}

const spend = async (shop, day, micros) => settle(shop.state.db, await hold(shop, day, micros), { outcome: "cut" });

onEachDatabase((database) => {
  test("the digest leads with what waits, then spend, then what was asked and refused", async () => {
    const shop = await openDeskShop({ database });
    await spend(shop, "2026-12-09", 600_000);
    await spend(shop, "2026-12-15", 50_000);
    const { reference } = await shop.openCase(["cancel my order"], {
      message: "<img src=x onerror=alert(1)>\nNothing.",
    });
    await (await shop.caseOn()).approve("42");
    for (const question of ["kayak", "do you sell kayaks?", "kayak", "telescopes"]) await shop.ask(question);
    await shop.ask({ order: { number: "1042", email: "wrong@example.com" } });
    await shop.state.db.updateTable("turns").set({ rating: "down" }).where("message", "=", "telescopes").execute();
    await shop.deliver();

    expect(await shop.digest()).toMatchObject({
      waiting: { cases: { count: 2, first: [{ reference, isUrgent: true }, { orderNumbers: ["#1042"] }] } },
      // $0.65 in six and a half days, with sixteen and a half to go.
      spend: {
        dayMicros: 50_000,
        monthMicros: 650_000,
        perConversationMicros: 16_667,
        projectedMonthMicros: 2_300_000,
      },
      conversations: { count: 3, turns: 7, claudeTurns: 0, directTurns: 7 },
      refunds: [{ amountText: "$42.00", state: "paid" }],
      unanswered: [
        { question: "kayak", times: 3, alike: ["do you sell kayaks?"] },
        { question: "telescopes", times: 1 },
      ],
      ratings: { up: 0, down: 1, latestDown: [{ question: "telescopes" }] },
      refusals: [{ guard: "proof", count: 1 }],
    });
    const { subject, text, html } = await buildDigestMail(shop, "2026-12-15");
    expect(subject).toBe("2 cases waiting, $0.0500 spent (Tue, Dec 15 so far)");
    expect(text).toMatch(/Needs you\n {2}Urgent: “<img src=x onerror=alert\(1\)> Nothing\.”.*Model spend.*Unanswered/s);
    expect(html).toContain("&lt;img src=x");
    expect(html).not.toContain("<img");
    expect(html).toContain(`href="https://ask.example.com/console/cases/${reference}"`);
  });

  test("the first digest is for the day on which the store was installed, by its own calendar", async () => {
    const now = "2026-12-14T23:00:00Z";
    const shop = await openDeskShop({ database, now, installedAt: now, config: { store: { timezone: "Asia/Tokyo" } } });

    await queueDueDigests(shop.outbox);
    expect(await daysQueued(shop)).toEqual([]);
    shop.passMinutes(DAY);
    await queueDueDigests(shop.outbox);
    expect(await daysQueued(shop)).toEqual(["12-15"]);
  });

  test.each([
    ["forward over its hour", "2027-03-13T12:00:00Z", "02:30", ["03-12", "03-13", "03-14"]],
    ["back through its hour", "2026-10-31T12:00:00Z", "01:30", ["10-30", "10-31", "11-01"]],
  ])("two instances send each day once when the clocks go %s", async (_, now, at, days) => {
    const shop = await openDeskShop({ database, now, config: { ...NEW_YORK, digest: { to: FOUNDER, at } } });
    const instances = [shop, await shop.anotherInstance()];
    for (let minutes = 0; minutes <= 2 * DAY; minutes += 40) {
      await Promise.all(instances.map(({ outbox }) => queueDueDigests(outbox)));
      shop.passMinutes(40);
    }
    await Promise.all(instances.map((instance) => deliverOutbox(instance)));

    expect([await daysQueued(shop), shop.mail.messages.length]).toEqual([days, 3]);
  });
});

test("a digest waits for the store's hour, and missed days are caught up without a month of empty ones", async () => {
  const shop = await openDeskShop({ now: "2026-12-02T11:59:00Z", config: NEW_YORK });
  const after = async (minutes) => {
    shop.passMinutes(minutes);
    await queueDueDigests(shop.outbox);
    return daysQueued(shop);
  };

  expect(await after(0)).toEqual([]);
  expect(await after(1)).toEqual(["12-01"]);
  expect(await after(2 * DAY)).toEqual(["12-01", "12-02", "12-03"]);
  expect(await after(-DAY)).toHaveLength(3);
  shop.passMinutes(DAY);
  await shop.ask("mugs");
  const lastWeek = ["12-17", "12-18", "12-19", "12-20", "12-21", "12-22", "12-23"];
  expect((await after(20 * DAY)).slice(3)).toEqual(["12-04", ...lastWeek]);
  expect(await after(-19 * DAY), "a clock that was put right").toHaveLength(11);
  expect(await after(DAY)).toContain("12-05");
});

test("80% of a cap is told once, on what was spent and not on what is held", async () => {
  const shop = await openDeskShop({ config: { caps: { day: 1, month: 2 } } });
  const subjects = async () => {
    await Promise.all([queueAlerts(shop.outbox), queueAlerts(shop.outbox)]);
    await shop.deliver();
    return shop.mail.messages.map(({ subject }) => subject);
  };
  await spend(shop, "2026-12-15", 799_999);
  await hold(shop, "2026-12-15", 100_000);
  expect(await subjects()).toEqual([]);
  await spend(shop, "2026-12-15", 1);
  expect(await subjects()).toEqual(["Model spend is at 80% of the day's cap"]);
  await spend(shop, "2026-12-14", 900_000);
  expect((await subjects()).slice(1)).toEqual(["Model spend is at 85% of the month's cap"]);
});

test("a refund that was approved and then not paid needs the founder, until they approve another", async () => {
  const shop = await openDeskShop({ script: [422] });
  const { approve } = await shop.caseOn();
  const needs = async () => (await buildDigestMail(shop, "2026-12-16")).text.split("Model spend")[0];
  await approve("42");
  await shop.deliver();
  shop.passMinutes(DAY);

  expect(await needs()).toMatch(/\$42\.00 refund for #1042 was not paid\.\s+The receiver declined/);
  await approve("40");
  expect(await needs()).not.toContain("was not paid");
});

test("a sentence that was held back many times is listed once", async () => {
  const shop = await openDeskShop();
  for (const question of ["mugs", "totes", "pens"]) await shop.ask(question);
  await shop.state.db.updateTable("turns").set({ held_prose: "It ships free." }).execute();

  const { text } = await buildDigestMail(shop, "2026-12-15");

  expect(text).toContain("Not shown to shoppers (3 sentences by Claude)\n  “It ships free.”\n\n");
});

test("a paid order that has stopped moving is listed from a fresh export, and never from an old one", async () => {
  const placed = (number, day, fields) =>
    paidOrder(number, { status: "processing", placedAt: `2026-${day}T12:00:00Z`, ...fields });
  const orders = [
    placed("#1", "12-03"),
    placed("#2", "12-03", { status: "shipped" }),
    placed("#3", "12-03", { paid: false }),
    placed("#4", "12-03", { status: "partly_shipped", shippedAt: "2026-12-10T12:00:00Z" }),
    placed("#5", "06-01"),
    placed("#6", "12-11"),
  ];
  const shop = await openDeskShop({ orders });
  const stalled = async () => (await shop.digest()).waiting.stalledOrders.first;

  expect(await stalled(), "imported today, but made four days ago").toEqual([]);
  await shop.importOrders([...orders, placed("#7", "12-15")]);
  expect(await stalled()).toMatchObject([{ number: "#1", days: 12 }]);
  shop.passMinutes(3 * DAY);
  expect(await stalled()).toEqual([]);
  expect((await buildDigestMail(shop, "2026-12-17")).text).toContain("Stale: orders.json is 3 days old.");
});

test("each unconfirmed refund has its own line, however many mails bounced before it", async () => {
  const shop = await openDeskShop({ orders: [paidOrder("#1"), paidOrder("#2")], script: [500, 500] });
  await shop.mail.stop();
  const cases = [await shop.caseOn("1"), await shop.caseOn("2")];
  shop.passMinutes(1);
  for (const { approve } of cases) await approve("42");
  await shop.deliver();

  const { text } = await buildDigestMail(shop, "2026-12-15");

  expect(text.match(/Refund: .*has not been confirmed/g)).toEqual(
    expect.arrayContaining([expect.stringContaining("#1"), expect.stringContaining("#2")]),
  );
  expect(text).toMatch(/Unsent: .*not gone out/);
});

test("digest --send says why it failed, sends on the next try, and then no more", async () => {
  const mail = await startMailServer();
  const folder = tempFolder({ "floorwalker.yaml": `digest: { to: ${FOUNDER} }` });
  const send = (SMTP_URL) => floorwalker(["digest", "--send", "--json", "--dir", folder], { SMTP_URL });

  expect(await send("")).toMatchObject({ code: 1, stderr: expect.stringContaining("No mail server is set up") });
  await mail.stop();
  expect(await send(mail.url)).toMatchObject({ code: 1, stderr: expect.stringMatching(/^The digest could not.*\n$/) });
  await mail.start();
  const sent = await send(mail.url);
  expect([sent.stderr, JSON.parse(sent.stdout).spend.dayMicros]).toEqual(["Sent by mail.\n", 0]);
  expect(await send(mail.url)).toMatchObject({ code: 0, stderr: "This digest was already sent by mail.\n" });
  expect(mail.messages).toMatchObject([
    { subject: expect.stringMatching(/^1 thing to check/), html: expect.stringContaining("Last 30 days") },
  ]);
});

test("a case has waited since it first needed the founder, however often the shopper asks again", async () => {
  const shop = await openDeskShop();
  const { reference, conversation, shopper } = await shop.openCase();
  const waited = async () => /waiting (.*)/.exec((await buildDigestMail(shop, "2026-12-15")).text)[1];
  shop.passMinutes(3 * DAY);

  await shop.postCase({ conversation, message: "Is anyone there?" });
  expect(await waited()).toBe("3 days");
  shop.passMinutes(1);
  await shopper.ask("cancel my order");
  await refreshOpenCases(shop.desk);
  expect(await waited()).toBe("3 days");
  await replyToCase(shop.desk, reference, "Which order?");
  shop.passMinutes(DAY);
  await shop.postCase({ conversation, message: "The last one." });
  shop.passMinutes(5);
  expect(await waited()).toBe("5 minutes");
});
