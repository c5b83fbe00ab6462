import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readConfig, readEnvironment } from "../../server/config/read.ts";
import { configSchema } from "../../server/config/schema.ts";
import { tempFolder } from "../support/shop.ts";

const configOf = (yaml) => readConfig(tempFolder({ "floorwalker.yaml": yaml }));

test("with no file, or only empty sections, the defaults hold", () => {
  const defaults = readConfig(tempFolder());
  expect(defaults).toMatchObject({
    model: "claude-haiku-5-5",
    caps: { day: 2, month: 20, visitor: 0.25 },
    limits: { messagesPerMinute: 20 },
    verbs: { tell_shopper: 2 },
  });
  expect(configOf("\ufeff# nothing yet\r\ncaps:\r\n  # day: 5\r\n")).toEqual(defaults);
});

test("the manual's example is valid, and the manual names every key", () => {
  const manual = readFileSync(new URL("../../docs/configuration.md", import.meta.url), "utf8");
  expect(configOf(/```yaml\n([\s\S]+?)```/.exec(manual)[1]).store.name).toBe("Acme");
  for (const key of Object.keys(configSchema.shape)) expect(manual).toContain(`\`${key}`);
});

test.each([
  ["model: claude-haiku-5-5\n\ncap:\n  day: 1", "line 3: unknown key cap."],
  ["caps:\n  day: 1\n  week: 5", "line 3: unknown key caps.week."],
  ["verbs:\n  issue_refund: 3", "line 2: unknown key verbs.issue_refund. No such verb exists at any level."],
  ["verbs: { lookup_order: 3 }", "line 1: verbs.lookup_order is not right: expected level 0 or 2."],
  ["caps:\n  day: $2", "line 2: caps.day is not right: expected a number of US dollars"],
  ["caps:\n  day: -1", "line 2: caps.day is not right"],
  ["caps:\n  day:", "line 2: caps.day is not right"],
  ["widget:\n  color: #1f4fd8", "line 2: widget.color is not right: expected a color in quotation marks"],
  ["store:\n  timezone: Mars/Base", "line 2: store.timezone is not right"],
  ["origins:\n  - https://a.example.com\n  - b.example.com", "line 3: origins.1 is not right"],
  ["caps: {}\ncaps: {}", "line 2: this is not valid YAML"],
])("%j is refused by line", (yaml, message) => {
  expect(() => configOf(yaml)).toThrow(`floorwalker.yaml, ${message}`);
});

test("a config with the other extension is pointed out, not ignored", () => {
  expect(() => readConfig(tempFolder({ "floorwalker.yml": "caps: { day: 0 }" }))).toThrow(
    "Rename it to floorwalker.yaml",
  );
});

test("the environment wins over .env, and an empty value is no value", () => {
  const folder = tempFolder({ ".env": '\ufeffA="from file"\r\nB=from file\r\nC=from file\r\n' });
  expect(readEnvironment(folder, { B: "from shell", C: "" })).toEqual({
    A: "from file",
    B: "from shell",
    C: undefined,
  });
});
