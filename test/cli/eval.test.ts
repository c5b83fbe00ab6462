import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../server/cli/eval/evaluate.ts";
import { readQuestions } from "../../server/cli/eval/questions.ts";
import { formatReport } from "../../server/cli/eval/report.ts";
import { floorwalker, floorwalkerJson } from "../support/cli.ts";
import { onEachDatabase } from "../support/databases.ts";
import { kindsOf, openShop, tempFolder } from "../support/shop.ts";

const fileWith = (text) => join(tempFolder({ "questions.yaml": text }), "questions.yaml");
const run = (shop, text, threshold = 80) => evaluate(shop.turnDeps, readQuestions(fileWith(text)), threshold);
const faultsOf = (report) => report.results.map(({ checks }) => checks.flatMap(({ faults }) => faults));

const MUGS = "- ask: mugs\n  products: harbor mug\n";
const searchesForMugs = ({ messages }) =>
  JSON.stringify(messages.at(-1)).includes("tool_result")
    ? { say: "" }
    : { call: ["search_catalog", { query: "mug" }] };

test("each kind of expectation is met by a right answer", async () => {
  const report = await run(
    await openShop(),
    `
- { ask: mugs under $15, products: harbor-mug, without: Camp Mug }
- { ask: can I return printed items?, passage: "PRINTED items cannot be returned", route: policy }
- { ask: does this come in XL?, page: /products/summit-hoodie, products: Summit Hoodie }
- { ask: the cheaper one, after: mugs, products: Harbor Mug, without: Camp Mug }
- { ask: where is my order?, route: order }
- { ask: cancel my order, route: [action, person] }
- { ask: do you sell kayaks?, route: nothing }`,
    100,
  );
  expect(faultsOf(report).flat()).toEqual([]);
  expect(report).toMatchObject({ mode: "direct", passed: true, total: { right: 7, of: 7 }, claude: null });
});

test("each miss is reported with its line, its fault and what was shown", async () => {
  const report = await run(
    await openShop(),
    `${MUGS}
- { ask: mugs, products: [Trail Bottle], without: camp-mug }
- { ask: can I return printed items?, passage: 0 days }
- { ask: mugs, route: nothing }`,
  );
  expect(faultsOf(report)).toEqual([
    [],
    ["Trail Bottle is not among the cards", "camp-mug is among the cards"],
    ['no quote has "0 days"'],
    ["the route is not nothing"],
  ]);
  expect(formatReport(report)).toMatch(/Line 5: can I return printed items\?\n.*"0 days"\n.*the quote "Returns"/);
  expect(formatReport(report)).toMatch(/Questions +1 +4 +25%[\s\S]*Failed: 25% right/);
});

test("a run passes exactly at its threshold", async () => {
  const shop = await openShop();
  const half = `${MUGS}- { ask: mugs, route: order }`;
  expect([(await run(shop, half, 50)).passed, (await run(shop, half, 50.1)).passed]).toEqual([true, false]);
});

test("a run leaves no conversation behind, and uses up no shopper's tries at a proof", async () => {
  const shop = await openShop();
  const wrongNumber = '- { ask: "order 9999, shopper@example.com", route: order }\n';
  const report = await run(shop, wrongNumber.repeat(20));
  expect(report.results.at(-1).shown.notices).toEqual(["order_not_found"]);
  for (const table of ["conversations", "turns", "counters", "refusals"]) expect(await shop.rows(table)).toEqual([]);
  expect(kindsOf(await shop.ask("order 1042, shopper@example.com"))).toEqual(["order"]);
});

onEachDatabase((database) => {
  test("with Claude, the cost reported is what was billed, and it is in the store's own ledger", async () => {
    const shop = await openShop({ claude: searchesForMugs, database });
    const report = await run(shop, MUGS.repeat(2));
    const { billedMicros, billedCalls } = shop.standIn;
    expect(report).toMatchObject({ mode: "claude", passed: true });
    expect(report.claude).toMatchObject({ answeredByClaude: 2, calls: billedCalls, costMicros: billedMicros });
    expect(report.claude.doneMs.median).toBeGreaterThanOrEqual(report.claude.firstPartMs.median);
    expect(billedMicros).toBeGreaterThan(0);
    expect((await shop.digest()).spend.dayMicros).toBe(billedMicros);
    expect(await shop.rows("turns")).toEqual([]);
  });
});

test("a cap holds, and direct mode's right answers do not pass for Claude's", async () => {
  const shop = await openShop({ claude: searchesForMugs, config: { caps: { day: 0 } } });
  const report = await run(shop, MUGS);
  expect(shop.standIn.requests).toEqual([]);
  expect(report).toMatchObject({ passed: false, total: { right: 1 }, claude: { answeredByClaude: 0, costMicros: 0 } });
  expect(formatReport(report)).toContain("Fell back (day_cap): 1 turn, at line 1.");
});

test.each([
  ["", "line 1: the file is empty."],
  ["ask: mugs\nproducts: Mug", "line 1: the file is not a list of questions."],
  [`${MUGS}- pens`, "line 3: this item is not a question."],
  [`${MUGS}- ask: pens`, "line 3: this item expects nothing."],
  [`${MUGS}- question: pens\n  route: product`, "line 3: unknown key question. The keys are ask,"],
  [`${MUGS}- ask: pens\n  route: refund`, "line 4: route must be one of product, policy,"],
  [`${MUGS}- ask: pens\n  products: []`, "line 4: products is empty."],
  [`${MUGS}- ask: #1042 where is it\n  route: order`, 'line 3: ask needs some text. Put it in "quotes"'],
  [`${MUGS}- ask: where is #1042\n  route: order`, "line 3: ask is cut short by its #"],
  [`${MUGS}- ask: and now?\n  after:\n    - where is #1042\n  route: order`, "line 4: after is cut short by its #"],
  [`${MUGS}- ask: pencils\n  without: Pencil #2`, "line 4: without is cut short by its #"],
  [`${MUGS}- ask: pens\n  lang: ${"a".repeat(101)}\n  route: product`, "line 4: lang is too long"],
  [`${MUGS}- ask: size: XL\n  route: product`, "line 3: this is not valid YAML."],
  [`- ask: ${"a".repeat(2001)}\n  route: product`, "line 1: ask is not a message that a shopper could send"],
])("a faulty file is refused by line: %#", (text, message) => {
  expect(() => readQuestions(fileWith(text))).toThrow(message);
});

test("a file saved by Notepad reads the same, and a numeric id stays as it is written", () => {
  const text = '- ask: mugs # the best seller\r\n  products: [007, 12345678901234567890, "#5"]\r\n';
  const [question] = readQuestions(fileWith(Buffer.from(`\ufeff${text}`, "utf16le")));
  expect(question).toEqual({ ask: "mugs", products: ["007", "12345678901234567890", "#5"], line: 1 });
});

test("the demo's questions pass from an empty folder, which stays empty of products", async () => {
  const folder = tempFolder({ "mine.yaml": MUGS });
  const report = await floorwalkerJson(["eval", "--demo", "--dir", folder]);
  expect(report).toMatchObject({ mode: "direct", passed: true });
  expect(report.total.of).toBeGreaterThan(30);

  const own = await floorwalker(["eval", join(folder, "mine.yaml"), "--dir", folder]);
  expect(own).toMatchObject({ code: 1, stderr: expect.stringContaining("Nothing has been imported") });
  expect(own.stdout).toContain("Failed: 0% right");
});
