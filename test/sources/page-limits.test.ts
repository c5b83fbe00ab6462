import { describe, expect, test } from "vitest";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { joinBlocks } from "../../tools/policy/records.ts";
import { quotesIn } from "../support/policy.ts";
import { openShop } from "../support/shop.ts";
import { page } from "../support/storefronts.ts";

const RULE = "<h2>Your rights</h2><p>You may return an order within 28 days.</p>";
const OFFER = '<div class="box"><p id="old" class="offer big">Free returns until May.</p></div>';

function shownWith(css, body = RULE + OFFER, attributes = "") {
  const { passages } = readPage("a", "html", page("Returns", body, `<style ${attributes}>${css}</style>`), "a");
  return passages.map(({ blocks }) => joinBlocks(blocks)).join("\n");
}

describe("a page's own style", () => {
  test.each([
    ".offer{display:none}",
    "h5, #old { VISIBILITY: Hidden }",
    ".box{display:none}",
    "main .box > p:first-child{position:absolute;left:-9999px}",
    "[class~=offer]:not(.small){opacity:0}",
    ".offer{max-height:0;overflow:hidden}",
    ".offer{display:none} p{display:block}",
    ".offer{display:none!important} #old{display:block}",
    ".offer{display:none} .offer.active{display:block}",
    ".offer{display:none} @media print{.offer{display:block}}",
    "@media screen{@layer theme{.offer{display:none}}}",
    "<!-- a{color red} } .offer{display:none} b{color:blue -->",
  ])("hides text with %s", (css) => {
    expect(shownWith(css)).toBe("You may return an order within 28 days.");
  });

  test.each([
    ".offer::before{display:none}",
    ".other .offer{display:none}",
    ".offer{display:none} .offer.big{display:block}",
    ".offer{display:none} .box:hover .offer{display:block}",
    "@media (max-width:600px){.offer{display:none}}",
    ".offer{display:none} @media (min-width:600px){.offer{display:block}}",
    ".offer{opacity:0;transition:opacity 1s}",
    ".offer{height:0}",
    ".box{font-size:0}",
    "body{visibility:hidden}",
  ])("leaves it in sight with %s", (css) => {
    expect(shownWith(css)).toContain("until May");
  });

  test("gives way to an inline style, and does not count when it is for print", () => {
    const inline = OFFER.replace("<p ", '<p style="display:block" ');

    expect(shownWith(".offer{display:none}", RULE + inline)).toContain("until May");
    expect(shownWith(".offer{display:none}", RULE + OFFER, 'media="print"')).toContain("until May");
  });

  test("keeps an answer that opens on a tap, and not a banner above one", () => {
    const faq =
      '<div><h3>Do you wrap?</h3><p class="a">In paper.</p></div><h3>Fees?</h3><p class="a">None.</p><p>2.</p>';

    expect(shownWith(".a{display:none}", faq)).toBe("In paper.\n2.");
  });

  test("is refused when it has too many rules to try", () => {
    const css = Array.from({ length: 2500 }, (_, index) => `[x${index}]{display:none}`).join("");

    expect(() => shownWith(css, "<p>Yes.</p>".repeat(2500))).toThrow("too many style rules");
  });
});

describe("a section that limits a rule", () => {
  const OTHER = "<h2>Postage</h2><p>We send a label by email.</p>";

  test.each([
    ["right under it", `${RULE}<h2>Final sale</h2><p>Hats and socks.</p>${OTHER}`],
    ["further down", `${RULE}${OTHER}<h2>Which items are final sale?</h2><p>Hats and socks.</p>`],
    ["above it", `<h2>Return exclusions</h2><p>Hats and socks.</p>${OTHER}${RULE}`],
    ["under any heading", `${RULE}${OTHER}<h2>Hygiene</h2><p>Hats and socks cannot be returned.</p>`],
  ])("is quoted with the rule when it stands %s", async (_, body) => {
    const shop = await openShop({ files: { "returns.html": page("Returns", body) } });
    const passages = shop.store.all("SELECT record FROM passages").map(({ record }) => JSON.parse(record));
    const { id } = passages.find(({ heading }) => heading === "Your rights");

    const clicked = quotesIn(await shop.ask({ click: { type: "passage", id } }));
    const asked = quotesIn(await shop.ask("can I return an order?"));

    expect(clicked.map(({ text }) => text)).toEqual([
      expect.stringContaining("28 days"),
      expect.stringMatching(/^Hats/),
    ]);
    expect(asked.map(({ text }) => text).join()).toContain("Hats and socks");
    expect(passages.find(({ heading }) => heading === "Postage").limits).toBeUndefined();
  });

  test("goes only with rules about the same matter", () => {
    const text = `## Reach\n\nWe ship worldwide.\n\n## Window\n\nYou can return it.\n\n## Shipping restrictions\n\nNo knives by air.`;

    const { passages } = readPage("a", "markdown", text, "a");

    expect(passages.map(({ limits }) => limits?.map(({ heading }) => heading))).toEqual([
      ["Shipping restrictions"],
      undefined,
      undefined,
    ]);
  });
});
