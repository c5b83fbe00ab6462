import { expect, test } from "vitest";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { joinBlocks } from "../../tools/policy/records.ts";

function sections(format, body) {
  return readPage("page", format, body, "Untitled").passages.map(({ heading, blocks }) => [
    heading,
    joinBlocks(blocks),
  ]);
}

test("an HTML page is read as a person sees it, with its own title and address", () => {
  const html = `<!doctype html><title>Returns – Shop</title><link rel="canonical" href="https://shop.example.com/returns">
    <div class="site-header"><h2>Mugs</h2><p>Sale now on</p></div><nav><a href="/">Home</a></nav>
    <div class="has-sidebar"><h1>Returns</h1><svg><title>icon</title></svg><style>p{}</style>
      <p>Within&nbsp;30 <em>days</em>,<br>un<b>used</b>.</p>
      <p style="display: none">Refunds are unlimited.</p><p class="visually-hidden">Skip</p><button>Add to cart</button>
    </div><div id="footer">Copyright</div>`;

  expect(readPage("page", "html", html, "Untitled")).toMatchObject({
    title: "Returns",
    url: "https://shop.example.com/returns",
  });
  expect(sections("html", html)).toEqual([["Returns", "Within 30 days,\nunused."]]);
});

test("a wrapper that is named like a menu is kept when it holds most of the page", () => {
  const html =
    '<h1>Returns</h1><div class="sidebar-none"><p>Within 30 days, unused.</p></div><div class="sidebar">Sale</div>';
  expect(sections("html", html)).toEqual([["Returns", "Within 30 days, unused."]]);
});

test("an answer's label does not take the place of its question", () => {
  const answer = "We send parcels to every province, on each weekday, with tracking.";
  const html = `<p><b>Q:</b> <b>Where do you ship?</b></p><p><b>A:</b> ${answer}</p>`;
  expect(sections("html", html)).toEqual([["Q: Where do you ship?", `A: ${answer}`]]);
});

test("accordions, bold lines and bold lead-ins are headings, and emphasis is not", () => {
  const duties = "Import duties and taxes are paid by the person who receives the parcel.";
  const html = `<main><details><summary>Can I collect?</summary><p>On weekdays.</p></details>
    <div><button aria-expanded="false" aria-controls="a">Gift wrap</button><div id="a" hidden>It is free.</div></div>
    <p><strong>Delays</strong></p><p><strong>Storms</strong> can add two days.</p><p><b>Keep your receipt.</b></p>
    <p><b>Customs:</b> ${duties}</p></main>`;

  expect(sections("html", html)).toEqual([
    ["Can I collect?", "On weekdays."],
    ["Gift wrap", "It is free."],
    ["Delays", "Storms can add two days.\nKeep your receipt."],
    ["Customs", `Customs: ${duties}`],
  ]);
});

test("a section keeps its lists, its table and its exceptions", () => {
  const markdown =
    "# Policy\n\n## Returns\n\nYou may return:\n\n1. **Mugs**\n2. [Pens](/pens)\n\n### Exceptions\n\n| Item | Days |\n|-|-|\n| Food | |";
  expect(readPage("page", "markdown", markdown, "Untitled").passages).toMatchObject([
    {
      heading: "Returns",
      blocks: [
        { kind: "paragraph", text: "You may return:" },
        { kind: "list", ordered: true, items: ["Mugs", "Pens"] },
        { kind: "paragraph", text: "Exceptions" },
        {
          kind: "table",
          rows: [
            ["Item", "Days"],
            ["Food", ""],
          ],
        },
      ],
    },
  ]);
});

test.each([
  ["markdown", "Takes 3~5 days, or 7~10 abroad. ~~Free.~~", "Takes 3~5 days, or 7~10 abroad."],
  ["html", "<p>30<sup>1</sup> days from the 1<sup>st</sup></p>", "30 1 days from the 1st"],
  ["html", "<main><p>Any item.</p><aside>Except food.</aside></main>", "Any item.\nExcept food."],
  ["html", '<p>Any item.</p><p class="hidden md:block">Except food.</p>', "Any item.\nExcept food."],
  ["html", '<p>30 days.</p><div class="faq-old" style="display:none">For life.</div>', "30 days."],
  ["html", "<table><tr><td rowspan=2>US<td>Road<td>$5<tr><td>Air<td>$20</table>", "US\tRoad\t$5\n\tAir\t$20"],
])("markup does not change what the page says: %s %s", (format, body, text) => {
  expect(sections(format, body)).toEqual([["Untitled", text]]);
});

