import { expect, test } from "vitest";
import { detectLanguage } from "../../server/languages/detect.ts";
import { EXAMPLES, INTENTS } from "../../server/languages/examples.ts";
import { LANGUAGES } from "../../tools/answer.ts";

test.each([
  ["do you have a warm hat?", "en"],
  ["¿Tienen tazas?", "es"],
  ["hola", "es"],
  ["Est-ce que la livraison est gratuite ?", "fr"],
  ["Ich suche eine Tasse", "de"],
  ["quero uma garrafa de água", "pt"],
  ["マグカップはありますか", "ja"],
  ["أين طلبي؟", "ar"],
  ["Bistro Mug", undefined],
  ["eau de toilette", undefined],
  ["250", undefined],
  ["hoodies", undefined],
  ["dove si trova il mio pacco", undefined],
  ["у вас есть кружки", undefined],
])("the language of %j is %s", (message, language) => {
  expect(detectLanguage(message)).toBe(language);
});

test.each(LANGUAGES)("%s has examples of every intent", (language) => {
  const intents = EXAMPLES.filter((example) => example.language === language).map(({ intent }) => intent);
  expect([...new Set(intents)]).toEqual(INTENTS);
});
