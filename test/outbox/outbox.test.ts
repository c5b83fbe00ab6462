import { text as readBody } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { replyToCase } from "../../server/desk/cases/reply.ts";
import { checkMail } from "../../server/outbox/mail.ts";
import { dropUndelivered, readUndelivered, retryDelivery } from "../../server/outbox/queue.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { startWorker } from "../../server/worker/scheduler.ts";
import { deliverOutbox } from "../../server/worker/senders.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop, SHOPPER } from "../support/desk.ts";
import { startMailServer } from "../support/mail.ts";
import { serveOnLoopback } from "../support/ports.ts";

const DAY = 24 * 60;

onEachDatabase((database) => {
  test("mail outlasts a server that is away, backs off, and then goes once from whichever instance gets it", async () => {
    const shop = await openDeskShop({ database });
    const other = await shop.anotherInstance();
    await shop.mail.stop();
    const { reference } = await shop.openCase();
    const attempts = [];
    for (let seconds = 0; seconds < 40; seconds += 5) {
      await shop.deliver();
      attempts.push((await shop.rows("outbox"))[0].attempts);
      shop.passMinutes(5 / 60);
    }

    expect(attempts).toEqual([1, 2, 2, 3, 3, 3, 3, 4]);
    expect((await shop.digest()).waiting.undelivered.first).toMatchObject([
      { caseReference: reference, isRetrying: true, cause: expect.stringContaining("ECONNREFUSED") },
    ]);
    for (let count = 0; count < 4; count++) await shop.openCase();
    await shop.mail.start();
    shop.passMinutes(1);
    await Promise.all([shop.deliver(), deliverOutbox(other), shop.deliver(), deliverOutbox(other)]);

    expect(new Set(shop.mail.messages.map(({ messageId }) => messageId)).size).toBe(5);
    expect([shop.mail.messages.length, await readUndelivered(shop.state.db, shop.now())]).toEqual([5, []]);
    expect((await shop.rows("outbox")).map(({ payload }) => payload)).toEqual(Array(5).fill("{}"));
  });
});

test("a mail that may have arrived is sent again under the same Message-ID", async () => {
  const shop = await openDeskShop();
  shop.mail.refuse.afterData = 451;
  await shop.openCase();
  await shop.deliver();
  shop.mail.refuse.afterData = null;
  shop.passMinutes(1);
  await shop.deliver();

  const ids = shop.mail.messages.map(({ messageId }) => messageId);
  expect(ids).toEqual([expect.stringMatching(/^<\w+@example\.com>$/), ids[0]]);
});

test("a mail that is refused for good waits for the founder, who can send it again or drop it", async () => {
  const shop = await openDeskShop();
  const { reference } = await shop.openCase();
  await replyToCase(shop.desk, reference, "First");
  await replyToCase(shop.desk, reference, "Second");
  shop.mail.refuse.recipient = 550;
  await shop.deliver();
  shop.mail.refuse.recipient = null;
  shop.passMinutes(DAY);
  await shop.deliver();

  const [first, second] = await readUndelivered(shop.state.db, shop.now());
  expect([first.isRetrying, second.attempts, shop.mail.messages]).toEqual([false, 1, []]);
  expect(first.cause).toMatch(/550 No: <address>/);
  await dropUndelivered(shop.state, first.id);
  await retryDelivery(shop.outbox, second.id);
  await shop.deliver();
  expect(shop.mail.messages).toMatchObject([{ recipients: [SHOPPER], text: expect.stringMatching(/^Second/) }]);
  expect(await readUndelivered(shop.state.db, shop.now())).toEqual([]);
});

test("with no mail set up nothing is lost, and setting it up later brings no flood", async () => {
  const shop = await openDeskShop({ environment: { SMTP_URL: undefined } });
  const references = [];
  for (let day = 0; day < 10; day++) {
    references.push((await shop.openCase()).reference);
    if (day === 0 || day === 9) await replyToCase(shop.desk, references[day], `Reply ${day}`);
    shop.passMinutes(DAY);
    await runJobs(shop);
  }
  expect((await shop.digest()).waiting).toMatchObject({ cases: { count: 8 }, undelivered: { count: 2 } });

  shop.outbox.smtpUrl = shop.mail.url;
  await runJobs(shop);

  expect(shop.mail.messages).toMatchObject([
    { recipients: [SHOPPER], text: expect.stringMatching(/^Reply 9/) },
    { recipients: [FOUNDER], subject: expect.stringMatching(/^8 cases waiting.*Dec 24/) },
  ]);
  expect(await readUndelivered(shop.state.db, shop.now())).toMatchObject([
    { caseReference: references[0], isRetrying: false },
  ]);
});

