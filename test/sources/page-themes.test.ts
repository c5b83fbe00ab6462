// What themes and page builders put around, inside and in place of plain headings and paragraphs.

import { expect, test } from "vitest";
import { descriptionLines } from "../../server/sources/formats/pages/description.ts";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { joinBlocks } from "../../tools/policy/records.ts";

const passagesOf = (body, format = "html") => readPage("page", format, body, "Untitled").passages;
const sectionsOf = (body, format) =>
  passagesOf(body, format).map(({ within, heading, blocks }) => [[...within, heading].join(" > "), joinBlocks(blocks)]);
const limitsOf = (body, format) =>
  passagesOf(body, format).map(({ limits = [] }) => limits.map(({ blocks }) => joinBlocks(blocks)));

const RULE = "You can return anything that you have not used, within thirty days of its arrival.";

test.each([
  ["a titled div", '<div class="elementor-tab-title">Is it free?</div><div style="display:none">No.</div>'],
  ["a link", '<a data-bs-toggle="collapse" href="#a">Is it free?</a><hr><div id="a" hidden>No.</div>'],
  ["a label", '<input type="checkbox"><label class="faq__question">Is it free? <i>+</i></label><p hidden>No.</p>'],
  ["a role", '<div role="button" aria-expanded="false">Is it free?</div><div aria-hidden="true">No.</div>'],
  ["an icon font", '<summary>Is it free?<i class="material-icons">expand_more</i></summary><p>No.</p>'],
  ["a list", '<ul><li><span class="accordion-title">Is it free?</span><div class="hide">No.</div></li></ul>'],
  ["a styled paragraph", '<p class="h4">Is it free?</p><p>No.</p>'],
  ["a bold line and a break", "<p><b>Is it free?</b><br>No.</p>"],
])("a question is a heading when it is marked by %s", (_, html) => {
  expect(sectionsOf(html)).toEqual([["Is it free?", "No."]]);
});

test("each tab's name heads its own panel", () => {
  const html = `<div role="tablist"><button role="tab" aria-controls="a">Home</button><button role="tab" aria-controls="b">Abroad</button></div>
    <div role="tabpanel" id="a"><p>Two days.</p></div><div role="tabpanel" id="b" hidden><h2>Duties</h2><p>You pay them.</p></div>`;
  expect(sectionsOf(html)).toEqual([
    ["Home", "Two days."],
    ["Abroad > Duties", "You pay them."],
  ]);
});

test("a heading inside one accordion does not reach over the next", () => {
  const html = `<details><summary>Orders</summary><h2>Changes</h2><p>Call us.</p></details>
    <details><summary>Privacy</summary><p>We sell nothing.</p></details>`;
  expect(sectionsOf(html).map(([path]) => path)).toEqual(["Orders > Changes", "Privacy"]);
});

test("a bold line above questions is their group", () => {
  const html = "<p><b>Mugs</b></p><p><b>Can I return one?</b></p><p>No.</p>";
  expect(sectionsOf(html)).toEqual([["Mugs > Can I return one?", "No."]]);
});

test("a page typed with no markup is cut at its short lines and questions", () => {
  const html = `<h1>Help</h1><p>Returns (if applicable)<br>${RULE}</p><p>Gifts</p><p>${RULE} Gifts too.</p><p>Q: Can I collect?</p><p>A: Yes.</p>`;
  expect(sectionsOf(html).map(([path]) => path)).toEqual(["Returns (if applicable)", "Gifts", "Q: Can I collect?"]);
});

test("a long page with no headings is split into short passages, each rule with its exception", () => {
  const rule = (name) => `<p>${`${name} go by road. `.repeat(18)}</p><p>Unless they are oversized.</p>`;
  const texts = sectionsOf(["Mugs", "Pens", "Caps", "Bags"].map(rule).join("")).map(([, text]) => text);
  expect(texts).toHaveLength(4);
  for (const text of texts) expect(text).toMatch(/^.{200,550}\nUnless they are oversized\.$/);
});

test.each([
  ["a warning", "<p><b>***All sale goods are final***</b></p>"],
  ["a date", "<p><b>Last updated: 1 May</b></p>"],
  ["a button made of a table", '<table><tr><td><h2><a href="/start">Start a return</a></h2></td></tr></table>'],
])("%s is not a heading", (_, html) => {
  expect(sectionsOf(`<h2>Returns</h2>${html}<p>${RULE}</p>`).map(([path]) => path)).toEqual(["Returns"]);
});

