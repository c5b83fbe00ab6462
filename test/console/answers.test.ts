import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { storeFile } from "../../server/db/store.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { onEachDatabase } from "../support/databases.ts";
import { openDeskShop } from "../support/desk.ts";
import { POLICY } from "../support/fixtures.ts";
import { kindsOf, openShop, partOf } from "../support/shop.ts";
import { changesIn, signIn } from "./founder.ts";

const QUESTION = "Do you offer gift wrapping?";
const ANSWER = "Yes: *any* item, for <$2 & free over $50.\n# Not on Sundays.";

async function publish(founder, fields) {
  const form = (await founder.page("/answers/new")).fields;
  const draft = { ...form, question: QUESTION, text: ANSWER, ...fields };
  return { draft, page: await founder.submit("/answers", draft) };
}

const quoted = async (shop) => partOf(await shop.shopper().ask(QUESTION), "quote");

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
