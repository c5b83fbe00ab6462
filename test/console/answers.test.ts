import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { storeFile } from "../../server/db/store.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop } from "../support/desk.ts";
import { feed, POLICY } from "../support/fixtures.ts";
import { kindsOf, lastAnswer, openShop, partOf } from "../support/shop.ts";
import { changesIn, signIn } from "./founder.ts";

const QUESTION = "Do you offer gift wrapping?";
const ANSWER = "Yes: *any* item, for <$2 & free over $50.\n# Not on Sundays.";

async function publish(founder, fields) {
  const form = (await founder.page("/answers/new")).fields;
  const draft = { ...form, question: QUESTION, text: ANSWER, ...fields };
  return { draft, page: await founder.submit("/answers", draft) };
}

const quoted = async (shop) => partOf(await shop.shopper().ask(QUESTION), "quote");

test("a tab that was left open changes only what was edited in it", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const { draft } = await publish(founder);
  const oldTab = { ...(await founder.page(`/answers/${draft.id}`)).fields, text: ANSWER };

  await founder.post("/answers", { ...oldTab, text: "No longer." });
  await founder.post("/answers", { ...oldTab, question: "Can you wrap a gift?" });

  expect(await shop.rows("answers")).toMatchObject([{ question: "Can you wrap a gift?", text: "No longer." }]);
});

onEachDatabase((database) => {
  test("an answer is quoted word for word at once, and can be edited and withdrawn", async () => {
    const shop = await openShop({ database });
    const founder = await signIn(shop);
    await shop.ask(QUESTION);
    const form = await founder.page((await founder.page("/answers")).links[QUESTION]);
    expect(form.fields.question).toBe(QUESTION);
    const draft = { ...form.fields, text: ANSWER.replace("\n", "\r\n") };

    await founder.post("/answers", draft);
    await founder.post("/answers", draft);
    expect(await quoted(shop)).toMatchObject({ heading: QUESTION, text: ANSWER });
    expect((await shop.digest()).unanswered).toEqual([]);

    await founder.post("/answers", { ...draft, text: "No longer." });
    expect((await quoted(shop)).text).toBe("No longer.");

    await founder.post("/answers/withdraw", { id: draft.id });
    expect((await quoted(shop))?.heading).not.toBe(QUESTION);
    expect((await shop.digest()).unanswered).toMatchObject([{ question: QUESTION }]);
    expect(await changesIn(shop)).toHaveLength(3);
  });

  test("one question has one live answer, and the founder decides on one that is only similar", async () => {
    const shop = await openShop({ database });
    const founder = await signIn(shop);
    const live = async () => (await shop.rows("answers")).filter((one) => !one.withdrawn_at).map(({ text }) => text);
    const raced = await Promise.all(["A", "B", "C"].map((text) => publish(founder, { text })));
    expect(await live()).toHaveLength(1);

    const again = await publish(founder, { question: "do you offer Gift-wrapping", text: "D" });
    expect([again.page.text, await live()]).toEqual([expect.stringContaining("earlier answer"), ["D"]]);
    await founder.post("/answers", raced[0].draft);
    expect(await live(), "a withdrawn one that is published again").toEqual(["A"]);

    const similar = await publish(founder, { question: "Is gift wrapping available?", text: "Typed with care" });
    expect([similar.page.text, await live()]).toEqual([expect.stringContaining("Typed with care"), ["A"]]);
    await founder.post("/answers", { ...similar.draft, choice: "replace" });
    expect(await live()).toEqual(["Typed with care"]);
    await publish(founder, { question: "Where is gift wrapping available?", text: "E", choice: "keep" });
    expect(await live()).toHaveLength(2);
  });

  test("another instance has it after its worker's next round", async () => {
    const shop = await openDeskShop({ database });
    const other = await shop.anotherInstance();

    await publish(await signIn(shop));
    await runJobs(other);

    expect(other.store.all("SELECT record ->> 'heading' AS heading FROM passages")).toContainEqual({
      heading: QUESTION,
    });
  });
});

test("a question about the catalog gets its answer too, and one about a product only for that product", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  async function askAbout(title) {
    const shopper = shop.shopper();
    await shopper.ask(`Tell me about the ${title}`);
    return shopper.ask("Is it recyclable?");
  }
  await shop.ask("Do you sell kayaks?");
  await askAbout("Harbor Mug");
  const { links } = await founder.page("/answers");

  for (const [question, text] of Object.entries({ "Do you sell kayaks?": "From May.", "Is it recyclable?": "Yes." })) {
    await founder.post("/answers", { ...(await founder.page(links[question])).fields, text });
  }

  expect(partOf(await shop.shopper().ask("do you have kayaks"), "quote").text).toBe("From May.");
  expect(partOf(await askAbout("Harbor Mug"), "quote")).toMatchObject({ heading: "Harbor Mug: Is it recyclable?" });
  expect(kindsOf(await askAbout("Trail Bottle"))).not.toContain("quote");
});