test.each([
  ["a bar of links", '<div class="bar"><a href="/">Home</a><a href="/cart">0 Cart</a><span>More</span></div>'],
  ["what follows the footer", "<footer>Us</footer><div><span>Thank you for writing to us today.</span></div>"],
  ["a table of contents", '<ul><li><a href="#a">Returns</a></li><li><a href="#b">Gifts</a></li></ul>'],
  ["text moved off the screen", '<p style="position:absolute;left:-9999px">Refunds for life.</p>'],
  ["text of no size", '<p style="font-size:0">Refunds for life.</p>'],
  ["a framework's hidden class", '<p class="d-none">Refunds for life.</p>'],
  ["an empty main", "<main> </main>"],
])("%s is left out", (_, html) => {
  expect(sectionsOf(`<div><h1>Returns</h1><p>${RULE}</p></div>${html}`)).toEqual([["Returns", RULE]]);
});

test.each([
  ["a guarded address", '<p>Write to <a data-cfemail="107150723e737f">[email protected]</a>.</p>', "Write to a@b.co."],
  [
    "a wrapped line",
    "<p>Parcels leave on the same day if<br>you order by noon.</p>",
    "Parcels leave on the same day if you order by noon.",
  ],
  ["a table of divs", '<div role="table"><div role="row"><div>Road</div><div>$5</div></div></div>', "Road\t$5"],
  [
    "headings as column names",
    "<table><tr><th><h4>Way</h4><th><h4>Cost</h4><tr><td>Road<td>$5</table>",
    "Way\tCost\nRoad\t$5",
  ],
])("%s reads as it shows", (_, html, text) => {
  expect(sectionsOf(html)).toEqual([["Untitled", text]]);
});

test("answers that a page prints twice are kept once", () => {
  const faq = `<h3>Returns</h3><p><b>Can I return it?</b></p><p>${RULE}</p><p><b>Gifts</b></p><p>Yes.</p>`;
  const again = faq.replace("not used, ", "not<br>used, ");
  expect(passagesOf(`${faq}<details><summary>Help</summary>${again}</details>`)).toHaveLength(2);
});

test.each([
  [
    "a star",
    "html",
    "<h2>Shipping</h2><p>It is free.*</p><h2>More</h2><p>Ask.</p><p>*Not to islands.</p>",
    "*Not to islands.",
  ],
  [
    "a star on a heading",
    "html",
    "<h2>Free post†</h2><p>Always.</p><h2>More</h2><p>† Not to islands.</p>",
    "† Not to islands.",
  ],
  [
    "a raised figure",
    "html",
    "<h2>Shipping</h2><ul><li>Free<sup>1</sup></li></ul><h2>More</h2><p><sup>1</sup> Not to islands.</p>",
    "1 Not to islands.",
  ],
  [
    "a list of notes",
    "html",
    '<h2>Shipping</h2><p>Free<sup>2</sup></p><h2>More</h2><ol class="footnotes"><li>Ask.<li>Not to islands.</ol>',
    "Not to islands.",
  ],
  [
    "a footer",
    "html",
    "<main><h2>Shipping</h2><p>Free*</p><h2>More</h2><footer>*Not to islands.</footer></main>",
    "*Not to islands.",
  ],
  [
    "Markdown's sign",
    "markdown",
    "## Shipping\n\nFree.[^1]\n\n## More\n\n[^1]: Not to any island.",
    "[^1]: Not to any island.",
  ],
  [
    "a star that became a bullet",
    "markdown",
    "## Shipping\n\nFree.*\n\n## More\n\n* Not to islands.",
    "Not to islands.",
  ],
])("a footnote marked by %s goes with what it limits", (_, format, body, note) => {
  expect(limitsOf(body, format)).toEqual([[note], []]);
});

test("a long section stays whole when its footnote, known only by its italics, is at the end", () => {
  const filler = `<p>${"Beds are made by hand. ".repeat(50)}</p>`;
  const sections = sectionsOf(`<h2>Beds</h2><p>Some* have a trial.</p>${filler}${filler}<p><em>Kings alone.</em></p>`);
  expect(sections).toEqual([["Beds", expect.stringMatching(/^Some\*.*Kings alone\.$/s)]]);
});