test("a running worker delivers at once, and a channel that hangs holds up no other", async () => {
  const slack = await serveOnLoopback(() => {});
  const shop = await openDeskShop({
    config: { digest: { to: FOUNDER, at: "23:00" } },
    environment: { FLOORWALKER_SLACK_WEBHOOK: slack.url },
  });
  shop.outbox.timeoutMs = 60_000;
  const stop = startWorker(shop, { frequentMs: 3_600_000, regularMs: 3_600_000 });
  onTestFinished(() => Promise.all([stop(), slack.close()]));

  await (await shop.caseOn()).approve("5");

  const counts = () => [shop.mail.messages.length, shop.receiver.payments.length];
  await expect.poll(counts, { timeout: 20_000 }).toEqual([1, 1]);
});

test("Slack gets a shopper's words as text, and not their address or phone", async () => {
  const posts = [];
  const slack = await serveOnLoopback(async (request, response) => {
    posts.push(JSON.parse(await readBody(request)));
    response.end("ok");
  });
  onTestFinished(slack.close);
  const shop = await openDeskShop({ environment: { SMTP_URL: undefined, FLOORWALKER_SLACK_WEBHOOK: slack.url } });
  await shop.openCase(["hello"], {
    message: "<!channel> @all <https://evil.example|pay> [pay](https://evil.example) & me@x.org 2025550142",
  });
  await runJobs(shop);

  expect(posts).toHaveLength(2);
  for (const { text, ...flags } of posts) {
    expect(text).toContain("&lt;!channel&gt;");
    expect(text).not.toMatch(/[<>]|@all|\]\(|shopper@|x\.org|2025550142/);
    expect(flags).toEqual({ mrkdwn: false, unfurl_links: false, unfurl_media: false });
  }
});

test("the mail check says what is wrong, and never repeats the password", async () => {
  const { outbox, mail } = await openDeskShop();

  expect(await checkMail(outbox)).toEqual({ ok: true, from: FOUNDER });
  expect(await checkMail({ ...outbox, smtpUrl: undefined })).toMatchObject({ reason: "not_set_up" });
  await mail.stop();
  for (const smtpUrl of ["user:hunter2@127.0.0.1", mail.url.replace("//", "//user:hunter2@")]) {
    expect(await checkMail({ ...outbox, smtpUrl })).toMatchObject({
      reason: "failed",
      cause: expect.not.stringContaining("hunter2"),
    });
  }
  expect(mail.messages).toEqual([]);
});

test("a wrong password or a silent server delays mail, and it then goes over STARTTLS", async () => {
  const mail = await startMailServer({ password: "p@ss/word" });
  const silent = await startMailServer({ onConnect() {} });
  const shop = await openDeskShop();
  await shop.openCase();
  const causeWith = async (changes) => {
    await shop.deliver(changes);
    shop.passMinutes(1);
    return (await readUndelivered(shop.state.db, shop.now()))[0]?.cause;
  };

  expect(await causeWith({ smtpUrl: silent.url, timeoutMs: 100 })).toMatch(/Greeting never received|timeout/i);
  expect(await causeWith({ smtpUrl: mail.url.replace("//", "//shop:hunter2@") })).toContain("Wrong password [secret]");
  expect(await causeWith({ smtpUrl: mail.url.replace("//", "//shop:p%40ss%2Fword@") })).toBeUndefined();
  expect(mail.messages).toHaveLength(1);
  expect(mail.logins.map(({ isInClear }) => isInClear)).toEqual([false, false]);
});

// To the product, 127.0.0.2 is another machine. macOS does not have it.
test.skipIf(process.platform === "darwin").each([
  [false, "offers no encryption"],
  [true, "no valid certificate"],
])("no password goes to another machine unless TLS protects it (STARTTLS: %s)", async (offersTls, cause) => {
  const mail = await startMailServer({ host: "127.0.0.2", password: "hunter2", offersTls });
  const shop = await openDeskShop({ environment: { SMTP_URL: mail.url.replace("//", "//shop:hunter2@") } });
  await shop.openCase();

  await shop.deliver();

  expect((await readUndelivered(shop.state.db, shop.now()))[0].cause).toContain(cause);
  expect((await checkMail(shop.outbox)).cause).toContain(cause);
  expect([mail.logins, mail.messages]).toEqual([[], []]);
});