test("it outlives an import that replaces everything", async () => {
  const shop = await openShop();
  await publish(await signIn(shop));

  await shop.importFiles({ "other.md": POLICY }, { replace: true });

  expect((await quoted(shop)).text).toBe(ANSWER);
});

test("it leaves the demo's records in place, and the demo can start again", async () => {
  const shop = await openShop({ files: {} });
  const loadDemo = () => shop.importFiles({ "policy.md": POLICY }, { isSample: true });
  await loadDemo();

  await publish(await signIn(shop));

  expect(kindsOf(await shop.ask("Can I return printed items?"))).toContain("quote");
  await loadDemo();
  expect((await quoted(shop)).text).toBe(ANSWER);
});

test("while an import holds the records, it is saved without waiting and published by the worker", async () => {
  const shop = await openShop();
  const importer = new Database(storeFile(shop.folder));
  importer.exec("BEGIN IMMEDIATE");

  const { page } = await publish(await signIn(shop));
  importer.close();

  expect(page.text).toContain("within ten minutes");
  await runJobs(shop);
  expect((await quoted(shop)).text).toBe(ANSWER);
});

test("a blank or overlong answer is refused, and what was typed is still in the form", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);

  const blank = await publish(founder, { text: " \u0000\r\n" });
  const long = await publish(founder, { text: "x".repeat(4001) });

  expect(blank.page).toMatchObject({ status: 400, text: expect.stringContaining("Your answer: fill this in") });
  expect(long.page.text).toMatch(/keep it to 4,000 characters.*x{4001}/);
  expect(long.page.fields.question).toBe(QUESTION);
  expect(await shop.rows("answers")).toEqual([]);
});

test("a question stays listed until asking it again would get an answer", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const listed = async () => (await shop.digest()).unanswered.map(({ question }) => question).sort();
  for (const question of ["Do you sell kayaks?", "purple telescopes"]) await shop.shopper().ask(question);
  const { fields } = await founder.page((await founder.page("/answers")).links["Do you sell kayaks?"]);

  const missed = await founder.submit("/answers", { ...fields, question: "Boats", text: "We have none." });
  expect(missed.text).toContain("does not find it yet");
  expect(await listed()).toEqual(["Do you sell kayaks?", "purple telescopes"]);

  await founder.post("/answers", { ...fields, text: "We have none." });
  expect(await listed()).toEqual(["purple telescopes"]);

  await shop.importFiles({ "more.json": feed({ products: [{ id: "t", title: "Purple Telescope", price: "90" }] }) });
  expect(await listed()).toEqual([]);
  expect(await shop.rows("turns"), "asking again leaves no turn").toHaveLength(2);
});

test("an answer about one product leaves the same question listed for another", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  for (const title of ["Harbor Mug", "Trail Bottle"]) await lastAnswer(shop, [title, "Is it recyclable?"]);
  const headings = [];

  for (const times of [2, 1]) {
    expect((await shop.digest()).unanswered).toMatchObject([{ times }]);
    const { fields } = await founder.page((await founder.page("/answers")).links["Is it recyclable?"]);
    await founder.post("/answers", { ...fields, text: "Yes." });
    headings.push(fields.question);
  }

  expect((await shop.digest()).unanswered).toEqual([]);
  expect(headings.sort()).toEqual(["Harbor Mug: Is it recyclable?", "Trail Bottle: Is it recyclable?"]);
});

test("what Claude could not answer is not taken as answered because code finds something", async () => {
  const shop = await openShop({ claude: [{ answer: { lead: "no_products" } }] });
  await shop.ask("mugs");

  expect((await shop.digest()).unanswered).toMatchObject([{ question: "mugs" }]);
});

test("the very question that the founder answered gets that answer alone, unless it leans on a product or an order", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const questions = [QUESTION, "Is the Harbor Mug oven safe?", "Is it lead free?", "Where is my order?"];
  for (const question of questions) await publish(founder, { question, text: "As I wrote it." });

  for (const question of ["do you offer gift-wrapping", "is the harbor mug oven safe"]) {
    const parts = await lastAnswer(shop, ["mugs", question]);
    const { text, closest, others } = partOf(parts, "quote");
    expect([kindsOf(parts), text, closest, others]).toEqual([["quote"], "As I wrote it.", undefined, undefined]);
  }
  expect(partOf(await shop.shopper().ask("Is there gift wrapping?"), "quote").closest).toBe(true);
  expect(kindsOf(await lastAnswer(shop, ["Harbor Mug", "Is it lead free?"]))).not.toEqual(["quote"]);
  expect(kindsOf(await shop.shopper().ask("Where is my order?"))).toContain("handoff");
});