test("stars that multiply or stress, and a square metre, have no footnote", () => {
  const html =
    "<h2>Rugs</h2><p>2 * 3 m<sup>2</sup> is **our best**</p><h2>More</h2><p>*Ask.</p><ol><li>One<li>Two</ol>";
  expect(limitsOf(html)).toEqual([[], []]);
});

test("exceptions further down the page go with their rule, and not with the section above them", () => {
  const markdown = `## Returns\n\n${RULE}\n\n## Damage\n\nSend a photo.\n\n## 3. Exceptions\n\nFood cannot be returned.`;
  expect(limitsOf(markdown, "markdown")).toEqual([["Food cannot be returned."], [], []]);
});

test("a size chart that is a picture is kept, and decoration is not", () => {
  const html = `<h2>About</h2><p>We sew.</p><img src="/team.jpg"><h2>Size guide</h2><img src="/tape.png" width="24">
    <img src="data:image/gif;base64,R0" data-src="//cdn.example.com/tees_{width}x.png" alt="Tees"><img src="javascript:alert(1)">`;
  expect(passagesOf(html).map(({ blocks }) => blocks)).toEqual([
    [{ kind: "paragraph", text: "We sew." }],
    [{ kind: "picture", url: "https://cdn.example.com/tees_1080x.png", alt: "Tees" }],
  ]);
});

test("a section's anchor is its heading's id, a marker's or its wrapper's", () => {
  const html = `<h2 id="a">A1</h2><p>One.</p><a name="b"></a><h2>B1</h2><p>Two.</p>
    <section id="c"><h2>C1</h2><p>Three.</p><h2>D1</h2><p>Four.</p></section>`;
  expect(passagesOf(html).map(({ anchor }) => anchor)).toEqual(["a", "b", "c", undefined]);
});

test("a description keeps the cells of its table apart", () => {
  const html = "<p>Soft.<br>Warm.</p><table><tr><td><td>S<tr><td>Chest<td>34 in</table>";
  expect(descriptionLines(html)).toEqual(["Soft.", "Warm.", "\tS", "Chest\t34 in"]);
});

test.each([
  ["Salt & pepper\nFits 5&quot; jars", ["Salt & pepper", 'Fits 5" jars']],
  ["Print&copy shop &amp; pen&notebook set", ["Print&copy shop & pen&notebook set"]],
  ["For children <3 years\nWhen width<height, turn it", ["For children <3 years", "When width<height, turn it"]],
])("a description with no tags keeps its lines and its words: %j", (text, lines) => {
  expect(descriptionLines(text)).toEqual(lines);
});

test("an icon's title is not the page's", () => {
  expect(readPage("page", "html", `<svg><title>Lorry</title></svg><p>${RULE}</p>`, "Returns").title).toBe("Returns");
});

test("a picture is an icon only when it is given a small size", () => {
  const sizes = ['width="" height=""', 'width="50%"', 'width="100"', 'width="99"', 'height="24px"'];
  const isKept = (size) => passagesOf(`<p>Sizes.</p><img src="/size-chart.png" ${size}>`)[0].blocks.length === 2;
  expect(sizes.map(isKept)).toEqual([true, true, true, false, false]);
});

test("a table's caption is read only where a visitor sees it", () => {
  const table = (attributes) => `<table><caption ${attributes}>Old rates</caption><tr><td>Air<td>5</table>`;

  expect(sectionsOf(table(""))).toEqual([["Untitled", "Old rates\nAir\t5"]]);
  expect(sectionsOf(table("hidden"))).toEqual([["Untitled", "Air\t5"]]);
});

test.each(["html", "markdown", "text"])("%s with decomposed accents keeps a rule with its exception", (format) => {
  const [rule, exception] = ["Vous pouvez retourner un article.", "Les bougies ne peuvent pas être retournées."];
  const parts = Object.entries({ Retours: rule, Livraison: "Sous deux jours.", Bougies: exception });
  const toSection = ([heading, text]) =>
    ({ html: `<h2>${heading}</h2>${text}`, markdown: `## ${heading}\n${text}`, text: `${heading}\n${text}` })[format];

  expect(limitsOf(parts.map(toSection).join("\n\n").normalize("NFD"), format)[0]).toEqual([exception]);
});
