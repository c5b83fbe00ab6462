import { expect, test } from "vitest";
import { parseYamlFile } from "../../server/config/yaml-file.ts";

test("text that starts with a star is refused by file and line", () => {
  expect(() => parseYamlFile("questions.yaml", "- ask: mugs\n  products: *Mug", "bad_questions")).toThrow(
    'questions.yaml, line 2: YAML reads *Mug as a reference to &Mug. If it is text, put it in "quotes".',
  );
});

test("a reference to an anchor is followed", () => {
  const { document } = parseYamlFile("questions.yaml", "first: &mug Harbor Mug\nsecond: *mug", "bad_questions");

  expect(document.toJS()).toEqual({ first: "Harbor Mug", second: "Harbor Mug" });
});
