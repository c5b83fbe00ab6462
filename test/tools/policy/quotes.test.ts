import { expect, test } from "vitest";
import { pageOfAnswers } from "../../../server/sources/founder-answers.ts";
import { importFrom } from "../../../server/sources/import.ts";
import { WORDS_ALONE } from "../../../tools/meaning.ts";
import { openPolicies } from "../../../tools/policy/queries.ts";
import { quotePolicy } from "../../../tools/policy/quote-policy.ts";
import { testBothWays } from "../../support/embeddings.ts";
import { quotesIn } from "../../support/policy.ts";
import { kindsOf, openShop } from "../../support/shop.ts";

const HELP = `---
url: /pages/help
---
# Help

## Delivery times

Orders take 3 to 5 business days to arrive.

## Shipping rates

Shipping is free on orders over $50.*

## International orders

We ship worldwide. The recipient pays any import duties.

## Returns

You can return unused goods within 30 days of delivery.

## Refunds

Refunds are issued to the original payment method within 7 days.

## Damaged goods

Send us a photo of anything that is damaged, and we will replace it.

## Do you offer gift wrapping?

Not at present.

## Contact

Write to help@example.com.

*Furniture always costs $40 to deliver.
`;

const policiesAt = (shop) => openPolicies(shop.store, { url: "https://shop.example.com", currency: "USD" });
const run = (shop, input) => quotePolicy.call(input, { policies: policiesAt(shop), meaning: WORDS_ALONE });
const openHelp = (files) => openShop({ files: { "help.md": HELP, ...files } });

test("a question finds its passage in other words, with slips, and in other languages", async () => {
  const policies = policiesAt(await openHelp());
  const wanted = {
    "when will it get here": "Delivery times",
    "what is the postage going to cost": "Shipping rates",
    "im in Norway": "International orders",
    "will I be stung at the border": "International orders",
    "changed my mind, how long do I have": "Returns",
    retrun: "Returns",
    "when is the money back on my card": "Refunds",
    "can I send it back, it came shattered": "Damaged goods",
    "quand serai-je remboursé ?": "Refunds",
    "llegó roto": "Damaged goods",
    "Wie hoch sind die Versandkosten?": "Shipping rates",
  };
  const found = Object.keys(wanted).map((question) => [question, policies.match(question)[0]?.passage.heading]);
  expect(Object.fromEntries(found)).toEqual(wanted);
});

test("a page in the shopper's language comes before its translation", async () => {
  const french = "# Aide\n\n## Remboursements\n\nNous vous remboursons dans les 7 jours, sur la carte de la commande.";
  const policies = policiesAt(await openHelp({ "aide.md": french }));
  const pageFor = (question) => policies.match(question)[0].passage.page;
  expect([pageFor("quand est-ce que je suis remboursé"), pageFor("when do I get my refund")]).toEqual(["Aide", "Help"]);
});

test("direct mode labels its quote, links to its place, and offers other sections that a click opens", async () => {
  const shop = await openHelp();

  const parts = await shop.ask("how long do refunds take?");

  expect(kindsOf(parts)).toEqual(["quote", "handoff"]);
  const [{ others, ...quote }] = quotesIn(parts);
  expect(quote).toMatchObject({
    heading: "Refunds",
    closest: true,
    url: "https://shop.example.com/pages/help#:~:text=Refunds%20are%20issued%20to%20the%20original%20payment%20method",
  });
  expect(others.length).toBeLessThanOrEqual(5);
  const { id } = others.find(({ heading }) => heading === "Returns");
  expect(quotesIn(await shop.ask({ click: { type: "passage", id } }))[0].text).toContain("within 30 days");
});

test("pages that contradict each other are both quoted", async () => {
  const shop = await openHelp({ "old.md": "# Terms\n\n## Refunds\n\nRefunds are issued to your bank within 20 days." });
  const pages = quotesIn(await shop.ask("how long do refunds take?")).map(({ page }) => page);
  expect(pages.toSorted()).toEqual(["Help", "Terms"]);
});

test("a footnote follows its rule as a quote of its own, and the model reads it with the rule", async () => {
  const shop = await openHelp();
  const { id, text } = (await run(shop, { query: "rates" })).view.passages.find(
    ({ heading }) => heading === "Shipping rates",
  );
  const texts = ["Shipping is free on orders over $50.*", "*Furniture always costs $40 to deliver."];

  expect(text).toBe(texts.join("\n"));
  expect(quotesIn(await shop.ask({ click: { type: "passage", id } })).map((quote) => quote.text)).toEqual(texts);
  expect(quotesIn(await shop.ask("is shipping free?")).map((quote) => quote.text)).toEqual(texts);
});

