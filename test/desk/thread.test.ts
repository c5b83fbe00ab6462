import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { saveSetting } from "../../server/db/settings.ts";
import { listCases, readCase } from "../../server/desk/cases/records.ts";
import { closeCase, replyToCase } from "../../server/desk/cases/reply.ts";
import { forgetPerson } from "../../server/desk/privacy.ts";
import { onEachDatabase } from "../support/databases.ts";
import { FOUNDER, openDeskShop, SHOPPER } from "../support/desk.ts";
import { kindsOf, tempFolder } from "../support/shop.ts";

const PROOF = { order: { number: "1042", email: SHOPPER } };
const DAY_MINUTES = 24 * 60;
const LINK = /^http\S+#floorwalker-thread=(\S+)$/m;

async function openThread({ asked = [PROOF], form, ...options } = {}) {
  const shop = await openDeskShop(options);
  const opened = await shop.openCase(asked, form);
  async function call(path, { token, body, method = body ? "POST" : "GET", address = "192.0.2.7" }) {
    const headers = { "x-forwarded-for": address, ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetch(`${shop.url}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }
  const { token } = await call("cases/token", { body: { conversation: opened.conversation } });
  const mailTo = (address) => shop.mail.messages.filter(({ recipients }) => recipients[0] === address);
  return {
    ...opened,
    shop,
    token,
    call,
    mailTo,
    read: (held = token) => call("thread", { token: held }),
    write: (message, { address, ...more } = {}) => call("thread", { token, address, body: { message, ...more } }),
    linkedToken: (address) => LINK.exec(mailTo(address).at(-1).text)[1],
    async reply(text) {
      await shop.deliver();
      await replyToCase(shop.desk, opened.reference, text);
      await shop.deliver();
    },
  };
}

onEachDatabase((database) => {
  test("the shopper reads the reply and answers it once, and the founder is told of each message", async () => {
    const { shop, reference, read, write, reply, mailTo, linkedToken } = await openThread({ database });
    await reply("Shall I send another?");

    await Promise.all([1, 2, 3].map(() => write("Yes please, go ahead", { after: 2 })));
    await write("My card was 4111 1111 1111 1111");
    await reply("It is on its way.");
    await write("Yes please, go ahead", { after: 2 });

    expect(await read(linkedToken(SHOPPER))).toEqual({
      status: 200,
      reference,
      isClosed: false,
      isMailed: true,
      messages: [
        ["shopper", "The mug came chipped."],
        ["store", "Shall I send another?"],
        ["shopper", "Yes please, go ahead"],
        ["shopper", "My card was [card number]"],
        ["store", "It is on its way."],
      ].map(([author, text]) => ({ author, text, at: new Date(shop.now()).toISOString() })),
    });
    expect(mailTo(FOUNDER).map(({ text }) => /wrote:\n> (.*)/.exec(text)[1])).toEqual([
      "The mug came chipped.",
      "Yes please, go ahead",
      "My card was [card number]",
    ]);
    expect(
      mailTo(SHOPPER)
        .map(({ text }) => text)
        .join(),
    ).not.toMatch(/chipped|go ahead|1042/);
  });

  test("a corrected address gets the unsent and later replies, and the link to the old one stops working", async () => {
    const typo = "shoper@example.com";
    const thread = await openThread({ database, form: { email: typo } });
    const { shop, reference, conversation, call, read, reply, mailTo, linkedToken } = thread;
    await reply("First.");
    const strayToken = linkedToken(typo);
    expect((await read(strayToken)).status).toBe(200);
    shop.mail.refuse.recipient = 550;
    await reply("Second.");
    shop.mail.refuse.recipient = null;

    await call("cases/address", { body: { conversation, email: "another.typo@example.com" } });
    await shop.postCase({ conversation, email: SHOPPER, message: "I mistyped my address." });
    await reply("Third.");

    const firstLines = (address) => mailTo(address).map(({ text }) => text.split("\n")[0]);
    expect([typo, "another.typo@example.com", SHOPPER].map(firstLines)).toEqual([
      ["First."],
      [],
      ["Second.", "Third."],
    ]);
    expect([(await read(strayToken)).status, (await read(linkedToken(SHOPPER))).status]).toEqual([404, 200]);
    expect((await read()).messages, "a correction alone is no message").toHaveLength(5);
    expect(mailTo(FOUNDER)[1].subject).toBe(`New reply address on case ${reference} about #1042`);
  });

  test("a token is stored nowhere, and ends on request, with time, and with its person", async () => {
    const { shop, reference, conversation, token, call, read, linkedToken } = await openThread({ database });
    const another = async () => (await call("cases/token", { body: { conversation } })).token;
    const ended = await another();
    await call("thread/end", { token: ended, method: "POST" });
    expect([(await read(ended)).status, (await read()).status]).toEqual([404, 200]);

    shop.passMinutes(20 * DAY_MINUTES);
    await replyToCase(shop.desk, reference, "Sorry for the wait.");
    const stored = JSON.stringify(await Promise.all(["outbox", "thread_tokens", "cases"].map(shop.rows)));
    await shop.deliver();
    const tokens = [token, linkedToken(SHOPPER)];
    const statuses = () => Promise.all(tokens.map(async (held) => (await read(held)).status));
    expect(tokens.filter((held) => stored.includes(held))).toEqual([]);
    shop.passMinutes(30 * DAY_MINUTES - 1);
    expect(await statuses()).toEqual([200, 200]);
    shop.passMinutes(1);
    expect(await statuses()).toEqual([404, 404]);

    const last = await another();
    await forgetPerson(shop, shop.hash("email", SHOPPER));
    expect([(await read(last)).status, await shop.rows("thread_tokens")]).toEqual([404, []]);
  });
});

