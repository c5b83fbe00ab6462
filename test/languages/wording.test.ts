import { expect, test } from "vitest";
import { readConfig } from "../../server/config/read.ts";
import { configSchema } from "../../server/config/schema.ts";
import { panelTable } from "../../server/http/widget.ts";
import { en } from "../../server/languages/en.ts";
import { resolveWording, TABLES } from "../../server/languages/wording.ts";
import { isDark } from "../../widget/launcher/launcher.ts";
import { createWords } from "../../widget/panel/words.ts";
import { tempFolder } from "../support/shop.ts";

const plain = configSchema.parse({});
const wordsIn = (language, locale) => createWords(panelTable(plain, language), locale);
const placeholders = (line) => [...new Set(line.match(/\{\w+\}/g))].sort();

test.each(Object.keys(TABLES))("the %s table has every line, with the placeholders that code fills", (language) => {
  for (const [key, line] of Object.entries(en)) {
    // One of something is often said without the figure.
    if (key !== "colors_one") expect([key, placeholders(TABLES[language][key])]).toEqual([key, placeholders(line)]);
  }
});

test.each([
  ["es-MX", "Enviar"],
  ["PT_br", "Enviar"],
  ["ja", "送信"],
  ["est", "Send"],
  ["constructor", "Send"],
  [undefined, "Send"],
])("a page in %s says %s", (lang, send) => {
  expect(resolveWording(plain, lang).send).toBe(send);
});

test("the merchant's lines go over a table, a region's over its language's, and a new language over English", () => {
  const wording = { pt: { send: "Mandar", close: "Sair" }, "pt-PT": { send: "Remeter" }, he: { launcher: "שאלה" } };
  const config = configSchema.parse({ wording, widget: { label: "Chat" } });

  expect(resolveWording(config, "pt-pt")).toMatchObject({
    send: "Remeter",
    close: "Sair",
    details: "Detalhes",
    launcher: "Chat",
  });
  expect(resolveWording(config, "pt-BR").send).toBe("Mandar");
  expect(panelTable(config, "he")).toMatchObject({ direction: "rtl", lines: { launcher: "שאלה", send: "Send" } });
});

test.each([
  ["es:\n    sned: Mandar", /line 3.*sned/s],
  ["es:\n    minimum: Mínimo {cuenta}", /line 3.*expected only \{count\}/s],
  ["spanish:\n    send: Mandar", /spanish.*expected a language such as en or pt-BR/s],
])("a fault in the wording is named: %j", (lines, message) => {
  expect(() => readConfig(tempFolder({ "floorwalker.yaml": `wording:\n  ${lines}\n` }))).toThrow(message);
});

test("a count takes its language's plural form", () => {
  const colors = (language, ...counts) => counts.map((count) => wordsIn(language).colors("", count).split(/[,،] /)[1]);

  expect(colors("en", 1, 2)).toEqual(["1 color", "2 colors"]);
  expect(colors("fr", 0, 2, 1e6)).toEqual(["0 couleur", "2 couleurs", "1\u202f000\u202f000 couleurs"]);
  expect(colors("ar", 1, 2, 3, 11, 100).map((said) => said.replace(/\p{Nd}+ /u, ""))).toEqual([
    "لون واحد",
    "لونان",
    "ألوان",
    "لونًا",
    "لون",
  ]);
});

test("money keeps its own decimals in the page's locale, and a bare date keeps its day", () => {
  expect(wordsIn("en").money({ amount: "1500", currency: "JPY" })).toBe("¥1,500");
  expect(wordsIn("en").money({ amount: "0.954", currency: "USD" })).toBe("$0.954");
  expect(wordsIn("de", "de-DE").money({ amount: "1405.00", currency: "EUR" })).toBe("1.405,00\u00a0€");
  expect(wordsIn("en", "en-GB").day("2026-12-01")).toBe("1 Dec 2026");
});

test("text on any accent has a contrast of at least 4.5", () => {
  const linear = (channel) => (channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  const steps = Array.from({ length: 52 }, (_, step) => step * 5);
  let worst = 21;
  for (const [red, green, blue] of steps.flatMap((r) => steps.flatMap((g) => steps.map((b) => [r, g, b])))) {
    const light = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
    worst = Math.min(worst, isDark(`rgb(${red}, ${green}, ${blue})`) ? 1.05 / light : light / 0.05);
  }
  expect(worst).toBeGreaterThanOrEqual(4.5);
});