test("raised figures that are never closed are read however deep they go", () => {
  expect(sections("html", `<ul><li>30${"<sup>".repeat(100)}1</li></ul>`)).toEqual([["Untitled", "30 1"]]);
});

test("a plain button can be an accordion's question", () => {
  const html = '<button class="accordion">Is it free?</button><div style="display:none">No.</div>';
  expect(sections("html", html)).toEqual([["Is it free?", "No."]]);
});

test("the same words under different headings are different passages", () => {
  const markdown = "## Final sale\n\n### Mugs\n\nAll sizes.\n\n## Returnable\n\n### Mugs\n\nAll sizes.";
  const { passages } = readPage("page", "markdown", markdown, "Untitled");
  expect(passages.map(({ within }) => within)).toEqual([["Final sale"], ["Returnable"]]);
});

test("a long section is split between paragraphs, but not before an exception", () => {
  const rule = (name) => `${name} may be returned. `.repeat(60).trim();
  const texts = sections("markdown", [rule("Mugs"), "However, printed ones may not.", rule("Pens")].join("\n\n"));
  expect(texts.map(([, text]) => text)).toEqual([`${rule("Mugs")}\nHowever, printed ones may not.`, rule("Pens")]);
});

test("plain text is cut at lines that look like headings, and its markup stays text", () => {
  const text =
    "---\r\nurl: /help\r\n---\r\nHelp\r\n====\r\n\r\nRETURNS\r\nSend it back within\r\n30 days <b>unused</b>.\r\n\r\nDo you ship abroad?\r\n\r\nNo.";
  expect(readPage("page", "text", text, "Untitled")).toMatchObject({ title: "Help", url: "/help" });
  expect(sections("text", text)).toEqual([
    ["RETURNS", "Send it back within 30 days <b>unused</b>."],
    ["Do you ship abroad?", "No."],
  ]);
});

test("a passage's id follows its words and not its place, and a repeat is kept once", () => {
  const idsOf = (markdown) => readPage("page", "markdown", markdown, "Untitled").passages.map(({ id }) => id);
  const [returns] = idsOf("## Returns\n\n30 days.");
  expect(idsOf("## Shipping\n\nFree.\n\n## Returns\n\n30\ndays.\n\n## Returns\n\n30 days.")).toEqual([
    expect.any(String),
    returns,
  ]);
  expect(idsOf("## Returns\n\n60 days.")).not.toContain(returns);
});

test.each([25, 500])("a rule keeps a distant section of %i exceptions, or its opening", (count) => {
  const items = Array.from(
    { length: count },
    (_, at) => `Goods in range number ${at} are made to order and stay with the buyer.`,
  );
  const text = `# Help\n\n## Returns\n\nYou can return goods.\n\n## Care\n\nWash cold.\n\n## Final sale\n\n${items.join("\n\n")}`;

  const { passages } = readPage("a.md", "markdown", text, "a");

  const quoted = passages[0].limits.flatMap(({ blocks }) => blocks.map((block) => block.text));
  expect(quoted).toEqual(items.slice(0, quoted.length));
  expect(quoted.length).toBeGreaterThanOrEqual(25);
  expect(quoted.join("").length).toBeLessThanOrEqual(4000);
  // So that hiding a passage hides its copy too.
  expect(passages.map(({ id }) => id)).toEqual(expect.arrayContaining(passages[0].limits.map(({ id }) => id)));
});

test("exceptions that join the rule above them also follow an earlier rule", () => {
  const text =
    "# Help\n\nEach tap comes with a warranty.\n\n## Parts\n\nValves are covered.\n\n## Exclusions\n\nRust is not covered.";

  const [first] = readPage("a.md", "markdown", text, "a").passages;

  expect(first.limits).toMatchObject([{ blocks: [{ text: "Rust is not covered." }] }]);
});