test("a thread's token opens nothing else and changes no address, and nothing else opens the thread", async () => {
  const { shop, reference, conversation, token, call, read, write } = await openThread();
  const email = "thief@example.com";

  const refused = await Promise.all([
    call("conversation", { token }),
    call("cases", { body: { conversation: token, email, message: "Hello" } }),
    call("cases/address", { body: { conversation: token, email } }),
    call("cases/token", { body: { conversation: token } }),
    read(conversation),
    read(reference),
  ]);
  await write("Write to me here instead.", { email });

  expect(refused.map(({ status }) => status)).toEqual(Array(6).fill(404));
  expect(kindsOf(await shop.ask("where is my order?", { conversation: token }))).toEqual(["order_form"]);
  expect((await readCase(shop.desk, reference)).email).toBe(SHOPPER);
});

test("a thread's messages are limited in size and rate from any address, but a reply can always be answered", async () => {
  const { shop, reference, write, reply } = await openThread();
  const statusOf = async (message, more) => (await write(message, more)).status;
  expect([await statusOf(" "), await statusOf("x".repeat(2001)), await statusOf("x".repeat(40_000))]).toEqual([
    400, 400, 413,
  ]);

  const statuses = [];
  for (const count of [2, 3, 4, 5, 6]) statuses.push(await statusOf(`${count}`, { address: `203.0.113.${count}` }));
  await reply("Which color?");
  statuses.push(await statusOf("Navy"), await statusOf("Or red"));
  await closeCase(shop.desk, reference);

  expect(statuses).toEqual([200, 200, 200, 200, 429, 200, 429]);
  expect(await write("One more thing")).toMatchObject({ status: 409, error: { code: "case_closed" } });
  expect(await write("Navy"), "a repeat of what did arrive").toMatchObject({ status: 200, isClosed: true });
});

test("an ended conversation opens no order and no case, even when its first turn is sent again", async () => {
  const first = { ...PROOF, requestId: "a-request-id-of-some-length" };
  const { shop, conversation, shopper, call } = await openThread({ asked: [first] });

  await call("conversation/end", { token: conversation, method: "POST" });

  expect((await call("conversation", { token: conversation })).status).toBe(404);
  expect((await call("cases/address", { body: { conversation, email: "next@example.com" } })).status).toBe(404);
  expect(kindsOf(await shopper.ask("where is my order?"))).toEqual(["order_form"]);
  expect(kindsOf(await shopper.ask({ ...first, conversation: null }))).toEqual(["order_form"]);
  expect((await listCases(shop.state.db, "waiting")).cases).toMatchObject([{ orderNumbers: ["#1042"] }]);
});

test.each([
  [{}, "https://ask.example.com/thread?lang=de#"],
  [{ publicUrl: undefined }, "https://shop.example.com/#"],
  [{ publicUrl: undefined, store: {} }, "http://127.0.0.1:8080/thread?lang=de#"],
])("with %j the mail links to %s, in the shopper's language", async (config, page) => {
  const { shop, reply, mailTo } = await openThread({ config, form: { lang: "de-AT" } });
  await saveSetting(shop.state.db, "servedAt", "http://127.0.0.1:8080");

  await reply("Gern.");

  expect(mailTo(SHOPPER)[0].text).toContain(`Gern.\n\nHier lesen und antworten:\n${page}floorwalker-thread=`);
});

test("a case that an earlier release stored becomes a thread with its next reply", async () => {
  const folder = tempFolder();
  cpSync(new URL("../releases/0.2.0", import.meta.url), folder, { recursive: true });
  const shop = await openDeskShop({ folder, files: {}, database: "sqlite" });

  await replyToCase(shop.desk, "TKW4-PKHT", "Has it arrived?");
  await shop.deliver();

  const [, token] = LINK.exec(shop.mail.messages.at(-1).text);
  const thread = await fetch(`${shop.url}/v1/thread`, { headers: { authorization: `Bearer ${token}` } });
  expect((await thread.json()).messages.map(({ text }) => text)).toEqual([
    "The mug came chipped.",
    "The refund is on its way.",
    "Has it arrived?",
  ]);
});

test("no mail is promised by a store that has none set up", async () => {
  const { shopper, read } = await openThread({ environment: { SMTP_URL: undefined } });

  expect((await shopper.transcript()).turns.at(-1).parts[0].text).toMatch(
    /The reply will come here, in this browser\.$/,
  );
  expect((await read()).isMailed).toBe(false);
});

test("a request to cancel or refund is urgent in the form and in the thread, and the founder is told so", async () => {
  const { shop, reference, write, mailTo } = await openThread({ asked: ["hello"] });
  const isUrgent = async (one) => (await readCase(shop.desk, one)).isUrgent;
  await write("Thank you, it is the navy one.");
  expect(await isUrgent(reference)).toBe(false);

  await write("On second thoughts I would like my money back.");
  const letter =
    "Hello there. I hope that you are well. We spoke on Monday. Please cancel the order. Have a good week.";
  const inForm = await shop.openCase(["hello"], { message: letter });
  await shop.deliver();

  expect([await isUrgent(reference), await isUrgent(inForm.reference)]).toEqual([true, true]);
  expect(mailTo(FOUNDER).map(({ subject }) => subject)).toEqual(
    expect.arrayContaining([`Case ${reference} is now urgent`, `Urgent case ${inForm.reference}`]),
  );
});