test("of an overlong section direct mode quotes the stretch that answers, with its footnote, and offers the whole", async () => {
  const filler = "Our beds are made by hand from seasoned oak. ".repeat(30);
  const rule = "Repairs* are free for five years. However, scratches are excluded.";
  const shop = await openShop({
    files: { "beds.md": `## Warranty\n\n${filler}${filler}\n\n${rule}\n\n${filler}\n\n*Frames only.` },
  });

  const quotes = quotesIn(await shop.ask("does the warranty pay for repairs?"));

  const shown = quotes.map(({ text }) => text).join("\n");
  expect(shown.length).toBeLessThanOrEqual(2000);
  expect(shown).toContain(rule);
  expect(shown).toContain("*Frames only.");
  expect(quotes.at(-1).others[0].id).toBe(quotes[0].id);
});

test("a size chart that is a picture has a whole address, and its quote links to the section's anchor", async () => {
  const html =
    '<link rel="canonical" href="/pages/fit"><h2 id="tees">Size chart</h2><img src="../img/tees.png" alt="Tees">';
  const shop = await openShop({ files: { "fit.html": html } });
  expect(quotesIn(await shop.ask("size chart?"))).toMatchObject([
    {
      url: "https://shop.example.com/pages/fit#tees",
      blocks: [{ kind: "picture", url: "https://shop.example.com/img/tees.png", alt: "Tees" }],
    },
  ]);
});

testBothWays("the founder's answers are passages like any other", async (hasModel) => {
  const shop = await openShop({ hasModel });
  const page = pageOfAnswers("Answers", [
    { question: "do you offer gift wrapping", answer: "Yes, from <b>May</b>." },
    { question: "Can I bring my dog to the showroom?", answer: "On a lead." },
    { question: "Are mugs on sale?", answer: "Not at the moment." },
    { question: "Is the Harbor Mug lead free?", answer: "Its glaze has none." },
    { question: "Is express shipping free for large orders to Canada?", answer: "Yes, it is free." },
  ]);
  async function* read() {
    yield { kind: "policy", entries: [{ type: "page", page }] };
  }
  await importFrom([{ id: "answers", name: "answers", read }], { folder: shop.folder, hash: shop.hash, now: 0 });
  const textsFor = async (question, extra) =>
    quotesIn(await shop.shopper().ask(question, extra)).map(({ text }) => text);

  expect(await textsFor("could you gift wrap it?")).toEqual(["Yes, from <b>May</b>."]);
  expect(await textsFor("are dogs allowed in your showroom")).toEqual(["On a lead."]);
  expect(await textsFor("are mugs on sale?")).toEqual(["Not at the moment."]);
  expect(await textsFor("is it lead free?", { page: "https://shop.example.com/products/harbor-mug" })).toEqual([
    "Its glaze has none.",
  ]);
  expect(await textsFor("is express shipping free for large orders to Canada?")).toEqual(["Yes, it is free."]);
  expect(kindsOf(await shop.shopper().ask("Do you sell mugs?"))).toEqual(["products"]);
  for (const other of ["large orders to Mexico", "small orders to Canada"]) {
    expect(await textsFor(`is express shipping free for ${other}?`), other).not.toContain("Yes, it is free.");
  }
});

test("a changed page is in the next answer, and a page that is imported unchanged leaves the model's view as it was", async () => {
  const shop = await openHelp({ "terms.md": "## Law\n\nThe courts of Maine decide." });
  const viewFor = async (query) => JSON.stringify((await run(shop, { query })).view);
  const before = await viewFor("returns");

  await shop.importFiles({ "help.md": HELP });
  expect(await viewFor("anything else")).toBe(before);

  await shop.importFiles({ "help.md": HELP.replace("30 days", "60 days") });
  expect(await viewFor("returns")).not.toContain("30 days");
  expect(quotesIn(await shop.ask("what is your return policy?"))[0].text).toContain("60 days");
});

test("past the budget, the model gets the likeliest passages and their page, and is told that there are more", async () => {
  const clause = (number) => `## Clause ${number}\n\n${`Party ${number} waives notice of assignment. `.repeat(25)}`;
  const shop = await openHelp({ "a-terms.md": Array.from({ length: 80 }, (_, number) => clause(number)).join("\n\n") });

  const { passages, leftOut } = (await run(shop, { query: "it came shattered" })).view;

  expect(passages.map(({ heading }) => heading)).toEqual(expect.arrayContaining(["Damaged goods", "Contact"]));
  expect(passages.map(({ text }) => text).join("").length).toBeLessThanOrEqual(40_000);
  expect(leftOut).toContain("more passages");
});
