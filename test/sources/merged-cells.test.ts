import { expect, test } from "vitest";
import { descriptionLines } from "../../server/sources/formats/pages/description.ts";
import { readPage } from "../../server/sources/formats/pages/read.ts";

const table = (firstRow) => `<table><tr>${firstRow}${"<tr><td>y".repeat(49)}</table>`;
const merged = (count) => table("<td rowspan=9999 colspan=9999>x".repeat(count));

test.each([
  ["one table", "html", merged(300)],
  ["several tables, each within it", "html", merged(110).repeat(2)],
  ["the gaps beside one tall cell", "html", table(`${"<td colspan=50>x".repeat(300)}<td rowspan=50>x`)],
  ["Markdown", "markdown", merged(300)],
])("a page is refused when merged cells take it past the limit: %s", (_, format, body) => {
  expect(() => readPage("rates.html", format, body, "Rates")).toThrow("rates.html has more than 500,000 table cells");
});

test("a description past that limit is left out, and the next has the whole limit again", () => {
  expect(descriptionLines(merged(300))).toEqual([]);
  expect(descriptionLines(merged(2))).toHaveLength(50);
});
