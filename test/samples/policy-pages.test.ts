// Real stores' policy pages, against a plain reading of the same HTML.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { parse } from "parse5";
import { expect, test } from "vitest";
import { readPage } from "../../server/sources/formats/pages/read.ts";
import { joinBlocks } from "../../tools/policy/records.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, "policies", ...path);
const STORES = readdirSync(sample(), { withFileTypes: true }).filter((entry) => entry.isDirectory());
const NOT_SHOWN = ["head", "script", "style", "noscript", "template", "svg", "iframe", "select"];
const unspaced = (text) => text.replace(/[\s\u200b]/g, "");

function wordsIn(node, leftOut) {
  if (leftOut.includes(node.tagName)) return "";
  return node.value ?? (node.childNodes ?? []).map((child) => wordsIn(child, leftOut)).join("");
}

function read(store, file) {
  const body = readFileSync(sample(store, file), "utf8");
  const isMarkdown = file.endsWith(".md");
  const { passages } = readPage(file, isMarkdown ? "markdown" : "html", body, file);
  const document = parse(isMarkdown ? marked.parse(body, { async: false }) : body);
  return { passages, content: unspaced(wordsIn(document, [...NOT_SHOWN, "nav", "footer"])) };
}

test.each(STORES.map(({ name }) => name))(
  "each passage of %s is one unbroken stretch of its page's content, said once, and half are under 600 characters",
  (store) => {
    const pages = readdirSync(sample(store)).map((file) => read(store, file));

    for (const { passages, content } of pages) {
      const texts = passages.map(({ blocks }) => unspaced(joinBlocks(blocks)));
      expect(texts.filter((text) => !content.includes(text))).toEqual([]);
      expect(new Set(texts).size).toBe(texts.length);
    }
    const lengths = pages.flatMap(({ passages }) => passages.map(({ blocks }) => joinBlocks(blocks).length));
    expect(lengths.filter((length) => length < 600).length).toBeGreaterThan(lengths.length / 2);
  },
);

test("a promise keeps the footnote that limits it from many paragraphs below", () => {
  const starred = read("corliving", "warranty.html").passages.filter(({ blocks }) => /\w\*/.test(joinBlocks(blocks)));

  expect(starred).toHaveLength(1);
  expect(starred[0].limits).toMatchObject([{ kind: "footnote", blocks: [starred[0].blocks.at(-1)] }]);
});

test.each([
  ["anupam", "shipping-policy.html", /\d{10}$/],
  ["cactusenligne", "shipping-returns.html", /\.$/],
  ["mrbeast", "refund-policy.html", /\.$/],
])("the theme's words do not follow the last sentence of %s/%s", (store, file, ending) => {
  expect(joinBlocks(read(store, file).passages.at(-1).blocks)).toMatch(ending);
});
